"""Which word of the vocabulary an utterance is, if it is one and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.network import Heard
from command_recognizer.rivals import Rivals
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import CALMING, WAKE

_PRIOR = 0.005  # of a command, against all the rivals together
_PER_PHONE = 1.25  # from three phones to seven: a longer word has fewer near neighbours
_UNLISTED = 1e-5  # weight of the best path, which stands for every word that is no rival
_NO_WORD = 0.005  # the prior of a sound without phones
_PLAINLY = 9  # times as likely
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
        lengths = np.array([len(word.spelling) for word in words]).clip(3, 7)
        self._priors = _PRIOR * _PER_PHONE ** (lengths - 3) * self._rivals.discounts

    def match(self, heard: Heard) -> Guess:
        """The likeliest word, and the probability of its command against every other word."""
        likelihoods = self._scorer.alone(heard.evidence)
        odds = likelihoods * self._priors
        word = self._words[odds.argmax()]
        same = self._commands == word.command
        rivals, priors, lengths = self._rivals.nearest(heard.evidence)
        others = rivals @ priors + _NO_WORD * heard.evidence[:, 0].prod()
        others += _UNLISTED * heard.evidence.max(axis=1).prod()
        confidence = odds @ same / (odds.sum() + others)
        # Noise hides phones, and makes none. So no prior may overrule a plainly heard "lift".
        plainest = rivals[lengths >= len(word.spelling)].max(initial=0)
        if plainest > _PLAINLY * likelihoods[same].max() and word.command not in CALMING:
            confidence = min(confidence, likelihoods[same].max() / plainest)
        return Guess(word.command, word.text, float(confidence))

    def end_of_wake(self, heard: Heard) -> int | None:
        """The frame after the wake word, if the utterance may be that and more."""
        endings = self._scorer.anywhere(heard.chances)[0] @ (self._commands == WAKE)
        end = int(endings.argmax()) + 2
        return end if endings.any() and heard.speech[end:].sum() > _ROOM else None
