"""Sounds laid out in time and mixed as the array would record them."""

from pathlib import Path

import numpy as np
import soundfile

from wheelchair_core.blocks import RATE, Real
from wheelchair_sim.room import at_microphones

_RIDER_DBFS = -34.0  # leaves room for a shout, and for noise at -5 dB
_HISS_DB = -38.0


class Scene:
    """`field` is (sample, microphone). Levels are in dB against the rider's ordinary voice."""

    def __init__(self, seconds: float, channels: int, rng: np.random.Generator) -> None:
        self.field: Real = np.zeros((round(seconds * RATE), channels), np.float32)
        self.add(rng.standard_normal(self.field.shape, np.float32), _HISS_DB)

    def add(self, sound: Real, level_db: float, start_s: float = 0.0) -> None:
        """Mix in a sound (sample, microphone) of unit power."""
        place = self.field[round(start_s * RATE) :][: len(sound)]
        place += sound[: len(place)] * 10 ** (level_db / 20)

    def say(self, dry: Real, response: Real, start_s: float, level_db: float = 0.0) -> None:
        self.add(at_microphones(dry, response), level_db, start_s)

    def audio(self) -> Real:
        return self.field * min(10 ** (_RIDER_DBFS / 20), 0.99 / float(np.abs(self.field).max()))

    def write(self, path: Path) -> None:
        soundfile.write(path, self.audio(), RATE, "PCM_16")
