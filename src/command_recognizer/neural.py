"""The default recogniser. A move must be a lone word, from the rider's place, and beyond doubt;
"stop" needs none of that."""

from dataclasses import replace
from pathlib import Path

from command_recognizer.lone_words import Guess, WordMatcher
from command_recognizer.network import FRAME_S, Heard, load_network
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import IGNORE, read_profile
from command_recognizer.settings import RecognizerSettings
from command_recognizer.shout import ShoutDetector
from command_recognizer.stop_spotter import StopSpotter
from command_recognizer.utterances import Segmenter, Utterance, rider_score
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.blocks import BLOCK_S, STOP, WAKE, Cepstra, Decision, Rejection, Talker

_LONGEST_S = 2.7  # of a lone word or phrase
_HANGOVER = 10  # blocks of quiet after it
_PAUSE_S = 0.55  # of quiet before it
_CLEAR = 3.0  # the strength from which a sound that is no command is worth a report
_PLAUSIBLE = 0.05  # the confidence from which a word is "unsure", not "not a command"


class NeuralRecognizer:
    def __init__(self, settings: RecognizerSettings) -> None:
        self._settings, self._network = settings, load_network()
        words = load_vocabulary(settings.language)
        self._matcher = WordMatcher(words)
        profile = Path(settings.voice).expanduser()
        self._own = OwnWords(read_profile(profile), self._network) if settings.voice else None
        self._spotter = StopSpotter(
            settings, self._network, [w for w in words if w.command == STOP]
        )
        self._shouts = ShoutDetector(settings.shout_db)
        self._rider = Segmenter({Talker.RIDER}, _HANGOVER, _LONGEST_S)
        self._others = Segmenter({Talker.NEAR, Talker.FAR}, _HANGOVER, _LONGEST_S)
        self._just_woken = False

    def interrupt(self) -> None:
        """Blocks were lost. What is left of a word may still stop the chair, but not move it."""
        self._rider.interrupt()
        self._just_woken = False

    def process(self, block: Cepstra) -> list[Decision]:
        decisions = [stop] if (stop := self._spotter.push(block)) else []
        if self._shouts.push(block):
            decisions.append(Decision(rejection=Rejection.SHOUT))
        if own := self._rider.push(block):
            judged = [] if self._held_a_stop(own) else self._judge(own)
            self._just_woken = [each.command for each in judged] == [WAKE]
            decisions += judged
        if (other := self._others.push(block)) and not self._held_a_stop(other):
            decisions += self._dismiss(other)
        return decisions

    def _held_a_stop(self, utterance: Utterance) -> bool:
        return self._spotter.since_stop < len(utterance.blocks)

    def _dismiss(self, utterance: Utterance) -> list[Decision]:
        if utterance.strength < _CLEAR or rider_score(utterance.spoken) > 0:
            return []
        return [Decision(rejection=Rejection.NOT_RIDER, duration_s=utterance.duration_s)]

    def _judge(self, utterance: Utterance) -> list[Decision]:
        paused = utterance.pause_s >= _PAUSE_S or self._just_woken
        lone = paused and utterance.duration_s <= _LONGEST_S
        ignored = Decision("", Rejection.NOT_COMMAND, duration_s=utterance.duration_s, lone=lone)
        report = (
            [ignored] if utterance.strength >= _CLEAR and rider_score(utterance.spoken) > 0 else []
        )
        if not lone:
            return report
        heard = self._network.hear(utterance.blocks)
        if not heard.is_whole() or not self._from_rider(utterance, heard):
            return []  # the rest of the word is judged next, or the other segmenter reports it
        guesses = self._guesses(heard)
        if guesses[-1].command == IGNORE:
            return []
        if all(guess.confidence >= self._settings.move_confidence for guess in guesses):
            self._shouts.learn(utterance)
            accepted = replace(ignored, rejection=None)
            return [
                replace(accepted, command=g.command, word=g.text, confidence=g.confidence)
                for g in guesses
            ]
        if (guess := guesses[-1]).confidence >= _PLAUSIBLE:
            return [
                replace(
                    ignored,
                    rejection=Rejection.UNSURE,
                    word=guess.text,
                    confidence=guess.confidence,
                )
            ]
        return report

    def _from_rider(self, utterance: Utterance, heard: Heard) -> bool:
        """Judged over the whole word: a bystander's often has a few blocks that fit the area."""
        ago = (len(heard.speech) - frame for frame in heard.span())
        start, end = (len(utterance.blocks) - round(frames * FRAME_S / BLOCK_S) for frames in ago)
        return rider_score(utterance.blocks[max(start - 1, 0) : end]) > self._settings.rider_margin

    def _guesses(self, heard: Heard) -> list[Guess]:
        """One word, or else the wake word and another in one breath."""
        whole = self._guess(heard)
        end = self._matcher.end_of_wake(heard)
        if end and whole.confidence < self._settings.move_confidence:
            parts = [self._guess(part) for part in heard.split(end)]
            if parts[0].command == WAKE and parts[0].confidence >= self._settings.move_confidence:
                return parts
        return [whole]

    def _guess(self, heard: Heard) -> Guess:
        """An enrolled sound takes the place of its command's stock words, except for "stop"."""
        stock = self._matcher.match(heard)
        if not self._own:
            return stock
        own = self._own.match(heard)
        stock_is_live = stock.command == STOP or stock.command not in self._own.commands
        if own.confidence < _PLAUSIBLE:
            return stock if stock_is_live else Guess("", "", 0.0)
        return stock if stock.command == STOP and stock.confidence >= 0.5 else own
