"""A chair in a simulated place, and the impulse responses from sources to its microphones.

This is the image-source method (Allen and Berkley, 1979) in two frequency bands. It is written out
here because training needs tens of thousands of responses, and pyroomacoustics takes ten times as
long for each.
"""

from functools import cache

import numpy as np
from scipy import fft
from scipy.signal import oaconvolve
from scipy.spatial.transform import Rotation

from wheelchair_core.blocks import RATE, Index, Real
from wheelchair_core.geometry import SOUND_SPEED, MicArray, unit_vectors
from wheelchair_core.zones import Zone, sample_zone

_CLEARANCE_M = 1.1  # from the chair to a wall, which leaves room for an attendant
_REFLECTIONS = 18
_LENGTH = 6400  # samples
_OVERSAMPLING = 6  # at which an echo's delay is interpolated linearly
_LEAD = 40  # samples before the sound sets out, which hold the ringing of the band limit
_HERTZ = fft.rfftfreq(_LENGTH, 1 / RATE)
_TREBLE = (_HERTZ**2 / (_HERTZ**2 + 1500**2)).astype(np.float32)
_PASSBAND = np.interp(_HERTZ, [20, 70, 7500, 8000], [0, 1, 1, 0]).astype(np.float32)
_SCATTERERS = 4  # parts of the chair and the rider, each of which gives a weak echo


class Room:
    """A random shoebox, or open ground if `reverberation_s` is 0, or the car of a lift. Points are
    in base_link."""

    def __init__(
        self, array: MicArray, reverberation_s: float, rng: np.random.Generator, lift: bool = False
    ) -> None:
        self.array, self._rng = array, rng
        smallest, largest = ([1.8, 1.8, 2.2], [2.6, 2.6, 2.5]) if lift else (3.5, [12, 12, 4.5])
        self._size = rng.uniform(np.minimum(smallest, [9, 9, 2.4]), largest)
        clearance = np.minimum(_CLEARANCE_M, self._size[:2] / 2)
        self._origin = np.append(rng.uniform(clearance, self._size[:2] - clearance), 0)
        self._heading = rng.uniform(-np.pi, np.pi)
        self._outdoors = not reverberation_s
        if reverberation_s:
            surface = 2 * self._size @ np.roll(self._size, 1)
            absorbed = 0.161 * self._size.prod() / (surface * reverberation_s)  # Sabine's formula
        else:
            absorbed = rng.uniform(0.05, 0.4)
        # Half of all rooms and voices treat low and high tones alike.
        self._tilt = rng.uniform(-1, 1) ** 2 * (rng.random() < 0.5)
        self._reflectivity = np.sqrt(
            1 - np.minimum(absorbed * (1 + self._tilt * np.r_[0, 1]), 0.95)
        )
        self._lap_m, self._lap_gain = rng.uniform(0.58, 0.72), max(rng.uniform(-0.1, 0.45), 0)
        self._scatterers = rng.uniform([-0.3, -0.35, 0.5], [0.5, 0.35, 1.0], (_SCATTERERS, 3))
        self._scattering_m = max(rng.uniform(-0.03, 0.03), 0)

    def turn(self, radians: float) -> None:
        """Turn the chair on the spot."""
        self._heading += radians

    def rider(self) -> Real:
        """A place for the rider's mouth."""
        return self._rng.uniform(self.array.area_min + 0.01, self.array.area_max - 0.01)

    def bystander(self) -> Real:
        """A place for the mouth of someone who stands or sits around the chair."""
        return self.place((Zone.BEHIND, Zone.BESIDE, Zone.FAR, Zone.FAR)[self._rng.integers(4)])

    def place(self, zone: Zone) -> Real:
        """A random point of a zone, inside the room if the zone reaches into it."""
        points = sample_zone(zone, self.array, 50, self._rng)
        outside = np.abs(self._in_room(points) - self._size / 2) - (self._size / 2 - 0.1)
        return points[outside.max(axis=1).clip(0).argmin()]

    def response(self, source: Real) -> Real:
        """Impulse responses (sample, microphone). The rider looks roughly ahead, and all others
        look at the rider."""
        rng, array = self._rng, self.array
        seated = array.outside_area(source) < 0.2 and source[2] < array.area_max[2] + 0.05
        if seated:
            gaze = unit_vectors(rng.uniform([-1.25, -0.3], [1.25, 0.2]))
        else:
            gaze = (array.mouth - source) * [1, 1, rng.random() < 0.5] + rng.normal(0, 0.05, 3)
        gaze = self._rotation().apply(gaze / np.linalg.norm(gaze))
        microphones, mouth = self._in_room(array.microphones), self._in_room(source)

        cells = np.array([[0, 0, 0], [0, 0, -1]]) if self._outdoors else _cells()
        mirrored = 1 - 2 * (cells % 2)
        images = cells * self._size + self._size / 2 + mirrored * (mouth - self._size / 2)
        gains = self._reflectivity[:, None] ** np.abs(cells).sum(axis=1)
        gazes = mirrored * gaze
        if seated:  # The lap or a tray reflects a voice that is close above it.
            images = np.vstack([images, mouth * [1, 1, -1] + [0, 0, 2 * self._lap_m]])
            gains = np.column_stack([gains, [self._lap_gain] * 2])
            gazes = np.vstack([gazes, gaze * [1, 1, -1]])
        rays = (microphones[:, None] - images).astype(np.float32)
        lengths = np.sqrt(np.einsum("mix,mix->mi", rays, rays))
        facing = np.einsum("mix,ix->mi", rays, gazes.astype(np.float32)) / lengths
        # A voice is weaker behind the head, above all in its high tones.
        directed = rng.uniform(0.15, 0.35) * (1 + self._tilt * np.array([-0.8, 0.5]))[:, None, None]
        gains = gains[:, None] * (1 - directed + directed * facing) / lengths

        legs = np.linalg.norm(self._scatterers - source, axis=1) + 0.05
        onward = array.ranges(self._scatterers).T + 0.05
        scattered = np.array([0.3, 1])[:, None, None] * self._scattering_m / (legs * onward)
        return _render(np.hstack([lengths, legs + onward - 0.1]), np.dstack([gains, scattered]))

    def _rotation(self) -> Rotation:
        return Rotation.from_rotvec([0, 0, self._heading])

    def _in_room(self, points: Real) -> Real:
        return self._origin + self._rotation().apply(points)


