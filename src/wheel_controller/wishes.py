"""The velocity and the course that a plan calls for now, before any obstacle is allowed for."""

from functools import partial
from math import inf, radians
from typing import NamedTuple

import numpy as np

from wheel_controller.lanes import Lane
from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import PIVOT_STANDOFF
from wheel_controller.plan import Plan
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Driver, Way
from wheel_controller.sweep import Course, fastest_part, reach


class Wish(NamedTuple):
    """`rate` is how fast `velocity` makes progress along `course`."""

    velocity: Velocity
    course: Course
    rate: float
    standoff: float


def wish_of(
    plan: Plan, asked: Velocity, lane: Lane | None, present: Velocity, settings: DriveSettings
) -> Wish | None:
    """`asked` is the velocity from outside, for a plan that the voice does not drive."""
    if plan.driver is not Driver.VOICE:
        return _outside(plan, asked, settings)
    if plan.travel:
        return _travel(plan, plan.travel, lane, abs(present.linear), settings)
    velocity = Velocity(0.0, (1 if plan.turn is Way.LEFT else -1) * plan.pivot_rate(settings))
    return _on_an_arc(velocity, plan.angle * reach(settings.outline), settings)


def _travel(
    plan: Plan, way: Way, lane: Lane | None, present_speed: float, settings: DriveSettings
) -> Wish:
    speed, curvature = plan.speed(settings), 0.0
    course = Course(way.sign, np.zeros_like, plan.metres)
    if plan.turn:
        curvature = plan.turn.sign / settings.steer_radius
        course = course._replace(
            headings=lambda along: (along * curvature).clip(-plan.angle, plan.angle)
        )
    elif lane:
        curvature = lane.curvature(present_speed)
        course = course._replace(headings=partial(lane.headings, speed=present_speed))
    return Wish(Velocity(way.sign * speed, curvature * speed), course, speed, settings.standoff)


def _outside(plan: Plan, asked: Velocity, settings: DriveSettings) -> Wish | None:
    """Both speeds are scaled alike, so that the chair stays on the source's curve."""
    slowed = plan.driver is Driver.NAVIGATION or plan.step_mode or plan.pace < settings.speed
    fastest = plan.pace if slowed else settings.top_speed
    if asked.linear < 0:
        fastest = min(fastest, settings.backward_speed)
    turning = min(plan.pivot_rate(settings), radians(settings.pivot_speed))
    excess = max(abs(asked.linear) / fastest, abs(asked.angular) / turning, 1.0)
    velocity = Velocity(asked.linear / excess, asked.angular / excess) if excess < inf else REST
    return None if velocity == REST else _on_an_arc(velocity, inf, settings)


def _on_an_arc(velocity: Velocity, length: float, settings: DriveSettings) -> Wish:
    course = Course.arc(velocity, settings.outline, length)
    return Wish(velocity, course, fastest_part(velocity, settings.outline), PIVOT_STANDOFF)
