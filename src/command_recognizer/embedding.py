"""The space in which a rider's sounds are compared, and what a distance in it means.

training/embedding.py fits both to the phone model, and must be run again when that changes.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from command_recognizer.warping import unit
from wheelchair_core.blocks import Real

SHIPPED = Path(__file__).with_name("models") / "embedding.npz"


@dataclass(frozen=True, eq=False)
class Embedding:
    """`mean` and `projection` (feature, dimension) whiten a middle layer of the phone model.
    `whole` and `spotted` are the weights that turn a match's scores into a log-likelihood ratio:
    for a whole utterance, and for a sound inside a longer window."""

    mean: Real
    projection: Real
    whole: Real
    spotted: Real

    def __call__(self, sounds: Real) -> Real:
        return (normalised(sounds) - self.mean) @ self.projection

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


def normalised(sounds: Real) -> Real:
    return unit(sounds - sounds.mean(axis=1, keepdims=True))


@cache
def load_embedding(path: Path = SHIPPED) -> Embedding:
    with np.load(path, allow_pickle=False) as file:
        return Embedding(**file)
