"""Cuts the velocity that a plan calls for down to what the surroundings allow."""

from typing import NamedTuple

from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import REACTION_S, Allowance, Surroundings, stoppable
from wheel_controller.plan import Plan
from wheel_controller.settings import UNSCANNED_SPEED, DriveSettings
from wheel_controller.state import Halt, Limit, Way
from wheel_controller.sweep import Course, fastest_part
from wheel_controller.wishes import Wish

_GENTLY = 0.5  # the share of the braking that is planned on; the rest is for surprises
_DROP_REACTION_S = REACTION_S - 0.1  # a drop needs no scan to go round


class Target(NamedTuple):
    """`halt` is set where the move cannot go on. `point` is the obstacle behind `limit`."""

    velocity: Velocity = REST
    limit: Limit | None = None
    point: complex | None = None
    halt: Halt | None = None


class _Share(NamedTuple):
    """How much of the wished speed one limit leaves. A share of 0 ends the move."""

    share: float
    limit: Limit | None
    point: complex | None = None


class Governor:
    """Sweeping is what costs, so each course is swept once for each picture of the surroundings.
    Until the next picture, the way that the chair has gone is taken off the room that was found."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings, self._gone = surroundings, 0.0
        self._allowances: tuple[Allowance, Allowance] | None = None

    def advance(self, surroundings: Surroundings, moved: Velocity, seconds: float) -> None:
        self._gone += fastest_part(moved, surroundings.outline) * seconds
        if surroundings is not self._surroundings:
            self._surroundings, self._gone, self._allowances = surroundings, 0.0, None

    def change_course(self) -> None:
        self._allowances = None

    def target(self, wish: Wish, plan: Plan, present: Velocity, settings: DriveSettings) -> Target:
        shares = [_Share(1.0, plan.contact), *self._for_the_unseen(wish.velocity, settings)]
        if plan.contact is not Limit.PUSHING:
            shares += self._for_obstacles(wish, plan, present, settings)
        share, limit, point = min(shares, key=lambda each: each.share)
        if not share:  # a chair that merely waited would set off again when the way cleared
            return Target(REST, limit, point, Halt.DROP if limit is Limit.DROP else Halt.OBSTACLE)
        linear, angular = wish.velocity
        # In travel, the turn keeps pace with the real speed, so that the curve stays the same.
        turning = min(abs(present.linear / linear), 1.0) if plan.travel else share
        return Target(Velocity(linear * share, angular * turning), limit, point)

    def _for_the_unseen(self, velocity: Velocity, settings: DriveSettings) -> list[_Share]:
        """For a floor that is missing or unchecked, and for what is beyond the sensors' range."""
        (linear, angular), around = velocity, self._surroundings
        way = Way.FORWARD if linear > 0 else Way.BACKWARD
        if (way if linear else Way.LEFT if angular > 0 else Way.RIGHT) in around.drops:
            return [_Share(0.0, Limit.DROP)]
        shares = []
        if linear:
            floor = around.floor_ahead if linear > 0 else around.floor_behind
            on_floor = stoppable(floor, settings.braking, _DROP_REACTION_S)
            shares.append(_Share(on_floor / abs(linear), Limit.DROP))
        if linear > 0:
            in_sight = max(stoppable(around.sight, settings.braking), settings.min_speed)
            fastest = in_sight if around.scanned else min(in_sight, UNSCANNED_SPEED)
            shares.append(_Share(fastest / linear, Limit.BLIND))
        return shares

    def _for_obstacles(
        self, wish: Wish, plan: Plan, present: Velocity, settings: DriveSettings
    ) -> list[_Share]:
        """The chair takes time to change course, and would brake along the arc that it is on. So
        that arc must be free too."""
        around, braking = self._surroundings, settings.braking
        moving = fastest_part(present, around.outline)
        if not self._allowances:
            standoff = 0.0 if plan.contact else wish.standoff
            ahead = around.allowance(wish.course, wish.rate, _GENTLY * braking, standoff)
            on_arc = Allowance(braking)
            if present.angular or (present.linear and not wish.velocity.linear):
                on_arc = around.allowance(Course.arc(present, around.outline), moving, braking, 0.0)
            self._allowances = ahead, on_arc
        (ahead, on_arc), limit = self._allowances, plan.contact or Limit.OBSTACLE
        shares = [_Share(ahead.rate(self._gone) / wish.rate, limit, ahead.point)]
        if (rate := on_arc.rate(self._gone)) < moving:
            progress = abs(present.linear) * rate / moving if plan.travel else rate
            shares.append(_Share(progress / wish.rate, limit, on_arc.point))
        return shares
