"""Rooms that nobody designed, for finding what a guard has overlooked."""

from math import pi
from random import Random

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_sim.world.chassis import Chair
from wheelchair_sim.world.scanner import Scanner
from wheelchair_sim.world.shapes import Point, Pose, box, disc, distances, line
from wheelchair_sim.world.things import PERSON_RADIUS, Kind, Person, Plan, Thing, room
from wheelchair_sim.world.world import World

_START_CLEAR_M = 0.3
_LEG_RADIUS = 0.025  # m


def random_world(seed: int, now: float = 0.0, scanner: Scanner | None = None) -> World:
    """A room of 5 to 12 m a side, with cupboards, pillars, tables on thin legs, a partition with
    a doorway, and up to three people. All of it can be seen by the scanner, and the chair starts
    at least 30 cm from any of it."""
    random, chair = Random(f"world {seed}"), Chair.random(seed)
    length, width = random.uniform(5, 12), random.uniform(5, 12)

    def place(margin: float) -> Point:
        return random.uniform(margin, length - margin), random.uniform(margin, width - margin)

    start = Pose(*place(chair.outline.reach + _START_CLEAR_M), random.uniform(-pi, pi))

    def clear(segments: Real) -> bool:
        return bool(chair.outline.gaps(start, segments).min() >= _START_CLEAR_M)

    pieces = [_furniture(random, place(0.3)) for _ in range(random.randint(3, 10))]
    things = [Thing(Kind.WALL, _partition(random, length, width))]
    things += [Thing(Kind.FURNITURE, piece) for piece in pieces]
    things = [room(0, 0, length, width), *(thing for thing in things if clear(thing.segments))]

    fixed = np.concatenate([thing.segments for thing in things])
    walks = [Person(place(0.5), place(0.5), random.uniform(0.4, 1.4)) for _ in range(12)]
    people = [
        person
        for person in walks
        if clear(disc(*person.start, PERSON_RADIUS))
        and distances(np.linspace(person.start, person.end, 60), fixed).min() > PERSON_RADIUS
    ]
    plan = Plan(tuple(things), people=tuple(people[: random.randint(0, 3)]))
    return World(plan, start, chair, scanner, seed, now)


def _furniture(random: Random, place: Point) -> Real:
    """Each piece is too narrow to enclose the chair, unless it stands on legs."""
    top = box(*place, random.uniform(0.4, 1.8), random.uniform(0.4, 0.9), random.uniform(0, pi))
    legs = np.concatenate([disc(x, y, _LEG_RADIUS) for x, y in top[:, 0]])
    return random.choice([top, legs, disc(*place, random.uniform(0.05, 0.4))])


def _partition(random: Random, length: float, width: float) -> Real:
    x, y = random.uniform(1.5, length - 1.5), random.uniform(0.3, width - 1.5)
    gap = random.uniform(0.7, 1.2)
    return np.concatenate([line((x, 0), (x, y)), line((x, y + gap), (x, width))])
