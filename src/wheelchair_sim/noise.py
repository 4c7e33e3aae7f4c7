"""Noise around the array, made from single-channel recordings."""

from collections.abc import Sequence

import numpy as np
from scipy import fft

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.geometry import MicArray
from wheelchair_sim.room import Room, at_microphones, rms

_WAVES = 20


def excerpt(clips: Sequence[Real], length: int, rng: np.random.Generator) -> Real:
    """`length` samples of unit power, from a random place in a random clip, which is looped."""
    clip = clips[int(rng.integers(len(clips)))]
    start = rng.integers(len(clip))
    audio = clip.take(np.arange(start, start + length), mode="wrap")
    return audio / rms(audio)


def all_around(
    clips: Sequence[Real], length: int, array: MicArray, rng: np.random.Generator
) -> Real:
    """Plane waves of unequal level from random directions: (sample, microphone), unit power."""
    size = fft.next_fast_len(length, real=True)
    hertz = fft.rfftfreq(size, 1 / RATE)
    field = np.zeros((len(hertz), array.channels), np.complex64)
    for direction in rng.normal(size=(_WAVES, 3)):
        wave = fft.rfft(excerpt(clips, size, rng) * float(rng.lognormal(0, 0.5)))
        paths = array.plane_paths(direction / np.linalg.norm(direction))
        field += wave[:, None] * paths.steering(hertz)
    audio = fft.irfft(field, size, axis=0)[:length]
    return audio / rms(audio)


def noise_field(
    clips: Sequence[Real], length: int, room: Room, directional: float, rng: np.random.Generator
) -> Real:
    """Unit-power noise, of which the share `directional` comes from one place in the room."""
    source = at_microphones(excerpt(clips, length, rng), room.response(room.bystander()))[:length]
    around = all_around(clips, length, room.array, rng)
    return directional**0.5 * source + (1 - directional) ** 0.5 * around
