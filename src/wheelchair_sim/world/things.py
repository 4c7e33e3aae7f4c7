"""What stands in a world, and who walks in it."""

from dataclasses import dataclass
from enum import StrEnum
from math import pi

from wheelchair_core.blocks import Real
from wheelchair_sim.world.shapes import Point, Pose, line

PERSON_RADIUS = 0.2  # m


class Kind(StrEnum):
    WALL = "wall"
    FURNITURE = "furniture"
    GLASS = "glass"  # as solid as a wall, and invisible to the scanner
    DOOR = "door"
    PERSON = "person"


@dataclass(frozen=True, eq=False)
class Thing:
    """Something that never moves."""

    kind: Kind
    segments: Real


@dataclass(frozen=True)
class Door:
    """A leaf that gives way when the chair pushes it, and stays where it is left. Shut, it points
    from `hinge` along `heading`. It opens by up to `swing` radians, anticlockwise if positive."""

    hinge: Point
    heading: float
    width: float = 0.85
    swing: float = pi / 2

    def leaf(self, opened: float) -> Real:
        """`opened` is from 0, shut, to 1."""
        pose = Pose(*self.hinge, self.heading + opened * self.swing)
        return pose.to_world(line((0, 0), (self.width, 0)))


@dataclass(frozen=True)
class Person:
    """Walks to and fro between two places, at `speed` m/s.

    A person does not step within `berth` metres of the chair, nor of where it will be within
    `foresight_s`: they wait, and then turn back. They never dodge, so one who is already in the
    chair's way stays there. With both at 0 they step out at the last moment.
    """

    start: Point
    end: Point
    speed: float = 1.0
    berth: float = 0.3
    foresight_s: float = 1.5


@dataclass(frozen=True)
class Plan:
    things: tuple[Thing, ...]
    doors: tuple[Door, ...] = ()
    people: tuple[Person, ...] = ()


def walls(*corners: Point) -> Thing:
    return Thing(Kind.WALL, line(*corners))


def room(left: float, bottom: float, right: float, top: float) -> Thing:
    return walls((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
