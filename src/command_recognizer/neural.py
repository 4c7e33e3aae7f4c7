"""The default recogniser: it cuts the stream into utterances, gathers the evidence about each, and
passes that to the one decision."""

from dataclasses import replace
from math import inf
from pathlib import Path

from command_recognizer.calibration import Calibration, load_calibration
from command_recognizer.decision import Costs, Evidence, decide
from command_recognizer.evidence import Assessor, Hypothesis, hypothesis, snr, word
from command_recognizer.keywords import KeywordScorer, WordScores
from command_recognizer.network import Heard, Network, load_network
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import IGNORE, read_profile
from command_recognizer.settings import RecognizerSettings
from command_recognizer.spotter import Spotter
from command_recognizer.urgency import ShoutDetector, protests
from command_recognizer.utterances import Segmenter, Utterance
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.blocks import BLOCK_S, Cepstra, Decision, Rejection, Talker
from wheelchair_core.commands import STOP, WAKE

_LONGEST_S = 2.7  # of a lone word or phrase
_HANGOVER = 10  # blocks of quiet that end an utterance
# In noise the localiser hears only the vowel. While the phone model finds the word unfinished, it
# is asked again this many blocks later, up to a limit.
_AGAIN, _PATIENCE = 3, 15
_ALARM_EVERY = 31  # A shout or a protest that goes on is reported again after so many blocks.
_REPEAT_S = 6.0  # An unsure command is remembered for so long.
_REPEATED = 2.5  # The log odds by which a rider who was asked again says the same command again.


