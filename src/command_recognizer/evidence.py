"""The calibrated evidence about an utterance of the rider's that has ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log

import numpy as np

from command_recognizer.calibration import Calibration, logit
from command_recognizer.ctc import CtcScorer
from command_recognizer.decision import Evidence
from command_recognizer.keywords import KeywordScorer, WordScores
from command_recognizer.network import FRAME_S, Heard
from command_recognizer.utterances import Utterance, block_power, rider_log_odds
from wheelchair_core.blocks import BLOCK_S, Cepstra, Talker
from wheelchair_core.commands import STOP
from wheelchair_core.phones import Pronunciation

PAUSE_S = 0.55  # of the rider's silence, which a command needs before it
_ONSET_BLOCKS = 4  # Before its first flagged block, an utterance may already have begun.
_STALE_S = 0.8  # Noise can hold an utterance open, and a move this long after the word surprises.
_USUAL_SNR = 4.0  # as a natural logarithm
_REACH = 40  # Log ratios beyond this say nothing more.


@dataclass(frozen=True)
class Hypothesis:
    """The likeliest command, and the raw scores of its alternatives against it."""

    command: str
    scores: tuple[float, ...]
    shares: dict[str, float]  # each other command's, of their joint probability

    @property
    def snr(self) -> float:
        """As a natural logarithm."""
        return self.scores[-1] + 3


def hypothesis(scores: WordScores, snr: float) -> Hypothesis:
    """`snr` is the utterance's, as a natural logarithm."""
    command = max(scores.commands, key=scores.commands.__getitem__)
    rest = [-1e3, *(score for each, score in scores.commands.items() if each != command)]
    others = float(np.logaddexp.reduce(rest))
    ratios = np.array([others, scores.competitors, scores.best_path, scores.silence])
    ratios = np.append(ratios - scores.commands[command], scores.neighbours[command])
    shares = {c: exp(score - others) for c, score in scores.commands.items() if c != command}
    ratios, level = ratios.clip(-_REACH, _REACH), min(snr, 6) - 3
    raw = (*ratios.tolist(), level)
    return Hypothesis(command, raw, shares)


class Assessor:
    """`protests` are the pronunciations of "no", "wait" and the like."""

    def __init__(
        self, calibration: Calibration, keywords: KeywordScorer, protests: Sequence[Pronunciation]
    ) -> None:
        self._calibration, self._protests = calibration, CtcScorer(protests)
        self.keywords = keywords

    def talk(self, utterance: Utterance) -> Evidence:
        """For one that cannot be a lone word, and is not worth the phone model's time."""
        voices = [block.voice for block in utterance.spoken]
        speech = sorted(voice.strength for voice in voices)[-2]
        return Evidence(speech=speech, seat=float(voices[0].talker is Talker.RIDER))

    def setting(self, utterance: Utterance, heard: Heard, waited: int, woken: bool) -> Evidence:
        """Whose it is, and whether it stands alone. It has been kept open for `waited` blocks after
        its usual end. A command needs no pause after the wake word."""
        probability = self._calibration.probability
        # The vowels say whose word it is, since a cough can pass for a consonant.
        core = heard.core(len(utterance.blocks)) + 1e-6
        log_odds = rider_log_odds(utterance.blocks)
        flagged = [block.voice.talker is Talker.RIDER for block in utterance.blocks]
        nearby = [block.voice.strength for block in utterance.blocks]
        mean, share, strength = np.average([log_odds, flagged, nearby], axis=1, weights=core)
        # These say whether the phone model hears a voice at all, and not a breath or a knock.
        sounding = -float(np.log(heard.posteriors[:, 0]).sum())
        voiced = min(sounding, 8) / 4, logit(float(heard.vowel.max())) / 2
        speech = probability("speech", [min(logit(strength), 5) / 2, *voiced])

        pause = utterance.before[-round(PAUSE_S / BLOCK_S) : -_ONSET_BLOCKS]
        lacking_s = max(PAUSE_S - utterance.pause_s, 0)
        before = (0.0, 0.0) if woken else (min(10 * lacking_s, 1), _voice_in(pause))
        ended = exp(-_voice_in(utterance.blocks[len(utterance.blocks) - waited - 2 :]))
        stale = (len(heard.speech) - heard.span()[1]) * FRAME_S > _STALE_S

        path = heard.posteriors.argmax(axis=1)
        phones = np.count_nonzero(path[np.diff(path, prepend=0) != 0])
        syllables = np.count_nonzero(np.diff(1 * (heard.vowel > 0.5), prepend=0) > 0)
        size = max(utterance.duration_s, 0.8), max(phones / 3, 2), max(syllables, 2)
        return Evidence(
            speech=speech,
            rider=probability("rider", [mean, np.sort(log_odds)[-3], logit(strength)]),
            seat=speech * probability("seat", [share, strength]),
            isolated=probability("isolated", before) * ended * (not stale),
            single=probability("single", np.array([*size, *before])),
        )

    def posteriors(self, best: Hypothesis) -> dict[str, float]:
        """The phone model's probability of each command."""
        correct, other_command = self._calibration.posteriors("word", best.scores)[:2].tolist()
        others = {command: other_command * share for command, share in best.shares.items()}
        return {best.command: correct} | others

    def stock(self, heard: Heard) -> dict[str, float]:
        """The same for a take."""
        return self.posteriors(hypothesis(self.keywords.score(heard), _USUAL_SNR))

    def protest(self, heard: Heard, scores: WordScores) -> float:
        """The probability of a protest, where that is taken to be as common as any other word."""
        likelihood = log(self._protests.alone(heard.word_posteriors).mean() + 1e-300)
        others = np.logaddexp.reduce([scores.competitors, *scores.commands.values()])
        return float(np.exp(likelihood - np.logaddexp(likelihood, others + 2)))


def word(setting: Evidence, posteriors: Mapping[str, float], texts: Mapping[str, str]) -> Evidence:
    """Adds what was said, given each command's probability and the text of those that have one."""
    command = max(posteriors, key=posteriors.__getitem__)
    correct = posteriors[command]
    return replace(
        setting,
        command=command,
        word=texts.get(command, command),
        correct=correct,
        other_command=sum(posteriors.values()) - correct,
        stop=posteriors[STOP] * setting.seat,
    )


def snr(utterance: Utterance) -> float:
    """The natural logarithm of the loud blocks' power over that of the quiet ones."""
    powers = np.sort([*map(block_power, utterance.blocks)])
    return float(np.log(powers[-3:].mean() / powers[: len(powers) // 2].mean()))


def _voice_in(blocks: list[Cepstra]) -> float:
    """By how much the rider's log odds exceed even, in two blocks. One block alone is a click."""
    return float(np.sort([0, 0, *rider_log_odds(blocks)])[-2])
