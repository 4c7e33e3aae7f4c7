"""A long list of words, from which those that may have been said are picked quickly."""

from collections.abc import Iterable

import numpy as np

from wheelchair_core.blocks import Index, Real
from wheelchair_core.phones import PHONES, Spelling

LONGEST = 12  # phones
_REPEATS = 0.3  # the odds of each phone that a word holds once more


def padded(words: Iterable[Spelling]) -> Index:
    """(word, phone), filled up with silence."""
    return np.array([word + (0,) * (LONGEST - len(word)) for word in words], np.int8)


class Lexicon:
    def __init__(self, spellings: Index, priors: Real) -> None:
        self._spellings, self._priors = spellings, priors
        self._holds = np.zeros((len(priors), len(PHONES)), np.float32)
        np.put_along_axis(self._holds, spellings, 1, axis=1)
        self._holds[:, 0] = 0
        repeats = np.count_nonzero(spellings, axis=1) - self._holds.sum(axis=1)
        self._bias = np.log(priors * _REPEATS**repeats).astype(np.float32)

    def nearest(self, chances: Real, count: int) -> tuple[Index, Real]:
        """The spellings and priors of the words that best fit the CTC output (frame, phone), judged
        by which phones they hold, in any order."""
        absent = np.prod(1 - chances / chances.sum(axis=1, keepdims=True), axis=0)
        absent = absent.clip(1e-6, 1 - 1e-6)
        rough = self._holds @ np.log((1 - absent) / absent).astype(np.float32) + self._bias
        best = np.argpartition(rough, -count)[-count:]
        return self._spellings[best], self._priors[best]