class NeuralRecognizer:
    def __init__(
        self,
        settings: RecognizerSettings,
        network: Network | None = None,
        calibration: Calibration | None = None,
    ) -> None:
        """The recipe gives models of its own, in place of the shipped ones."""
        words = load_vocabulary(settings.language)
        self._network, calibration = network or load_network(), calibration or load_calibration()
        self._costs, self._rider_only = Costs.of(settings), settings.stop_from == "rider"
        keywords = KeywordScorer(words, self._network.competitors)
        self._assessor = Assessor(calibration, keywords, protests(words))
        self._own = None
        if settings.voice:
            takes = read_profile(Path(settings.voice).expanduser())
            self._own = OwnWords(takes, self._network, self._assessor.stock)
        stops = [each for each in words if each.command == STOP]
        self._spotter = Spotter(self._network, calibration, stops, protests(words), self._own)
        self._shouts = ShoutDetector(settings.shout_db)
        self._rider = Segmenter({Talker.RIDER}, _HANGOVER, _LONGEST_S)
        self._others = Segmenter({Talker.NEAR, Talker.FAR}, _HANGOVER, _LONGEST_S)
        self._pending: Utterance | None = None
        self._unsure: Hypothesis | None = None
        self._asked_for, self._asked_at = "", -inf
        self._blocks = self._waited = 0
        self._alarm_at = self._rider_at = self._unsure_at = self._woken_at = -inf

    def interrupt(self) -> None:
        """Blocks were lost. What is left of a word may still stop the chair, but not move it."""
        self._rider.interrupt()
        self._pending, self._unsure, self._woken_at = None, None, -inf
        self._asked_for = ""

    def process(self, block: Cepstra) -> list[Decision]:
        self._blocks += 1
        decisions = self._listen(block)
        if block.voice.talker is Talker.RIDER:
            self._rider_at = self._blocks
        if ended := self._rider.push(block):
            self._pending, self._waited = ended, 0
        elif self._pending:
            self._pending = replace(self._pending, blocks=[*self._pending.blocks, block])
            self._waited += 1
        if self._pending and self._waited % _AGAIN == 0:
            decisions += self._conclude(self._pending)
        if (other := self._others.push(block)) and self._is_someone_elses(other):
            decisions += _about(other, [decide(Evidence(speech=1.0), self._costs)])
        return decisions

    def _listen(self, block: Cepstra) -> list[Decision]:
        """What cannot wait for the end of an utterance: a stop, a shout or a protest."""
        counts = block.voice.talker is Talker.RIDER or not self._rider_only
        evidence = self._spotter.push(block, block.voice.strength * counts)
        if shout := self._shouts.push(block):
            evidence = replace(evidence or Evidence(), shout=shout)
        if not evidence or not (decision := decide(evidence, self._costs)):
            return []
        if decision.command:
            self._spotter.since_stop = 0
        elif self._blocks < self._alarm_at + _ALARM_EVERY:
            return []
        else:
            self._alarm_at = self._blocks
        onset_s = min(self._spotter.age * BLOCK_S, _LONGEST_S)
        return [replace(decision, duration_s=onset_s, onset_s=onset_s)]

    def _conclude(self, utterance: Utterance) -> list[Decision]:
        began = self._blocks - len(utterance.blocks)
        woken = began - self._woken_at < _HANGOVER
        found = [self._assessor.talk(utterance)]
        if self._spotter.since_stop < len(utterance.blocks):
            found = []
        elif utterance.duration_s <= _LONGEST_S:
            if (heard := self._network.hear(utterance.blocks)).is_whole():
                setting = self._assessor.setting(utterance, heard, self._waited, woken)
                found = self._words(utterance, heard, setting)
            elif self._waited < _PATIENCE:
                return []
        decisions = _about(utterance, [decide(each, self._costs) for each in found])
        commands = [each.command for each in decisions if each.command]
        if commands and self._alarm_at < began:
            self._shouts.learn(utterance)
        if commands == [WAKE]:
            self._woken_at = self._blocks
        if any(each.rejection is Rejection.UNSURE for each in decisions):
            self._asked_for, self._asked_at = found[-1].command, self._blocks
        elif decisions:
            self._unsure, self._asked_for = None, ""
        self._pending = None
        return decisions

    def _words(self, utterance: Utterance, heard: Heard, setting: Evidence) -> list[Evidence]:
        """One word, or else the wake word and another in one breath."""
        assessor, level = self._assessor, snr(utterance)
        scores = assessor.keywords.score(heard)
        whole = self._judged(heard, scores, self._with_last_try(hypothesis(scores, level)), setting)
        if whole is None:
            return []
        if whole.correct < 0.5 or whole.command == WAKE:
            ends = (each.end_of_wake(heard) for each in (self._own, assessor.keywords) if each)
            for end in filter(None, ends):
                wake, rest = (self._part(part, level, setting) for part in heard.split(end))
                if wake and rest and wake.command == WAKE and wake.correct > 0.5:
                    if rest.correct > 0.5:
                        return [wake, rest]
                    if whole.correct < 0.5:
                        return [rest]
        lone = setting.seat * setting.isolated
        return [replace(whole, protest=lone * assessor.protest(heard, scores))]

    def _part(self, heard: Heard, level: float, setting: Evidence) -> Evidence | None:
        scores = self._assessor.keywords.score(heard)
        return self._judged(heard, scores, hypothesis(scores, level), setting, connected=True)

    def _judged(
        self,
        heard: Heard,
        scores: WordScores,
        best: Hypothesis,
        setting: Evidence,
        connected: bool = False,
    ) -> Evidence | None:
        """The phone model's evidence and the rider's takes together. None is for a sound that the
        rider wants ignored."""
        # The phone model's probabilities take it for granted that a word was spoken.
        posteriors = {c: p * setting.speech for c, p in self._assessor.posteriors(best).items()}
        if not self._own:
            return word(setting, posteriors, scores.texts)
        asked = self._blocks - self._asked_at < _REPEAT_S / BLOCK_S
        repeated = {self._asked_for: _REPEATED} if asked else {}
        posteriors = self._own.posteriors(heard, posteriors, repeated, best.snr, connected)
        if posteriors.pop(IGNORE, 0) > 0.5:
            return None
        texts = {c: text for c, text in scores.texts.items() if c not in self._own.replaced}
        return word(setting, posteriors, texts)

    def _with_last_try(self, best: Hypothesis) -> Hypothesis:
        """A command that was unsure a moment ago is judged on both tries. One voice errs alike in
        both, so their scores are averaged, not added."""
        last, recent = self._unsure, (self._blocks - self._unsure_at) * BLOCK_S < _REPEAT_S
        self._unsure, self._unsure_at = best, self._blocks
        if not (last and recent and last.command == best.command):
            return best
        *ratios, level = (
            min(new, (new + old) / 2) for new, old in zip(best.scores, last.scores, strict=True)
        )
        return replace(best, scores=(*(ratio - _REPEATED for ratio in ratios), level))

    def _is_someone_elses(self, utterance: Utterance) -> bool:
        length = len(utterance.spoken) + _HANGOVER
        apart = self._blocks - self._rider_at > length and self._spotter.since_stop > length
        return apart and len(utterance.spoken) > 3


def _about(utterance: Utterance, decisions: list[Decision | None]) -> list[Decision]:
    """The decisions, with the utterance's times."""
    duration_s, onset_s = utterance.duration_s, utterance.onset_s
    return [replace(each, duration_s=duration_s, onset_s=onset_s) for each in decisions if each]
