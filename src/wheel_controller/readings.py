"""A range sensor's reading as points around the chair, after REP 117.

There, +Inf is no return, -Inf is too close to measure, and NaN is a failed reading.
"""

from functools import lru_cache
from math import cos, inf, isfinite, pi, radians, sin, tau
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wheel_controller.state import Hold, Outline, Way
from wheel_controller.sweep import NO_POINTS, gaps
from wheelchair_core.blocks import Complex, Index, Real

_FARTHEST = 4.0  # m from the sensor: nothing further can matter
_FINEST = radians(0.7)  # a scan that is finer keeps only the nearest return in each such angle
_BEARINGS = {Way.FORWARD: 0.0, Way.BACKWARD: pi, Way.LEFT: pi / 2, Way.RIGHT: -pi / 2}
_SECTOR = radians(15)  # to each side of a bearing: the beams that must work for it to be watched
_SPANNED = 0.8  # the share of that sector that a scan must span
_LEVEL = cos(radians(20))
_DOWNWARD = sin(radians(10))
_ON_THE_CHAIR = 0.5  # m outside the outline, beyond which a mount is a mistake
_ARC_POINTS = 15
_LEAST_LEAD = 0.15  # m by which the spot that a drop sensor watches must lead the wheels
_CENTRAL = 0.1  # m to each side, in which a drop forbids both pivots


class Mount(NamedTuple):
    """Where a sensor is in base_link, in metres and radians. A positive pitch looks down."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0

    def beams(self, angles: Real) -> Complex:
        """Unit vectors at these angles in the sensor's plane, as seen from above."""
        ahead, aside = np.cos(angles), np.sin(angles)
        forward = ahead * cos(self.pitch) + aside * (sin(self.pitch) * sin(self.roll))
        return (forward + 1j * cos(self.roll) * aside) * complex(cos(self.yaw), sin(self.yaw))


class Scan(Protocol):
    """The fields of sensor_msgs/LaserScan that are used."""

    @property
    def angle_min(self) -> float: ...
    @property
    def angle_max(self) -> float: ...
    @property
    def angle_increment(self) -> float: ...
    @property
    def range_min(self) -> float: ...
    @property
    def range_max(self) -> float: ...
    @property
    def ranges(self) -> ArrayLike: ...


class Range(NamedTuple):
    """The fields of sensor_msgs/Range that are used."""

    range: float
    min_range: float
    max_range: float
    field_of_view: float


class Reading(NamedTuple):
    """`watched` are the ways in which the sensor looks, and `sees_ahead` is set if it is a scanner
    that watches the way ahead. `sight` is how far beyond the footrest it could see. `floor` is how
    far the chair may go on what a drop sensor has checked, and in which way."""

    fault: Hold | None = None
    points: Complex = NO_POINTS
    watched: frozenset[Way] = frozenset()
    sees_ahead: bool = False
    sight: float | None = None
    drops: frozenset[Way] = frozenset()
    floor: tuple[Way, float] = (Way.FORWARD, inf)


INVALID, MISFRAMED = Reading(Hold.SENSOR_INVALID), Reading(Hold.SENSOR_MISFRAMED)


def read_scan(scan: Scan, mount: Mount | None, outline: Outline, view: float) -> Reading:
    """Only the beams within `view` radians, centred on the scanner's own x axis, are used.

    A return from inside the outline is the chair itself, or its rider.
    """
    if not (mount := _on_the_chair(mount, outline)):
        return MISFRAMED
    if not abs(cos(mount.pitch) * cos(mount.roll)) >= _LEVEL:
        return MISFRAMED
    ranges = np.asarray(scan.ranges, float)
    span = scan.angle_increment * (len(ranges) - 1)
    tolerance = max(2 * abs(scan.angle_increment), 0.05)
    consistent = abs(scan.angle_max - scan.angle_min - span) <= tolerance
    if not (consistent and 0 < abs(span) < 1.05 * tau and 0 <= scan.range_min < scan.range_max):
        return INVALID
    fan = _fan(scan.angle_min, scan.angle_increment, len(ranges), mount, view)
    ranges, origin, ahead = ranges[fan.used], complex(mount.x, mount.y), fan.sectors[Way.FORWARD]
    valid = (ranges > 0) | (ranges == -inf)  # many drivers give 0 for a failed reading
    if _half_of(~valid) or not _half_of(valid[ahead]):
        return INVALID

    close = valid & (ranges < scan.range_min)
    if np.count_nonzero(close):
        ranges[close] = np.maximum(_to_edge(origin, fan.beams[close], outline), scan.range_min)
    hit = valid & (ranges <= _FARTHEST) & (close | (ranges < scan.range_max))
    points = origin + np.where(hit, ranges, 0) * fan.beams
    seeing = valid & (~hit | close | (gaps(points, outline) >= 0))
    if not np.count_nonzero(seeing):
        return INVALID  # it is covered
    kept = hit & seeing
    if (group := int(_FINEST / abs(scan.angle_increment))) > 1:
        points = points[_nearest_in_groups(np.where(kept, ranges, inf), group)]
    else:
        points = points[kept]
    watched = frozenset(way for way in fan.spanned if _half_of(seeing[fan.sectors[way]]))
    sight = mount.x + scan.range_max - outline.front if len(ahead) else None
    return Reading(None, points, watched, Way.FORWARD in watched, sight)


