"""Everyday tasks, after the Wheelchair Skills Test (Kirby and others, Dalhousie University).

Each function builds one from a seed, which varies the start and the chair.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import pi, radians, remainder, tau
from random import Random

import numpy as np

from wheelchair_sim.world.chassis import Chair
from wheelchair_sim.world.scanner import Scanner
from wheelchair_sim.world.shapes import Outline, Point, Pose, box, crossings, disc
from wheelchair_sim.world.things import Door, Kind, Person, Plan, Thing, room, walls
from wheelchair_sim.world.world import World

_FRONT, _BACK, _ = Outline()
_WALL_M = 0.12  # the thickness of a wall that has a doorway in it


@dataclass(frozen=True)
class Goal:
    """The axle is to rest between the corners `low` and `high`, with the chair facing `heading`
    to within `tolerance` radians."""

    low: Point
    high: Point
    heading: float = 0.0
    tolerance: float = pi

    def holds(self, pose: Pose) -> bool:
        return (
            self.low[0] <= pose.x <= self.high[0]
            and self.low[1] <= pose.y <= self.high[1]
            and abs(remainder(pose.heading - self.heading, tau)) <= self.tolerance
        )


@dataclass(frozen=True)
class Task:
    """`waypoints` are a good line for the axle, and the last is in the goal. They are advice,
    whereas `gates` must be crossed, in order."""

    name: str
    seed: int
    plan: Plan
    start: Pose
    waypoints: tuple[Point, ...]
    goal: Goal
    gates: tuple[tuple[Point, Point], ...] = ()

    def world(self, now: float = 0.0, scanner: Scanner | None = None) -> World:
        return World(self.plan, self.start, Chair.random(self.seed), scanner, self.seed, now)

    def gates_passed(self, world: World) -> int:
        trail, step = np.array(world.trail), 0
        for count, gate in enumerate(self.gates):
            steps = crossings(trail[step:], np.array(gate))
            if not len(steps):
                return count
            step += int(steps[0])
        return len(self.gates)

    def done(self, world: World) -> bool:
        arrived = world.still and self.goal.holds(world.pose)
        return arrived and self.gates_passed(world) == len(self.gates)


def corridor(seed: int = 0, length: float = 60.0) -> Task:
    """It is 1.8 m wide, and the chair starts 8 degrees off its line."""
    plan = Plan((room(-1.5, -0.9, length + 4, 0.9),))
    start = Pose(heading=radians(Random(seed).choice((-8, 8))))
    goal = Goal((length, -0.9), (length + 4, 0.9))
    return Task("corridor", seed, plan, start, ((length + 0.5, 0.0),), goal)


def turns(seed: int = 0) -> Task:
    """A right angle to the left and one to the right, in a corridor 1.8 m wide."""
    right_side = (-1.2, -0.9), (3.9, -0.9), (3.9, 2.1), (8.0, 2.1)
    left_side = (8.0, 3.9), (2.1, 3.9), (2.1, 0.9), (-1.2, 0.9)
    plan = Plan((walls(*right_side, *left_side, right_side[0]),))
    waypoints = (3.0, 0.0), (3.0, 3.0), (6.0, 3.0)
    goal = Goal((5.5, 2.1), (8.0, 3.9))
    return Task("turns", seed, plan, _near(seed, 0, 0.1, 3), waypoints, goal)


def door(seed: int = 0, shut: bool = False) -> Task:
    """A doorway of 85 cm, 1.5 m from the footrest. The chair starts up to 25 cm off its middle
    and 10 degrees off square, and must pass right through. A `shut` door has to be pushed."""
    half, far = 0.425, _WALL_M
    jambs = (
        walls((0, side * 2.5), (0, side * half), (far, side * half), (far, side * 2.5))
        for side in (1, -1)
    )
    leaves = (Door((far, half), -pi / 2, 2 * half),) if shut else ()
    plan = Plan((room(-4, -2.5, 4, 2.5), *jambs), leaves)
    start = _near(seed, -1.5 - _FRONT, 0.25, 10)
    goal = Goal((far + _BACK, -2.5), (4.0, 2.5))
    return Task("door", seed, plan, start, ((-1.0, 0.0), (1.0, 0.0)), goal)


def lift(seed: int = 0) -> Task:
    """The chair has driven into the middle of a car 2 m square, and must face its door again."""
    car = walls((-1, 0.5), (-1, 1), (1, 1), (1, -1), (-1, -1), (-1, -0.5))
    landing = walls((-1, 1), (-1, 2), (-3.5, 2), (-3.5, -2), (-1, -2), (-1, -1))
    goal = Goal((-1.0, -1.0), (1.0, 1.0), pi, radians(15))
    return Task("lift", seed, Plan((car, landing)), _near(seed, 0, 0.05, 3), ((0.0, 0.0),), goal)


def table(seed: int = 0, front: float = _FRONT) -> Task:
    """From 2 m away, bring the footrest within 15 cm of a table, square to it within 15 degrees.
    The table is solid down to the floor, so the scanner sees its edge. `front` is the outline's."""
    plan = Plan((room(-4.5, -2.5, 2, 2.5), Thing(Kind.FURNITURE, box(0.4, 0, 0.8, 1.4))))
    goal = Goal((-front - 0.15, -0.35), (-front, 0.35), 0.0, radians(15))
    start = _near(seed, -2 - front, 0.25, 10)
    return Task("table", seed, plan, start, ((-front - 0.08, 0.0),), goal)


def slalom(seed: int = 0) -> Task:
    """Three cones 3 m apart, to be passed on the left, the right and the left. Somebody walks
    across the far end of the hall."""
    places = (3.0, 1), (6.0, -1), (9.0, 1)
    cones = (Thing(Kind.FURNITURE, disc(x, 0, 0.12)) for x, _ in places)
    plan = Plan((room(-1.5, -2.5, 14, 2.5), *cones), people=(Person((13.4, -2), (13.4, 2), 0.6),))
    waypoints = (*((x, 0.85 * side) for x, side in places), (11.5, 0.0))
    gates = tuple(((x, 0.0), (x, 2.5 * side)) for x, side in places)
    goal = Goal((10.5, -2.5), (13.0, 2.5))
    return Task("slalom", seed, plan, _near(seed, 0, 0.1, 3), waypoints, goal, gates)


def _near(seed: int, x: float, metres: float, degrees: float) -> Pose:
    """A start that is up to so far off the x axis."""
    draw = Random(f"start {seed}").uniform
    return Pose(x, draw(-metres, metres), radians(draw(-degrees, degrees)))


TASKS: dict[str, Callable[[int], Task]] = {
    task.__name__: task for task in (corridor, turns, door, lift, table, slalom)
}
