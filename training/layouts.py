"""Microphone arrays of many kinds, and the errors with which they are mounted."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from wheelchair_core.blocks import Real
from wheelchair_core.geometry import MicArray, load_array

_PRESETS = {"paper": 0.64, "raised": 0.17, "respeaker": 0.02}  # The rest are random.


def draw_layout(rng: Generator) -> MicArray:
    choice = np.searchsorted(np.cumsum([*_PRESETS.values()]), rng.random())
    if choice < len(_PRESETS):
        return load_array([*_PRESETS][choice])
    count, paper = rng.choice([2, 3, 4, 4, 4, 6, 8]), load_array("paper")
    angle = np.radians(-45 + rng.normal(0, 12))
    along = np.linspace(-0.5, 0.5, count) * rng.uniform(0.06, 0.16)
    bar = rng.normal([0.25, 0.25, 0.76], [0.04, 0.025, 0.03])
    bar = bar + np.outer(along, [np.cos(angle), np.sin(angle), 0])
    if count > 2 and rng.random() < 0.3:
        bar[1, 2] += rng.uniform(0.03, 0.08)
    elif count > 2 and rng.random() < 0.2:
        bar[1] = rng.normal([-0.25, 0.2, 0.95], 0.03)  # on the backrest
    shift = rng.normal(0, [0.03, 0.015, 0.04])
    microphones = np.vstack([bar, bar * [1, -1, 1]])
    return MicArray(
        microphones, paper.area_min + shift, paper.area_max + shift, np.zeros(2 * count)
    )


def misplaced(array: MicArray, rng: Generator) -> Real:
    """Where the microphones really are. Each side is shifted and turned as a whole."""
    real, care = array.microphones.copy(), rng.random(3)
    for side in (real[:, 1] > 0, real[:, 1] <= 0):
        middle = real[side].mean(axis=0)
        turn = Rotation.from_rotvec(rng.normal(0, np.radians([2, 2, 4]) * care[0] ** 2))
        real[side] = (
            middle + turn.apply(real[side] - middle) + rng.normal(0, 0.002 + 0.006 * care[1], 3)
        )
    return real + rng.normal(0, 0.0005 * care[2] ** 2, real.shape)
