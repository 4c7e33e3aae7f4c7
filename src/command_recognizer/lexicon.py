"""A long list of words, from which those that may have been said are picked quickly."""

from collections.abc import Iterable

import numpy as np

from wheelchair_core.blocks import Index, Real
from wheelchair_core.phones import PHONES, Pronunciation

LONGEST = 12  # phones
_REPEATS = 0.3  # the odds of each phone that a word holds once more


def padded(words: Iterable[Pronunciation]) -> Index:
    """(word, phone), filled up with silence."""
    return np.array([word + (0,) * (LONGEST - len(word)) for word in words], np.int8)


class Lexicon:
    """`holds` (word, phone) says which phones a word has, and `bias` is its log prior."""

    def __init__(self, pronunciations: Index, priors: Real) -> None:
        self._pronunciations, self._priors = pronunciations, priors
        self.holds = np.zeros((len(pronunciations), len(PHONES)), np.float32)
        np.put_along_axis(self.holds, pronunciations, 1, axis=1)
        self.holds[:, 0] = 0
        repeats = np.count_nonzero(pronunciations, axis=1) - self.holds.sum(axis=1)
        self.bias = np.log(priors * _REPEATS**repeats).astype(np.float32)

    def nearest(self, posteriors: Real, count: int) -> tuple[Index, Real]:
        """The pronunciations and priors of the words that best fit the CTC output (frame, phone),
        judged by which phones they hold, in any order."""
        absent = np.prod(1 - posteriors / posteriors.sum(axis=1, keepdims=True), axis=0)
        absent = absent.clip(1e-6, 1 - 1e-6)
        rough = self.holds @ np.log((1 - absent) / absent).astype(np.float32) + self.bias
        best = np.argpartition(rough, -count)[-count:]
        return self._pronunciations[best], self._priors[best]
