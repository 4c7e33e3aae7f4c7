"""Which word of the vocabulary an utterance is, if it is one and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.network import Heard
from command_recognizer.rivals import Rivals
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import WAKE

_PRIOR = 0.01  # of a command, against all the rivals together
# The network already expects a word that filled much of its training. This share halves the prior.
_DRILLED = 3e-4
_PER_PHONE = 1.6  # from three phones to seven: a longer word has fewer near neighbours
_UNLISTED = 1e-5  # weight of the best path, which stands for every word that is no rival
_ROOM = 5  # frames that the shortest word needs


@dataclass(frozen=True)
class Guess:
    command: str
    text: str
    confidence: float


class WordMatcher:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        self._commands = np.array([word.command for word in words])
        self._scorer = CtcScorer([word.spelling for word in words])
        self._rivals = Rivals([word.spelling for word in words])
        drilled = [
            self._rivals.drilled[[w.text == word.text for w in words]].max() for word in words
        ]
        lengths = np.array([len(word.spelling) for word in words]).clip(3, 7)
        self._priors = _PRIOR * _PER_PHONE ** (lengths - 3) / (1 + np.array(drilled) / _DRILLED)

    def match(self, heard: Heard) -> Guess:
        """The likeliest word, and the probability of its command against every other word."""
        odds = self._scorer.alone(heard.chances) * self._priors
        word = self._words[odds.argmax()]
        unlisted = _UNLISTED * heard.chances.max(axis=1).prod()
        total = odds.sum() + self._rivals.likelihood(heard.chances) + unlisted
        return Guess(
            word.command, word.text, float(odds @ (self._commands == word.command) / total)
        )

    def end_of_wake(self, heard: Heard) -> int | None:
        """The frame after the wake word, if the utterance may be that and more."""
        endings = self._scorer.anywhere(heard.chances)[0] @ (self._commands == WAKE)
        end = int(endings.argmax()) + 2
        return end if endings.any() and heard.speech[end:].sum() > _ROOM else None
