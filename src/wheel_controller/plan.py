"""What each command means: a pure function from the present plan to the next.

Whether a command may do anything is for the guard to say, and the pilot carries the plan out.
"""

from dataclasses import dataclass, replace
from math import inf, pi, radians
from typing import NamedTuple

from wheel_controller.obstacles import Room, Surroundings
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Driver, Limit, Outcome, Reason, Way
from wheelchair_core.commands import ACTION, PLACE

NAVIGATION_PATIENCE_S = 10.0  # for which Nav2 may leave the chair standing
_MOST_STEERING, _MOST_PIVOT = pi / 2, pi  # where repeated turns stop adding up
_TURNS = {"left": Way.LEFT, "right": Way.RIGHT, "nudge_left": Way.LEFT, "nudge_right": Way.RIGHT}


@dataclass(frozen=True)
class Plan:
    """`metres` and `angle` are what is left of the travel and of the turn.

    `contact` is set for a step that closes up to an obstacle, or pushes it.
    """

    pace: float
    step_mode: bool = False
    driver: Driver | None = None
    travel: Way | None = None
    metres: float = inf
    turn: Way | None = None
    angle: float = 0.0
    ends_at: float = inf
    contact: Limit | None = None
    place: str = ""

    @property
    def move(self) -> tuple[Driver | None, Way | None, Way | None]:
        return self.driver, self.travel, self.turn

    def ended(self, settings: DriveSettings) -> "Plan":
        """No move starts faster than `speed`."""
        return Plan(min(self.pace, settings.speed), self.step_mode)

    def speed(self, settings: DriveSettings) -> float:
        """Of the present travel, or else of the next "forward"."""
        if self.contact:
            return settings.min_speed
        return min(self.pace, settings.backward_speed) if self.travel is Way.BACKWARD else self.pace

    def pivot_rate(self, settings: DriveSettings) -> float:
        """In rad/s. It falls with the rider's pace, and no wheel outruns the fitter's limit."""
        share = min(max(self.speed(settings) / settings.speed, 1 / 3), 1.0)
        fastest = 2 * settings.top_speed / settings.track_width
        return min(share * radians(settings.pivot_speed), fastest)


@dataclass(frozen=True)
class Situation:
    """`refused` is the way that was last found blocked, which asking again will push. `resumable`
    is the pace of a ride that ended without the rider's asking, or 0."""

    settings: DriveSettings
    surroundings: Surroundings
    now: float
    plan: Plan
    braking: bool
    refused: Way | None
    resumable: float


class Ruling(NamedTuple):
    """`blocked` is the way for which a command was refused as blocked."""

    outcome: Outcome
    reason: Reason | None
    plan: Plan
    blocked: Way | None = None


def interpret(command: str, situation: Situation, before: Plan) -> Ruling:
    """`before` is the plan as it was when the word began, and settles what the word meant.

    If the move has changed since, the word is obeyed only where it asks for the same thing now.
    """
    if before.move == situation.plan.move or command.startswith(ACTION):
        return _interpret(command, situation)
    present = _interpret(command, replace(situation, braking=False))
    if command in _PACE_WORDS or present.outcome is Outcome.ONLY_STOPPED:
        return present
    meant = _interpret(command, replace(situation, plan=before, braking=False))
    if meant.outcome is Outcome.OBEYED and meant.plan.move == present.plan.move:
        return present
    return _refuse(situation, Reason.MOVE_ENDED)


def _interpret(command: str, situation: Situation) -> Ruling:
    plan = situation.plan
    if command in _PACE_WORDS:
        return _change_pace(command, situation)
    if command.startswith(ACTION):
        return _obey(plan)
    if plan.driver not in (None, Driver.VOICE):
        return _only_stop(situation, Reason.CONTRADICTS)
    if situation.braking:
        return _refuse(situation, Reason.BRAKING)
    if command in (Way.FORWARD, Way.BACKWARD):
        return _travel(Way(command), situation)
    if command in _TURNS:
        return _turn(command, situation)
    if command == "resume":
        return _resume(situation)
    place = command.removeprefix(PLACE) if command.startswith(PLACE) else None
    if command != "turn_around" and place not in situation.settings.poses:
        return _only_stop(situation, Reason.UNKNOWN)
    if plan.driver:
        return _only_stop(situation, Reason.CONTRADICTS)
    if place:
        ends_at = situation.now + NAVIGATION_PATIENCE_S
        return _obey(replace(plan, driver=Driver.NAVIGATION, place=place, ends_at=ends_at))
    clearance = situation.surroundings.clearance
    way = Way.RIGHT if clearance.right > clearance.left else Way.LEFT
    return _set_off(way, replace(plan, turn=way, angle=pi), situation)


