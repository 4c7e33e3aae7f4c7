"""The chair's outline, swept along a course in short steps to find what it would meet.

Points are complex numbers, x + iy, in metres in base_link. The method is that of the dynamic window
approach (Fox, Burgard and Thrun, 1997).
"""

from collections.abc import Callable
from math import hypot, inf
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import Velocity
from wheel_controller.state import Outline
from wheelchair_core.blocks import Complex, Real

NO_POINTS: Complex = np.empty(0, complex)
MARGIN = 0.025  # m that are kept free all round, for the sensors' noise

_STEP = 0.03  # m between the outlines that are swept
_SLACK = 0.002  # m by which what is already inside the margin may come closer


def reach(outline: Outline) -> float:
    return hypot(max(outline.front, outline.rear), outline.side)


def fastest_part(velocity: Velocity, outline: Outline) -> float:
    return abs(velocity.linear) + abs(velocity.angular) * reach(outline)


def gaps(points: Complex, outline: Outline) -> Real:
    """How far the outline could grow on every side before it met each point. Negative inside."""
    middle, half = (outline.front - outline.rear) / 2, (outline.front + outline.rear) / 2
    return np.maximum(np.abs(points.real - middle) - half, np.abs(points.imag) - outline.side)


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


class Encounter(NamedTuple):
    """`free` is the progress until the margin is broken. `gaps` has the gap to the nearest point
    after each step of `along`, and `point` is the one that matters most."""

    free: float
    along: Real
    gaps: Real
    point: complex


class Sweep:
    """The outline at each step of the first `length` metres of a course."""

    def __init__(self, course: Course, length: float, outline: Outline) -> None:
        self._outline, self._along = outline, np.arange(0, length + _STEP, _STEP)
        facing = np.exp(1j * course.headings(self._along))[:, None]
        self._axle = (facing.cumsum(axis=0) - (facing + facing[0]) / 2) * (course.travel * _STEP)
        self._turned_back = facing.conj()
        front, rear, side = outline
        rectangle = [complex(x, y) for x in (front, -rear) for y in (side, -side)]
        corners = self._axle + facing * rectangle
        low = complex(corners.real.min(), corners.imag.min())
        high = complex(corners.real.max(), corners.imag.max())
        self._middle, self._half = (high + low) / 2, (high - low) / 2

    def meets(self, points: Complex, matters: float = MARGIN) -> Encounter | None:
        """None if every point stays more than `matters` from the sweep's bounding box."""
        offsets, half = points - self._middle, self._half + 1.5 * matters * (1 + 1j)
        near = points[(np.abs(offsets.real) < half.real) & (np.abs(offsets.imag) < half.imag)]
        if not len(near):
            return None
        each = gaps((near - self._axle) * self._turned_back, self._outline)
        along, nearest = self._along, each.min(axis=1)
        # A chair that is already inside the margin may still go wherever it comes no closer.
        least = min(MARGIN, nearest[0] - _SLACK)
        if not (broken := int((nearest < least).argmax())):
            return Encounter(inf, along, nearest, complex(near[each[nearest.argmin()].argmin()]))
        share = (nearest[broken - 1] - least) / (nearest[broken - 1] - nearest[broken])
        free, point = along[broken - 1] + share * _STEP, near[each[broken].argmin()]
        return Encounter(float(free), along[:broken], nearest[:broken], complex(point))
