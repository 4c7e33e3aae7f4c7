"""Ordinary words of both languages, any of which the rider may have said instead of a command.

An accent takes a word away from its dictionary phones, but seldom nearer to another word.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.lexicon import Lexicon
from wheelchair_core.blocks import Index, Real
from wheelchair_core.phones import Spelling

SHIPPED = Path(__file__).with_name("models") / "rivals.npz"
_SHORTLIST = 48
_COMMON = 0.25  # the power of a word's count that makes its prior; a rare word is said alone too
# The network already expects a word that filled more than this share of its training.
_DRILLED = 1e-3


class Rivals:
    """The file holds `spellings` (word, phone), padded with silence, and for each word its `counts`
    in real speech, and the share of the network's training in which it was `drilled` alone.

    The spellings in `own` are no rivals.
    """

    def __init__(self, own: Iterable[Spelling]) -> None:
        with np.load(SHIPPED, allow_pickle=False) as file:
            rows, weights = file["spellings"], file["counts"] ** _COMMON
            self._discounts = 1 / (1 + file["drilled"] / _DRILLED)
        self._places = {row.tobytes().rstrip(b"\0"): place for place, row in enumerate(rows)}
        self._priors = priors = self._discounts * weights / weights.sum()
        priors[self._find(own)] = 0
        self._lexicon = Lexicon(rows[priors > 0], priors[priors > 0])

    def __contains__(self, spelling: Spelling) -> bool:
        return bool(self._priors[self._find([spelling])].any())

    def discount(self, spellings: Iterable[Spelling]) -> float:
        """The factor that takes the network's expectation out of the prior of a word that is said
        in these ways."""
        return float(self._discounts[self._find(spellings)].min(initial=1))

    def nearest(self, evidence: Real) -> tuple[Real, Real, Index]:
        """The likelihoods, priors and lengths of those that fit `evidence` (frame, phone) best."""
        rows, priors = self._lexicon.nearest(evidence, _SHORTLIST)
        spellings = [tuple(filter(None, row)) for row in rows.tolist()]
        return CtcScorer(spellings).alone(evidence), priors, np.count_nonzero(rows, axis=1)

    def _find(self, spellings: Iterable[Spelling]) -> list[int]:
        return [self._places[key] for key in map(bytes, spellings) if key in self._places]