def _travel(way: Way, situation: Situation) -> Ruling:
    plan, settings = situation.plan, situation.settings
    if plan.travel not in (None, way):
        return _only_stop(situation, Reason.CONTRADICTS)
    if plan.travel and plan.contact:
        return _refuse(situation, Reason.AT_LIMIT)
    if plan.travel is Way.BACKWARD and not plan.step_mode:  # the rider cannot see behind
        straight = replace(plan, turn=None)
        return _obey(straight) if plan.turn else _refuse(situation, Reason.AT_LIMIT)
    metres = settings.step_distance if plan.step_mode else inf
    lasts_s = settings.forward_s if way is Way.FORWARD else settings.backward_s
    ends_at = plan.ends_at if plan.travel is Way.BACKWARD else situation.now + lasts_s
    new = replace(plan, travel=way, metres=metres, turn=None, ends_at=ends_at, contact=None)
    return _obey(new) if plan.travel else _set_off(way, new, situation)


def _turn(command: str, situation: Situation) -> Ruling:
    plan, settings, way = situation.plan, situation.settings, _TURNS[command]
    degrees = settings.steer_angle if plan.travel else settings.pivot_angle
    if plan.step_mode:
        degrees = settings.step_angle
    if command != way:
        degrees = min(degrees, settings.nudge_angle)
    if plan.turn not in (None, way) and not plan.travel:
        return _only_stop(situation, Reason.CONTRADICTS)
    if plan.contact:
        return _refuse(situation, Reason.AT_LIMIT)
    most = _MOST_STEERING if plan.travel else _MOST_PIVOT
    new = replace(
        plan, turn=way, angle=min(radians(degrees) + (plan.angle if plan.turn else 0), most)
    )
    if plan.turn not in (None, way):
        new = replace(plan, turn=None)
    if plan.travel is Way.FORWARD:
        new = replace(new, ends_at=situation.now + settings.forward_s)
    return _obey(new) if plan.travel else _set_off(way, new, situation)


def _resume(situation: Situation) -> Ruling:
    if not situation.resumable or situation.plan.step_mode:
        return _only_stop(situation, Reason.NOTHING_TO_RESUME)
    ruling = _travel(Way.FORWARD, situation)
    if ruling.outcome is not Outcome.OBEYED or ruling.plan.contact:
        return ruling
    return _obey(replace(ruling.plan, pace=situation.resumable))


def _set_off(way: Way, plan: Plan, situation: Situation) -> Ruling:
    """Start a travel or a pivot. Close to an obstacle, it is cut down to one slow step."""
    settings, room = situation.settings, situation.surroundings.room(way)
    insists = situation.refused is way
    if insists and way is Way.FORWARD and situation.surroundings.blind:
        room = Room.NONE  # what is being pushed may lie inside the outline, where nothing counts
    if room is Room.DROP:
        return _only_stop(situation, Reason.DROP)
    if room is Room.NONE and not (insists and settings.push):
        return _only_stop(situation, Reason.BLOCKED)._replace(blocked=way)
    if room is not Room.AMPLE:
        contact = Limit.PUSHING if room is Room.NONE else Limit.CREEPING
        angle = min(plan.angle, radians(settings.step_angle))
        plan = replace(plan, contact=contact, metres=settings.step_distance, angle=angle)
    if not plan.travel:
        lasts_s = 2 * (1 + plan.angle / plan.pivot_rate(settings))
        plan = replace(plan, ends_at=situation.now + lasts_s)
    return _obey(replace(plan, driver=Driver.VOICE))


_PACE_WORDS = ("faster", "slower", "step_mode", "travel_mode")


def _change_pace(command: str, situation: Situation) -> Ruling:
    plan, settings = situation.plan, situation.settings
    slowest = plan.speed(settings) <= settings.min_speed
    if command == "step_mode" or (command == "slower" and slowest):
        new = plan if plan.step_mode else Plan(settings.min_speed, step_mode=True)
    elif plan.step_mode:
        pace = settings.speed if command == "travel_mode" else settings.min_speed
        new = replace(plan, step_mode=False, pace=plan.pace if plan.driver else pace)
    elif command == "slower":
        pace = round(plan.speed(settings) - settings.speed_change, 6)
        new = replace(plan, pace=max(pace, settings.min_speed))
    elif command == "faster":
        cruising = (plan.travel is Way.FORWARD and not plan.contact) or plan.place
        highest = settings.top_speed if cruising else settings.speed
        new = replace(plan, pace=min(round(plan.pace + settings.speed_change, 6), highest))
    else:
        new = plan
    return _refuse(situation, Reason.AT_LIMIT) if new == plan else _obey(new)


def _obey(plan: Plan) -> Ruling:
    return Ruling(Outcome.OBEYED, None, plan)


def _refuse(situation: Situation, reason: Reason) -> Ruling:
    return Ruling(Outcome.REFUSED, reason, situation.plan)


def _only_stop(situation: Situation, reason: Reason) -> Ruling:
    if not situation.plan.driver:
        return _refuse(situation, reason)
    return Ruling(Outcome.ONLY_STOPPED, reason, situation.plan.ended(situation.settings))
