"""Where the microphones and the rider are, and how sound reaches the one from the other.

Metres in base_link: x forward, y left, z up from the floor.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from wheelchair_core.blocks import Complex, Real
from wheelchair_core.errors import UserError
from wheelchair_core.settings import reject_unknown
from wheelchair_core.yaml_file import read_mapping

SOUND_SPEED = 343.0  # m/s

_PRESETS = Path(__file__).with_name("arrays")
_REACH_M = 2.5  # anything further from base_link was typed in other units
_HIGHEST_M = 1.8  # of a microphone on a chair, or of a seated mouth
_LARGEST_AREA_M = 0.6  # a wider area would take in an attendant
_LARGEST_GAIN_DB = 20
_LARGEST_DOUBT = 0.2
# RMS path difference. The paper's boards have 5 mm, and 0.6 mm when they are turned end-on.
_LEAST_DIFFERENCE_M = 0.002


class Paths(NamedTuple):
    """How far ahead, and how strong, some waves reach each microphone: (..., microphone)."""

    leads_m: Real
    gains: Real

    def steering(self, hertz: Real) -> Complex:
        """Steering vectors (frequency, ..., microphone). Gains and delays are relative to the mean
        over the microphones, so a beam moves without a jump in either."""
        leads_m = self.leads_m - self.leads_m.mean(axis=-1, keepdims=True)
        gains = self.gains / np.sqrt(np.mean(self.gains**2, axis=-1, keepdims=True))
        phases = np.multiply.outer(2 * np.pi / SOUND_SPEED * hertz, leads_m).astype(np.float32)
        return gains.astype(np.float32) * (np.cos(phases) + 1j * np.sin(phases))


@dataclass(frozen=True, eq=False)
class MicArray:
    """`microphones` is (microphone, xyz); the user utterance area is a box. `gains_db` is how much
    louder than the others each microphone is. `doubt` is the share by which errors in these figures
    may favour the area over the places outside it."""

    microphones: Real
    area_min: Real
    area_max: Real
    gains_db: Real
    doubt: float = 0.0

    @property
    def channels(self) -> int:
        return len(self.microphones)

    @property
    def mouth(self) -> Real:
        """The middle of the user utterance area."""
        return (self.area_min + self.area_max) / 2

    def ranges(self, points: Real) -> Real:
        """Distances (..., microphone) from points (..., xyz)."""
        return np.linalg.norm(points[..., None, :] - self.microphones, axis=-1)

    def path_differences(self, points: Real) -> Real:
        """The `ranges` less their mean: all that delays can show of a sound's place."""
        ranges = self.ranges(points)
        return ranges - ranges.mean(axis=-1, keepdims=True)

    @property
    def tells_rider_apart(self) -> bool:
        """Whether every place of someone who stands behind the chair sounds unlike every place in
        the rider's area."""
        back, middle = self.area_min[0], self.mouth[1]
        behind = box_grid([back - 0.95, middle - 0.4, 1.3], [back - 0.4, middle + 0.4, 1.8], 10)
        rider = self.path_differences(box_grid(self.area_min, self.area_max, 9))
        other = self.path_differences(behind)
        squares = (rider**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * rider @ other.T
        return bool(squares.min() / self.channels > _LEAST_DIFFERENCE_M**2)

    def outside_area(self, points: Real) -> Real:
        """How far each of the points (..., xyz) lies outside the user utterance area."""
        return np.linalg.norm(points - points.clip(self.area_min, self.area_max), axis=-1)

    def spherical_paths(self, points: Real) -> Paths:
        """Equation 1, for points (..., xyz). The distance gain is 1/R, where the paper fitted one
        to measurements."""
        ranges = self.ranges(points)
        return Paths(-ranges, 1 / ranges)

    def plane_paths(self, directions: Real) -> Paths:
        """Equation 2, for unit vectors (..., xyz)."""
        leads_m = directions @ self.microphones.T
        return Paths(leads_m, np.ones_like(leads_m))


def box_grid(low: ArrayLike, high: ArrayLike, counts: ArrayLike) -> Real:
    """Points (point, xyz) that fill a box, so many along each axis."""
    axes = (np.linspace(a, b, int(n)) for a, b, n in np.broadcast(low, high, counts))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)


def unit_vectors(angles: Real) -> Real:
    """Equation 2's c: (..., xyz) from (..., azimuth and elevation in radians)."""
    azimuth, elevation = angles[..., 0], angles[..., 1]
    level = np.cos(elevation)
    return np.stack([level * np.cos(azimuth), level * np.sin(azimuth), np.sin(elevation)], axis=-1)


def load_array(name: str) -> MicArray:
    """The preset of that name, or else the array file at that path."""
    presets = {path.stem: path for path in _PRESETS.glob("*.yaml")}
    path = presets.get(name, Path(name).expanduser())
    if not path.exists():
        raise UserError(f"array {name!r} is not {' or '.join(sorted(presets))}, nor a file")
    content = read_mapping(path)
    try:
        return _parse(content)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _parse(content: dict[Any, Any]) -> MicArray:
    reject_unknown(content, ("microphones", "gains_db", "user_area", "doubt"), "key")
    listed, area = content.get("microphones"), content.get("user_area")
    if not isinstance(listed, list) or not 4 <= len(listed) <= 16:
        raise UserError("microphones must list 4 to 16 positions, each as '- [x, y, z]'")
    if not isinstance(area, dict) or area.keys() != {"min", "max"}:
        raise UserError("user_area must be {min: [x, y, z], max: [x, y, z]}")
    microphones = np.array([_point(p, f"microphone {n}") for n, p in enumerate(listed)])
    low, high = _point(area["min"], "user_area min"), _point(area["max"], "user_area max")
    if not np.all((low < high) & (high - low <= _LARGEST_AREA_M)):
        raise UserError(f"user_area max must exceed min, by up to {_LARGEST_AREA_M} m on each axis")
    gains = content.get("gains_db", [0] * len(listed))
    if not _numbers(gains, len(listed)) or not np.all(np.abs(gains) <= _LARGEST_GAIN_DB):
        raise UserError(f"gains_db must list {len(listed)} numbers within ±{_LARGEST_GAIN_DB}")
    doubt = content.get("doubt", 0)
    if not _numbers([doubt], 1) or not 0 <= doubt <= _LARGEST_DOUBT:
        raise UserError(f"doubt must be a number from 0 to {_LARGEST_DOUBT}, not {doubt!r}")
    array = MicArray(microphones, low, high, np.array(gains, float), doubt)
    for one, other in np.argwhere(np.triu(array.ranges(microphones) < 0.002, 1)):
        raise UserError(f"microphones {one} and {other} are at the same place")
    for inside in np.flatnonzero(array.outside_area(microphones) < 0.02):
        raise UserError(f"microphone {inside} is inside user_area")
    return array


def _numbers(value: object, count: int) -> TypeGuard[list[float]]:
    return isinstance(value, list) and [type(v) in (int, float) for v in value] == [True] * count


def _point(value: object, name: str) -> Real:
    if not _numbers(value, 3):
        raise UserError(f"{name} must be three numbers [x, y, z], not {value!r}")
    if not all(abs(v) <= _REACH_M for v in value):
        raise UserError(f"{name} must be in metres, within {_REACH_M} m of base_link, not {value}")
    if value[2] > _HIGHEST_M:
        raise UserError(f"{name} must be at most {_HIGHEST_M} m above the floor, not {value[2]}")
    return np.array(value, float)
