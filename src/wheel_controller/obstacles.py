"""How fast the chair may follow a course, and still stop short of all that its sensors see.

Points are complex numbers, x + iy, in metres in base_link. The chair's outline is swept along the
course in short steps, as in the dynamic window approach (Fox, Burgard and Thrun, 1997).
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from math import hypot, inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import Velocity
from wheel_controller.state import Clearance, Outline, Way
from wheelchair_core.blocks import Complex, Real

NO_POINTS: Complex = np.empty(0, complex)
MARGIN = 0.025  # m that are kept free all round, for the sensors' noise
REACTION_S = 0.35  # a scan's period and delay, the motors' lag, and the rise of the braking
PIVOT_STANDOFF = 0.05  # m along the arc of the farthest corner
LEAST_ROOM = 0.015  # m: with less than this ahead, a move is over

_STEP = 0.03  # m between the outlines that are swept
_SLACK = 0.002  # m by which what is already inside the margin may come closer
_PASSING_SPEED, _PASSING_GAIN = 0.3, 3.0  # m/s past anything, and m/s more for each metre of gap
_WORTH_A_MOVE = 0.05  # m beyond the standoff, with less than which a word only creeps
_LOOKS_AHEAD = 2.0  # m, for the clearance that is reported
_SHOWN = 120  # points


class Room(Enum):
    """What a word in some direction can do."""

    AMPLE = auto()
    TO_CREEP = auto()
    NONE = auto()
    DROP = auto()


class Course(NamedTuple):
    """A path, measured in metres of progress. `travel` is how far the axle goes forward for each of
    them, and `headings` gives the radians turned after each of an array of them."""

    travel: float
    headings: Callable[[Real], Real]
    length: float = inf

    @staticmethod
    def arc(velocity: Velocity, outline: Outline, length: float = inf) -> "Course":
        """Its progress is the most that any part of the chair may have moved."""
        rate = fastest_part(velocity, outline)
        return Course(
            velocity.linear / rate, lambda along: along * (velocity.angular / rate), length
        )


class Sweep(NamedTuple):
    """`free` is the progress until the margin is broken. `gaps` has the gap to the nearest point
    after each step of `along`, and `point` is the one that matters most."""

    free: float
    along: Real
    gaps: Real
    point: complex | None


class Allowance(NamedTuple):
    """`rate` is in metres of progress a second, and `point` is what limits it."""

    rate: float
    point: complex | None = None


def reach(outline: Outline) -> float:
    return hypot(max(outline.front, outline.rear), outline.side)


def fastest_part(velocity: Velocity, outline: Outline) -> float:
    return abs(velocity.linear) + abs(velocity.angular) * reach(outline)


def gaps(points: Complex, outline: Outline) -> Real:
    """How far the outline could grow on every side before it met each point. Negative inside."""
    middle, half = (outline.front - outline.rear) / 2, (outline.front + outline.rear) / 2
    return np.maximum(np.abs(points.real - middle) - half, np.abs(points.imag) - outline.side)


def stoppable(metres: float, braking: float, reaction_s: float = REACTION_S) -> float:
    """The highest speed from which the chair stops within that distance."""
    lost = braking * reaction_s
    return sqrt(lost**2 + 2 * braking * max(metres, 0.0)) - lost


class Surroundings:
    """What the sensors last showed. `points` follows the chair's motion since then.

    `drops` are the ways in which the floor is missing, and `floor_ahead` and `floor_behind` are how
    far the chair can go on floor that has been checked. `scanned` is whether a scanner has the way
    ahead in view, and `blind` whether there is one that has not. `sight` is how far beyond the
    footrest the sensors reach.
    """

    def __init__(
        self,
        outline: Outline,
        standoff: float,
        points: Complex = NO_POINTS,
        *,
        scanned: bool = False,
        blind: bool = False,
        sight: float = inf,
        drops: frozenset[Way] = frozenset(),
        floor_ahead: float = inf,
        floor_behind: float = inf,
    ) -> None:
        self.outline, self.standoff, self.points = outline, standoff, points
        self.scanned, self.blind, self.sight, self.drops = scanned, blind, sight, drops
        self.floor_ahead, self.floor_behind = floor_ahead, floor_behind

    def room(self, way: Way) -> Room:
        if way in self.drops:
            return Room.DROP
        free, standoff = getattr(self.clearance, way), self.standoff
        if way in (Way.LEFT, Way.RIGHT):
            free, standoff = free * reach(self.outline), PIVOT_STANDOFF
        if free >= standoff + _WORTH_A_MOVE:
            return Room.AMPLE
        return Room.TO_CREEP if free >= 2 * LEAST_ROOM else Room.NONE

    @cached_property
    def clearance(self) -> Clearance:
        if not len(self.points):
            return Clearance()
        radius = reach(self.outline)
        ahead, behind, left, right = (
            self._sweep(Course.arc(Velocity(*velocity), self.outline), length, MARGIN).free
            for velocity, length in (
                *(((1, 0), _LOOKS_AHEAD), ((-1, 0), _LOOKS_AHEAD)),
                *(((0, 1), pi * radius), ((0, -1), pi * radius)),
            )
        )
        return Clearance(ahead, behind, left / radius, right / radius)

    @cached_property
    def shown(self) -> tuple[float, ...]:
        """A few of the points, as x, y, x, y..., for a display."""
        some = self.points[:: len(self.points) // _SHOWN + 1]
        return tuple(some.astype(np.complex64).view(np.float32).tolist())

    def allowance(self, course: Course, rate: float, braking: float, standoff: float) -> Allowance:
        """The rate, up to `rate`, from which the chair can stop `standoff` short of the margin, and
        pass close things slowly. It is 0 where the course is used up."""
        if not len(self.points):
            return Allowance(rate)
        horizon = rate * REACTION_S + rate**2 / (2 * braking) + standoff + LEAST_ROOM
        matters = max((rate - _PASSING_SPEED) / _PASSING_GAIN, MARGIN)
        sweep = self._sweep(course, min(horizon, course.length + LEAST_ROOM), matters)
        if sweep.point is None:
            return Allowance(rate)
        if sweep.free - standoff < LEAST_ROOM:
            return Allowance(0.0, sweep.point)
        passing = _PASSING_SPEED + _PASSING_GAIN * np.maximum(sweep.gaps, 0)
        slowing = np.maximum(sweep.along - rate * REACTION_S, 0)
        passable = sqrt((passing**2 + 2 * braking * slowing).min())
        allowed = min(stoppable(sweep.free - standoff, braking), passable)
        return Allowance(allowed, sweep.point) if allowed < rate else Allowance(rate)

    def _sweep(self, course: Course, length: float, matters: float) -> Sweep:
        """Points that stay more than `matters` from the swept outline's bounds are left out."""
        along = np.arange(0, length + _STEP, _STEP)
        facing = np.exp(1j * course.headings(along))
        axle = (np.cumsum(facing) - (facing + facing[0]) / 2) * (course.travel * _STEP)
        front, rear, side = self.outline
        rectangle = np.array([front, front, -rear, -rear]) + np.array([1j, -1j, 1j, -1j]) * side
        corners = axle[:, None] + facing[:, None] * rectangle
        low, high = (
            (corners.real.min(), corners.imag.min()),
            (corners.real.max(), corners.imag.max()),
        )
        x, y, grown = self.points.real, self.points.imag, 1.5 * matters
        near = self.points[
            (x > low[0] - grown)
            & (x < high[0] + grown)
            & (y > low[1] - grown)
            & (y < high[1] + grown)
        ]
        if not len(near):
            return Sweep(inf, along, along, None)
        each = gaps((near - axle[:, None]) * facing.conj()[:, None], self.outline)
        nearest = each.min(axis=1)
        # A chair that is already inside the margin may still go wherever it comes no closer.
        least = min(MARGIN, nearest[0] - _SLACK)
        if not (broken := int((nearest < least).argmax())):
            return Sweep(inf, along, nearest, complex(near[each.min(axis=0).argmin()]))
        share = (nearest[broken - 1] - least) / (nearest[broken - 1] - nearest[broken])
        free = float(along[broken - 1] + share * _STEP)
        return Sweep(free, along[:broken], nearest[:broken], complex(near[each[broken].argmin()]))