@cache
def _cells() -> Index:
    """Each mirror image of the room, as its number of reflections along each axis."""
    cells = np.indices([2 * _REFLECTIONS + 1] * 3).reshape(3, -1).T - _REFLECTIONS
    return cells[np.abs(cells).sum(axis=1) <= _REFLECTIONS]


def _render(lengths_m: Real, gains: Real) -> Real:
    """Responses from the rays' lengths (microphone, ray) and gains (band, microphone, ray)."""
    size = _LENGTH * _OVERSAMPLING
    delays = (lengths_m * (RATE / SOUND_SPEED) + _LEAD) * _OVERSAMPLING
    audible = delays < size - _LEAD * _OVERSAMPLING
    taps, fractions = np.divmod((delays + size * np.arange(len(delays))[:, None])[audible], 1)
    taps = np.append(taps, taps + 1).astype(int)
    spectrum = np.zeros((len(delays), len(_HERTZ)), np.complex64)
    for weights, share in zip(gains[:, audible], (1 - _TREBLE, _TREBLE), strict=True):
        both = np.append(weights * (1 - fractions), weights * fractions)
        pulses = np.bincount(taps, both, size * len(delays)).astype(np.float32).reshape(-1, size)
        spectrum += fft.rfft(pulses)[:, : len(_HERTZ)] * share
    # The end is cut off, because the filters' ringing before the first sound wraps round to it.
    return fft.irfft(spectrum * _PASSBAND, _LENGTH).T[:-400]


def at_microphones(dry: Real, response: Real) -> Real:
    """What the array hears (sample, microphone), with unit power while `dry` lasts: the speech
    power of equation 21."""
    wet = oaconvolve(dry[None], response.T, axes=1).T
    return wet / rms(wet[: len(dry)])


def rms(audio: Real) -> float:
    return float(np.sqrt(np.mean(np.square(audio)))) + 1e-12
