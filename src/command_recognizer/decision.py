"""The one decision: calibrated evidence and a table of costs in, a command or a reason out.

Each action is taken only where its expected cost is lower than that of leaving it (Bayes risk).
"""

from dataclasses import dataclass
from math import exp

from command_recognizer.settings import RecognizerSettings
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.commands import CALMING, STOP


@dataclass(frozen=True)
class Evidence:
    """Probabilities about one utterance, which may not have ended yet."""

    command: str = ""  # the likeliest, if the utterance has been heard whole
    word: str = ""  # its text, or that of the stop word
    correct: float = 0.0  # that this command was said
    other_command: float = 0.0  # that another command was
    stop: float = 0.0  # that a stop word was said, by someone whose "stop" counts
    speech: float = 0.0  # that it is anybody's speech, and worth a reason
    rider: float = 0.0  # that it is the rider's, less the array's calibration margin
    seat: float = 0.0  # the same without that margin, which must not make a halt harder
    isolated: float = 0.0  # that the rider was silent just before it and after it
    single: float = 0.0  # that it is one word or a cry, not a sentence
    shout: float = 0.0
    protest: float = 0.0  # that it is "no", "wait" or "help", or one sound that goes on and on


@dataclass(frozen=True)
class Costs:
    """What each mistake costs, where a move that is missed costs 1."""

    wrong_word: float  # a move on a word of the rider's that is no command
    wrong_command: float  # a move on another of the rider's commands
    wrong_talker: float  # a move on somebody else's word
    mid_sentence: float  # a move on a word out of the rider's talk
    missed_stop: float  # against a needless stop, which costs 1
    missed_halt: float = 1.5  # for a cry or a protest, against a needless halt
    unasked: float = 19.0  # not asking for a likely command again, against asking in vain

    @classmethod
    def of(cls, settings: RecognizerSettings) -> "Costs":
        wrong_word = settings.move_confidence / (1 - settings.move_confidence)
        return cls(
            wrong_word=wrong_word,
            wrong_command=5 * wrong_word,
            wrong_talker=exp(1.0 + 6 * settings.rider_margin),
            mid_sentence=3.0,
            missed_stop=(1 - settings.stop_confidence) / settings.stop_confidence,
        )


def decide(evidence: Evidence, costs: Costs) -> Decision | None:
    """None is for a sound that is no speech, and for speech that has not yet come to anything."""
    word, correct = evidence.word, evidence.correct
    if _pays(evidence.stop, costs.missed_stop):
        return Decision(STOP, None, word, evidence.stop)
    if _pays(evidence.shout, costs.missed_halt):
        return Decision(rejection=Rejection.SHOUT, confidence=evidence.shout)

    lone = _pays(evidence.seat * evidence.isolated * evidence.single, costs.missed_halt)
    other_word = max(1 - correct - evidence.other_command, 0)
    # Slowing down or falling asleep by mistake moves nothing, whatever was really said.
    wrong_command = costs.wrong_word if evidence.command in CALMING else costs.wrong_command
    misheard = costs.wrong_word * other_word + wrong_command * evidence.other_command
    addressed = evidence.rider * evidence.isolated
    unmeant = costs.wrong_talker * (1 - evidence.rider)
    unmeant += costs.mid_sentence * evidence.rider * (1 - evidence.isolated)
    if addressed * correct > addressed * misheard + unmeant:
        return Decision(evidence.command, None, word, addressed * correct, lone=True)

    if _pays(evidence.protest, costs.missed_halt):
        return Decision(rejection=Rejection.URGENT, confidence=evidence.protest, lone=lone)
    if evidence.speech < 0.5:
        return None
    if evidence.seat < 0.5 and not lone:
        return Decision(rejection=Rejection.NOT_RIDER)
    if _pays(evidence.isolated * correct, costs.unasked):
        return Decision("", Rejection.UNSURE, word, addressed * correct, lone=lone)
    return Decision(rejection=Rejection.NOT_COMMAND, lone=lone)


def _pays(probability: float, missed: float) -> bool:
    """Whether to act, where acting in vain costs 1 and failing to act costs `missed`."""
    return probability * missed > 1 - probability
