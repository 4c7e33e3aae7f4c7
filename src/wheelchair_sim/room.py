"""A chair in a simulated place, and the impulse responses from talkers to its microphones."""

import numpy as np
import pyroomacoustics as pra
from scipy.signal import oaconvolve
from scipy.spatial.transform import Rotation

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.geometry import MicArray, unit_vectors

_CLEARANCE_M = 1.1  # from the chair to a wall: room for an attendant
_REFLECTIONS = 17
_OMNIDIRECTIONAL_SHARE = 0.75  # a voice is about 6 dB weaker behind the head


class Room:
    """A random shoebox, or open ground if `reverberation_s` is 0. Points are in base_link."""

    def __init__(self, array: MicArray, reverberation_s: float, rng: np.random.Generator) -> None:
        self.array = array
        self._rng = rng
        self._size = rng.uniform([3.5, 3.5, 2.4], [11, 11, 4.5])
        self._origin = np.append(rng.uniform(_CLEARANCE_M, self._size[:2] - _CLEARANCE_M), 0)
        self._turn = Rotation.from_euler("z", rng.uniform(-np.pi, np.pi))
        if reverberation_s:
            length, width, height = self._size
            surface = 2 * (length * width + length * height + width * height)
            sabine = 0.161 * self._size.prod() / (surface * reverberation_s)
            self._walls, self._order = pra.Material(min(sabine, 0.95)), _REFLECTIONS
        else:
            sky = dict.fromkeys(("north", "east", "south", "west", "ceiling"), 1.0)
            self._walls, self._order = pra.make_materials(floor=0.15, **sky), 1

    def rider(self) -> Real:
        """A place for the rider's mouth."""
        return self._rng.uniform(self.array.area_min + 0.01, self.array.area_max - 0.01)

    def bystander(self) -> Real:
        """A place for the mouth of someone who stands or sits around the chair."""
        while True:
            around = unit_vectors(np.array([self._rng.uniform(-np.pi, np.pi), 0]))
            point = self.array.mouth + around * self._rng.uniform(0.65, 3)
            point[2] = self._rng.uniform(1.1, 1.75)
            if np.all(np.abs(self._in_room(point) - self._size / 2) < self._size / 2 - 0.1):
                return point

    def response(self, mouth: Real) -> Real:
        """Impulse responses (sample, microphone). The rider looks roughly ahead; others look at
        the rider."""
        if self.array.outside_area(mouth) < 0.35:
            gaze = unit_vectors(np.array([self._rng.uniform(-1.2, 1.2), 0]))
        else:
            gaze = self.array.mouth - mouth
        gaze = self._turn.apply(gaze) / np.linalg.norm(gaze)
        voice = pra.directivities.CardioidFamily(gaze, p=_OMNIDIRECTIONAL_SHARE)
        box = pra.ShoeBox(self._size, RATE, materials=self._walls, max_order=self._order)
        box.add_source(self._in_room(mouth), directivity=voice)
        box.add_microphone_array(self._in_room(self.array.microphones).T)
        box.compute_rir()
        length = max(len(each) for (each,) in box.rir)
        padded = [np.pad(each, (0, length - len(each))) for (each,) in box.rir]
        return np.stack(padded, axis=1, dtype=np.float32)

    def _in_room(self, points: Real) -> Real:
        return self._origin + self._turn.apply(points)


def at_microphones(dry: Real, response: Real) -> Real:
    """What the array hears (sample, microphone), with unit power while `dry` lasts: the speech
    power of equation 21."""
    wet = oaconvolve(dry[:, None], response, axes=0)
    return wet / rms(wet[: len(dry)])


def rms(audio: Real) -> float:
    return float(np.sqrt(np.mean(np.square(audio)))) + 1e-12
