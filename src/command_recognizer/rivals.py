"""Ordinary words of both languages, any of which the rider may have said instead of a command.

An accent takes a word away from its dictionary phones, but seldom nearer to another word.
"""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from command_recognizer.ctc import CtcScorer
from wheelchair_core.blocks import Real
from wheelchair_core.phones import PHONES, Spelling

SHIPPED = Path(__file__).with_name("models") / "rivals.npz"
_SHORTLIST = 48


class Rivals:
    """The file holds `spellings` (word, phone), padded with silence, and each word's `counts`."""

    def __init__(self, commands: Collection[Spelling]) -> None:
        with np.load(SHIPPED, allow_pickle=False) as file:
            self._spellings, counts = file["spellings"], file["counts"]
        self._priors = np.sqrt(counts) / np.sqrt(counts).sum()
        self._commands = commands
        self._holds = np.zeros((len(counts), len(PHONES)), np.float32)
        np.put_along_axis(self._holds, self._spellings, 1, axis=1)

    def likelihood(self, chances: Real) -> float:
        """The probability of the CTC output (frame, phone), averaged over the rivals."""
        absent = np.prod(1 - chances, axis=0).clip(1e-6, 1 - 1e-6)
        rough = self._holds @ np.log((1 - absent) / absent).astype(np.float32)
        shortlist = np.argpartition(rough, -_SHORTLIST)[-_SHORTLIST:]
        spellings = [tuple(row[row > 0].tolist()) for row in self._spellings[shortlist]]
        priors = self._priors[shortlist] * [each not in self._commands for each in spellings]
        return float(CtcScorer(spellings).alone(chances) @ priors)
