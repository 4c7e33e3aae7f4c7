"""The velocity that a plan calls for now, cut down to what the surroundings allow."""

from functools import partial
from math import inf, radians
from typing import NamedTuple

import numpy as np

from wheel_controller.lanes import Lane
from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import (
    PIVOT_STANDOFF,
    REACTION_S,
    Course,
    Surroundings,
    fastest_part,
    reach,
    stoppable,
)
from wheel_controller.plan import Plan
from wheel_controller.settings import UNSCANNED_SPEED, DriveSettings
from wheel_controller.state import Driver, Halt, Limit, Way

_GENTLY = 0.5  # the share of the braking that is planned on; the rest is for surprises
_DROP_REACTION_S = REACTION_S - 0.1  # a drop needs no scan to go round


class Target(NamedTuple):
    """`halt` is set where the move cannot go on. `point` is the obstacle behind `limit`."""

    velocity: Velocity = REST
    limit: Limit | None = None
    point: complex | None = None
    halt: Halt | None = None


class _Wish(NamedTuple):
    """`rate` is how fast `velocity` makes progress along `course`."""

    velocity: Velocity
    course: Course
    rate: float
    standoff: float


def target(
    plan: Plan,
    asked: Velocity,
    lane: Lane | None,
    present: Velocity,
    surroundings: Surroundings,
    settings: DriveSettings,
) -> Target:
    """`asked` is the velocity from outside, for a plan that the voice does not drive."""
    if plan.driver is not Driver.VOICE:
        wish = _outside(plan, asked, surroundings, settings)
    elif plan.travel:
        wish = _travel(plan, plan.travel, lane, present, surroundings, settings)
    else:
        wish = _pivot(plan, surroundings, settings)
    if not wish:
        return Target()
    linear, angular = wish.velocity
    way = Way.FORWARD if linear > 0 else Way.BACKWARD
    if (way if linear else Way.LEFT if angular > 0 else Way.RIGHT) in surroundings.drops:
        return Target(limit=Limit.DROP, halt=Halt.DROP)

    shares: list[tuple[float, Limit | None, complex | None]] = [(1.0, plan.contact, None)]
    if linear:
        floor = surroundings.floor_ahead if linear > 0 else surroundings.floor_behind
        on_floor = stoppable(floor, settings.braking, _DROP_REACTION_S)
        shares.append((on_floor / abs(linear), Limit.DROP, None))
    if linear > 0:  # something may stand just beyond the sensors' range
        in_sight = max(stoppable(surroundings.sight, settings.braking), settings.min_speed)
        fastest = in_sight if surroundings.scanned else min(in_sight, UNSCANNED_SPEED)
        shares.append((fastest / linear, Limit.BLIND, None))
    if plan.contact is not Limit.PUSHING:
        standoff = 0.0 if plan.contact else wish.standoff
        rate, point = surroundings.allowance(
            wish.course, wish.rate, _GENTLY * settings.braking, standoff
        )
        if not rate:
            return Target(limit=Limit.OBSTACLE, point=point, halt=Halt.OBSTACLE)
        shares.append((rate / wish.rate, plan.contact or Limit.OBSTACLE, point))
        if present.angular or (present.linear and not linear):
            # The chair takes time to change course, and would brake along the arc that it is on.
            moving = fastest_part(present, surroundings.outline)
            arc = Course.arc(present, surroundings.outline)
            rate, point = surroundings.allowance(arc, moving, settings.braking, 0.0)
            if rate < moving:
                progress = abs(present.linear) * rate / moving if plan.travel else rate
                shares.append((progress / wish.rate, plan.contact or Limit.OBSTACLE, point))
    share, limit, point = min(shares, key=lambda each: each[0])
    if plan.travel:  # the turn keeps pace with the real speed, so that the curve stays the same
        angular *= min(abs(present.linear / linear), 1.0)
        return Target(Velocity(linear * share, angular), limit, point)
    return Target(Velocity(linear * share, angular * share), limit, point)


def _travel(
    plan: Plan,
    way: Way,
    lane: Lane | None,
    present: Velocity,
    surroundings: Surroundings,
    settings: DriveSettings,
) -> _Wish:
    speed, curvature = plan.speed(settings), 0.0
    course = Course(way.sign, np.zeros_like, plan.metres)
    if plan.turn:
        curvature = plan.turn.sign / settings.steer_radius
        course = course._replace(
            headings=lambda along: (along * curvature).clip(-plan.angle, plan.angle)
        )
    elif lane:
        curvature = lane.curvature(abs(present.linear))
        course = course._replace(headings=partial(lane.headings, speed=abs(present.linear)))
    return _Wish(
        Velocity(way.sign * speed, curvature * speed), course, speed, surroundings.standoff
    )


def _pivot(plan: Plan, surroundings: Surroundings, settings: DriveSettings) -> _Wish:
    outline = surroundings.outline
    velocity = Velocity(0.0, (1 if plan.turn is Way.LEFT else -1) * plan.pivot_rate(settings))
    course = Course.arc(velocity, outline, plan.angle * reach(outline))
    return _Wish(velocity, course, fastest_part(velocity, outline), PIVOT_STANDOFF)


def _outside(
    plan: Plan, asked: Velocity, surroundings: Surroundings, settings: DriveSettings
) -> _Wish | None:
    """Both speeds are scaled alike, so that the chair stays on the source's curve."""
    if asked == REST:
        return None
    slowed = plan.driver is Driver.NAVIGATION or plan.step_mode or plan.pace < settings.speed
    fastest = plan.pace if slowed else settings.top_speed
    if asked.linear < 0:
        fastest = min(fastest, settings.backward_speed)
    turning = min(plan.pivot_rate(settings), radians(settings.pivot_speed))
    excess = max(abs(asked.linear) / fastest, abs(asked.angular) / turning, 1.0)
    velocity = Velocity(asked.linear / excess, asked.angular / excess) if excess < inf else REST
    if velocity == REST:
        return None
    outline = surroundings.outline
    course = Course.arc(velocity, outline)
    return _Wish(velocity, course, fastest_part(velocity, outline), PIVOT_STANDOFF)
