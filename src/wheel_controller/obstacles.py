"""How fast the chair may follow a course, and still stop short of all that its sensors see."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from math import inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import Velocity
from wheel_controller.state import Clearance, Outline, Way
from wheel_controller.sweep import MARGIN, NO_POINTS, Course, Sweep, reach
from wheelchair_core.blocks import Complex

REACTION_S = 0.35  # a scan's period and delay, the motors' lag, and the rise of the braking
LIFE_S = 0.125  # for which one picture of the surroundings serves: a little over a scan's period
PIVOT_STANDOFF = 0.05  # m along the arc of the farthest corner

_LEAST_ROOM = 0.015  # m: with less than this ahead, a move is over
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


def stoppable(metres: float, braking: float, reaction_s: float = REACTION_S) -> float:
    """The highest speed from which the chair stops within that distance."""
    lost = braking * reaction_s
    return sqrt(lost**2 + 2 * braking * max(metres, 0.0)) - lost


class Allowance(NamedTuple):
    """What a course has in store: `room` is the progress that may be made, `passing` is the rate at
    which to go by what is close, and `point` is what sets them."""

    braking: float
    room: float = inf
    passing: float = inf
    point: complex | None = None

    def rate(self, gone: float) -> float:
        """In metres of progress a second, after so many metres. It is 0 once the room is used."""
        room = self.room - gone
        return min(stoppable(room, self.braking), self.passing) if room >= _LEAST_ROOM else 0.0


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What the sensors show, as seen from where the chair was when this was made.

    `watched` are the ways in which some sensor looks for obstacles. `scanned` is whether a scanner
    has the way ahead in view, and `blind` whether there is one that has not. `sight` is how far
    beyond the footrest the sensors reach. `drops` are the ways in which the floor is missing, and
    `floor_ahead` and `floor_behind` are how far the chair can go on floor that has been checked.
    """

    outline: Outline
    standoff: float
    points: Complex = field(default_factory=NO_POINTS.copy)
    watched: frozenset[Way] = frozenset()
    scanned: bool = False
    blind: bool = False
    sight: float = inf
    drops: frozenset[Way] = frozenset()
    floor_ahead: float = inf
    floor_behind: float = inf

    def room(self, way: Way) -> Room:
        if way in self.drops:
            return Room.DROP
        free, standoff = getattr(self.clearance, way), self.standoff
        if way in (Way.LEFT, Way.RIGHT):
            free, standoff = free * reach(self.outline), PIVOT_STANDOFF
        if free >= standoff + _WORTH_A_MOVE:
            return Room.AMPLE
        return Room.TO_CREEP if free >= 2 * _LEAST_ROOM else Room.NONE

    @cached_property
    def clearance(self) -> Clearance:
        if not len(self.points):
            return Clearance()
        met = (sweep.meets(self.points) for sweep in _each_way(self.outline))
        ahead, behind, left, right = (each.free if each else inf for each in met)
        return Clearance(ahead, behind, left / reach(self.outline), right / reach(self.outline))

    @cached_property
    def shown(self) -> tuple[float, ...]:
        """A few of the points, as x, y, x, y..., for a display."""
        some = self.points[:: len(self.points) // _SHOWN + 1]
        return tuple(some.astype(np.complex64).view(np.float32).tolist())

    def allowance(self, course: Course, rate: float, braking: float, standoff: float) -> Allowance:
        """For a chair that follows `course` at up to `rate`, and is to stop `standoff` short of the
        margin. It looks far enough ahead to hold for `LIFE_S`."""
        if not len(self.points):
            return Allowance(braking)
        horizon = rate * (REACTION_S + LIFE_S) + rate**2 / (2 * braking) + standoff
        sweep = Sweep(course, min(horizon, course.length) + _LEAST_ROOM, self.outline)
        matters = max((rate - _PASSING_SPEED) / _PASSING_GAIN, MARGIN)
        if not (met := sweep.meets(self.points, matters)):
            return Allowance(braking)
        passing = _PASSING_SPEED + _PASSING_GAIN * np.maximum(met.gaps, 0)
        slowing = np.maximum(met.along - rate * REACTION_S, 0)
        passable = sqrt((passing**2 + 2 * braking * slowing).min())
        return Allowance(braking, met.free - standoff, passable, met.point)


@cache
def _each_way(outline: Outline) -> list[Sweep]:
    """Forward, backward, and half a turn to the left and to the right."""
    straight = [(Velocity(sign, 0), _LOOKS_AHEAD) for sign in (1, -1)]
    pivots = [(Velocity(0, sign), pi * reach(outline)) for sign in (1, -1)]
    return [
        Sweep(Course.arc(velocity, outline), length, outline)
        for velocity, length in (*straight, *pivots)
    ]
