"""What an utterance from the rider's area amounts to: commands, or the reason why it is none."""

from collections.abc import Sequence
from pathlib import Path

from command_recognizer.lone_words import Guess, WordMatcher
from command_recognizer.network import FRAME_S, Heard, Network
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import IGNORE, read_profile
from command_recognizer.settings import RecognizerSettings
from command_recognizer.utterances import Utterance, rider_score
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.commands import STOP, WAKE

LONGEST_S = 2.7  # of a lone word or phrase
CLEAR = 2.5  # the strength from which a sound that is no command is worth a report
_STALE_S = 0.8  # after the word; noise can hold an utterance open, and a late move is a surprise
_PLAUSIBLE = 0.05  # the confidence from which a word is "unsure", not "not a command"


class Judge:
    def __init__(self, settings: RecognizerSettings, network: Network, words: Sequence[Word]):
        self._settings, self._stock = settings, WordMatcher(words)
        profile = Path(settings.voice).expanduser()
        self._own = OwnWords(read_profile(profile), network) if settings.voice else None

    def no_command(self, utterance: Utterance, lone: bool) -> list[Decision]:
        if utterance.strength < CLEAR or rider_score(utterance.spoken) <= 0:
            return []
        return [Decision("", Rejection.NOT_COMMAND, duration_s=utterance.duration_s, lone=lone)]

    def lone_word(self, utterance: Utterance, heard: Heard) -> list[Decision]:
        def decision(command: str, rejection: Rejection | None, guess: Guess) -> Decision:
            return Decision(
                command, rejection, guess.text, guess.confidence, utterance.duration_s, True
            )

        guesses = self._guesses(heard)
        if guesses[-1].command == IGNORE or not self._from_rider(utterance, heard):
            return []
        stale = (len(heard.speech) - heard.span()[1]) * FRAME_S > _STALE_S
        if all(map(self._is_sure, guesses)) and (not stale or guesses[-1].command == STOP):
            return [decision(guess.command, None, guess) for guess in guesses]
        if guesses[-1].confidence >= _PLAUSIBLE:
            return [decision("", Rejection.UNSURE, guesses[-1])]
        return self.no_command(utterance, lone=True)

    def _is_sure(self, guess: Guess) -> bool:
        if guess.command == STOP:
            return guess.confidence >= self._settings.stop_confidence
        return guess.confidence >= self._settings.move_confidence

    def _from_rider(self, utterance: Utterance, heard: Heard) -> bool:
        """Judged by the word's vowels. The rider's cough can pass for a consonant of a bystander's
        word, and must not lend it their place."""
        score = rider_score(utterance.blocks, heard.core(len(utterance.blocks)))
        return score > self._settings.rider_margin

    def _guesses(self, heard: Heard) -> list[Guess]:
        """One word, or else the wake word and another in one breath."""
        whole = self._guess(heard)
        if not self._is_sure(whole) and (end := self._stock.end_of_wake(heard)):
            parts = [self._guess(part) for part in heard.split(end)]
            if parts[0].command == WAKE and self._is_sure(parts[0]):
                return parts
        return [whole]

    def _guess(self, heard: Heard) -> Guess:
        """An enrolled sound takes the place of its command's stock words, except for "stop"."""
        stock = self._stock.match(heard)
        if not self._own:
            return stock
        own = self._own.match(heard)
        if stock.command == STOP and stock.confidence >= own.confidence:
            return stock
        if own.confidence >= _PLAUSIBLE:
            return own
        return Guess("", "", 0.0) if stock.command in self._own.commands else stock
