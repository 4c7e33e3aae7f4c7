"""A planar laser scanner, in the terms of sensor_msgs/LaserScan and REP 117."""

from dataclasses import dataclass, field
from functools import cached_property
from math import pi, tau

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_sim.world.shapes import NOTHING, Pose, cast, disc

# What a low scanner sees of the rider, for `Scanner.chair_parts`.
FEET = np.concatenate([disc(0.6, side, 0.05) for side in (0.1, -0.1)])


@dataclass(frozen=True, eq=False)
class Scan:
    """`ranges` is float32: +inf for no return, -inf for too close, and NaN for a failed reading."""

    stamp: float
    angle_min: float
    angle_max: float
    angle_increment: float
    range_min: float
    range_max: float
    ranges: Real


@dataclass(frozen=True, eq=False)
class Scanner:
    """`mount` and `chair_parts` are in base_link. `noise` is each range's standard deviation in
    metres, and `dropout` the share of the readings that fail. A whole scan is taken at once."""

    mount: Pose = field(default_factory=Pose)
    rays: int = 360
    field_of_view: float = tau
    period_s: float = 0.1
    range_min: float = 0.05
    range_max: float = 8.0
    noise: float = 0.01
    dropout: float = 0.01
    chair_parts: Real = field(default_factory=NOTHING.copy)

    def scan(self, segments: Real, now: float, random: np.random.Generator) -> Scan:
        """`segments` are in base_link."""
        seen = self.mount.to_local(np.concatenate([segments, self.chair_parts]))
        ranges = cast(self._directions, seen) + random.normal(0, self.noise, self.rays)
        ranges[ranges > self.range_max] = np.inf
        ranges[ranges < self.range_min] = -np.inf
        ranges[random.random(self.rays) < self.dropout] = np.nan
        first, second, last = self._angles[[0, 1, -1]].tolist()
        limits = self.range_min, self.range_max
        return Scan(now, first, last, second - first, *limits, ranges.astype(np.float32))

    @cached_property
    def _angles(self) -> Real:
        half = self.field_of_view / 2
        return np.linspace(-half, half, self.rays, endpoint=half < pi)

    @cached_property
    def _directions(self) -> Real:
        return np.stack([np.cos(self._angles), np.sin(self._angles)], axis=1)
