"""Ordinary words of both languages, any of which the rider may have said instead of a command.

An accent takes a word away from its dictionary phones, but seldom nearer to another word.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from command_recognizer.ctc import CtcScorer
from wheelchair_core.blocks import Real
from wheelchair_core.phones import PHONES, Spelling

SHIPPED = Path(__file__).with_name("models") / "rivals.npz"
_SHORTLIST = 48


class Rivals:
    """The file holds `spellings` (word, phone), padded with silence, and for each word its `counts`
    in real speech, and the share of the network's training in which it was `drilled` alone.

    The attribute `drilled` has that share for each of `commands`.
    """

    def __init__(self, commands: Sequence[Spelling]) -> None:
        with np.load(SHIPPED, allow_pickle=False) as file:
            rows, counts, drilled = file["spellings"], file["counts"], file["drilled"]
        places = {row.tobytes().rstrip(b"\0"): place for place, row in enumerate(rows)}
        own = [places.get(bytes(spelling)) for spelling in commands]
        self.drilled = np.array([0 if place is None else drilled[place] for place in own])
        priors = np.sqrt(counts) / np.sqrt(counts).sum()
        priors[[place for place in own if place is not None]] = 0
        self._spellings, self._priors = rows[priors > 0], priors[priors > 0]
        self._holds = np.zeros((len(self._priors), len(PHONES)), np.float32)
        np.put_along_axis(self._holds, self._spellings, 1, axis=1)

    def likelihood(self, chances: Real) -> float:
        """The probability of the CTC output (frame, phone), averaged over the rivals."""
        absent = np.prod(1 - chances, axis=0).clip(1e-6, 1 - 1e-6)
        rough = self._holds @ np.log((1 - absent) / absent).astype(np.float32)
        shortlist = np.argpartition(rough, -_SHORTLIST)[-_SHORTLIST:]
        spellings = [tuple(row[row > 0].tolist()) for row in self._spellings[shortlist]]
        return float(CtcScorer(spellings).alone(chances) @ self._priors[shortlist])