def read_range(reading: Range, mount: Mount | None, outline: Outline) -> Reading:
    """The echo may come from anywhere across the field of view, so it becomes an arc."""
    if not (mount := _on_the_chair(mount, outline)) or not abs(cos(mount.pitch)) >= _LEVEL:
        return MISFRAMED
    if not _is_valid(reading):
        return INVALID
    within = cos(max(_SECTOR, reading.field_of_view / 2))
    watched = frozenset(way for way in Way if cos(mount.yaw - _BEARINGS[way]) > within)
    sight = mount.x + reading.max_range - outline.front if Way.FORWARD in watched else None
    if reading.range >= reading.max_range:
        return Reading(watched=watched, sight=sight)
    angles = np.linspace(-0.5, 0.5, _ARC_POINTS) * reading.field_of_view
    beams = mount._replace(roll=0.0).beams(angles)
    return Reading(None, _echo(reading, mount, beams, outline), watched, sight=sight)


def read_floor(reading: Range, mount: Mount | None, outline: Outline, depth: float) -> Reading:
    """For a sensor that looks down. Floor that is `depth` too low is a drop, and floor that is so
    much too high is an obstacle."""
    mount = _on_the_chair(mount, outline)
    if not mount or not (mount.z > 0 and sin(mount.pitch) >= _DOWNWARD):
        return MISFRAMED
    if not _is_valid(reading):
        return INVALID
    beam = mount.beams(np.zeros(1))
    spot = complex(mount.x, mount.y) + complex(beam[0]) * mount.z / sin(mount.pitch)
    way, edge = (Way.FORWARD, outline.front) if spot.real >= 0 else (Way.BACKWARD, outline.rear)
    floor = way, max(abs(spot.real) - edge, _LEAST_LEAD)
    below = reading.range * sin(mount.pitch) - mount.z
    if below > depth or reading.range >= reading.max_range:
        swings_left = spot.imag * way.sign  # a pivot to the left swings the tail to the right
        pivots = {Way.LEFT: swings_left > -_CENTRAL, Way.RIGHT: swings_left < _CENTRAL}
        return Reading(
            drops=frozenset({way, *(each for each in pivots if pivots[each])}), floor=floor
        )
    if below < -depth:
        heading = mount._replace(pitch=0.0).beams(np.zeros(1))
        level = reading._replace(range=max(reading.range, reading.min_range) * cos(mount.pitch))
        return Reading(
            None, _echo(level._replace(min_range=0.0), mount, heading, outline), floor=floor
        )
    return Reading(floor=floor)


class _Fan:
    """What stays the same from one scan to the next: which beams are `used`, their directions, and
    for each way, those of them that lie in its sector."""

    def __init__(self, first: float, step: float, count: int, mount: Mount, view: float) -> None:
        angles = first + step * np.arange(count)
        self.used = np.cos(angles) >= cos(view / 2)
        self.beams = mount.beams(angles[self.used])
        self.sectors = {
            way: np.flatnonzero(np.cos(np.angle(self.beams) - bearing) > cos(_SECTOR))
            for way, bearing in _BEARINGS.items()
        }
        least = _SPANNED * 2 * _SECTOR / abs(step) - 1
        self.spanned = [way for way in Way if len(self.sectors[way]) > max(least, 0)]


_fan = lru_cache(8)(_Fan)


def _half_of(beams: NDArray[np.bool_]) -> bool:
    return 2 * int(np.count_nonzero(beams)) >= len(beams)


def _nearest_in_groups(distances: Real, group: int) -> Index:
    """The index of the nearest in each group of neighbours, unless that is infinitely far."""
    groups = np.concatenate([distances, np.full(-len(distances) % group, inf)]).reshape(-1, group)
    nearest = groups.argmin(axis=1) + group * np.arange(len(groups))
    return nearest[distances[nearest] < inf]


def _is_valid(reading: Range) -> bool:
    limits = 0 <= reading.min_range <= reading.max_range and 0 <= reading.field_of_view < tau
    return limits and reading.max_range > 0 and (reading.range >= 0 or reading.range == -inf)


def _echo(reading: Range, mount: Mount, beams: Complex, outline: Outline) -> Complex:
    """Such a sensor does not see the chair, so an echo from inside the outline is at its edge."""
    origin = complex(mount.x, mount.y)
    distance = max(reading.range, reading.min_range)
    return origin + beams * np.maximum(_to_edge(origin, beams, outline), distance)


def _on_the_chair(mount: Mount | None, outline: Outline) -> Mount | None:
    if not mount or not all(map(isfinite, mount)):
        return None
    return mount if gaps(np.array(complex(mount.x, mount.y)), outline) <= _ON_THE_CHAIR else None


def _to_edge(origin: complex, beams: Complex, outline: Outline) -> Real:
    """How far along each beam the outline ends."""
    x = np.where(beams.real >= 0, outline.front - origin.real, outline.rear + origin.real)
    y = np.where(beams.imag >= 0, outline.side - origin.imag, outline.side + origin.imag)
    return np.minimum(x / (np.abs(beams.real) + 1e-9), y / (np.abs(beams.imag) + 1e-9))
