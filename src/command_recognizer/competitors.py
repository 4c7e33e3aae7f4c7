"""Ordinary words of both languages, any of which the rider may have said instead of a command.

An accent takes a word away from its dictionary phones, but seldom nearer to another word.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.lexicon import Lexicon
from wheelchair_core.blocks import Index, Real
from wheelchair_core.phones import Pronunciation

_SHORTLIST = 48
_COMMON = 0.25  # A word's prior is its count to this power, since rare words are said alone too.
# The network already expects a word that filled more than this share of its training.
_EXPECTED = 1e-3


class Competitors:
    """The file holds `pronunciations` (word, phone), padded with silence, and for each word its
    `counts` in real speech, and the share of the network's training in which it was said alone, as
    `training_priors`.

    The pronunciations in `own` do not compete.
    """

    def __init__(self, own: Iterable[Pronunciation], path: Path) -> None:
        with np.load(path, allow_pickle=False) as file:
            rows, weights = file["pronunciations"], file["counts"] ** _COMMON
            self._discounts = 1 / (1 + file["training_priors"] / _EXPECTED)
        self._places = {row.tobytes().rstrip(b"\0"): place for place, row in enumerate(rows)}
        self._priors = priors = self._discounts * weights / weights.sum()
        priors[self._find(own)] = 0
        self._lexicon = Lexicon(rows[priors > 0], priors[priors > 0])

    def __contains__(self, pronunciation: Pronunciation) -> bool:
        return bool(self._priors[self._find([pronunciation])].any())

    def discount(self, pronunciations: Iterable[Pronunciation]) -> float:
        """The factor that takes the network's expectation out of the prior of a word that is said
        in these ways."""
        return float(self._discounts[self._find(pronunciations)].min(initial=1))

    def nearest(self, posteriors: Real) -> tuple[Real, Real, Index]:
        """The likelihoods, priors and lengths of those that fit `posteriors` (frame, phone)
        best."""
        rows, priors = self._lexicon.nearest(posteriors, _SHORTLIST)
        pronunciations = [tuple(filter(None, row)) for row in rows.tolist()]
        return CtcScorer(pronunciations).alone(posteriors), priors, np.count_nonzero(rows, axis=1)

    def _find(self, pronunciations: Iterable[Pronunciation]) -> list[int]:
        return [self._places[key] for key in map(bytes, pronunciations) if key in self._places]
