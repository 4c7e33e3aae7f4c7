"""Carries out the plan: it ramps the speeds, and ends each move when that is due."""

from collections import deque
from dataclasses import replace
from math import inf

from wheel_controller.governor import Governor, Target
from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import Surroundings
from wheel_controller.plan import NAVIGATION_PATIENCE_S, Plan, Ruling, Situation, interpret
from wheel_controller.ramp import Limits, Ramp
from wheel_controller.settings import DriveSettings
from wheel_controller.source import Source
from wheel_controller.state import Driver, Halt, Hold, Limit, Outcome, Way
from wheel_controller.steering import Steering
from wheel_controller.wishes import wish_of

_INSIST_S = 15.0  # in which a word that was blocked may be repeated to push
_RESUME_S = 60.0
_REMEMBERED = 256  # changes of move: more than there can be during one word


class Pilot:
    """`halt` is why the last move ended, and `halted_at` is the last time that anything but its own
    end stopped the chair, or would have."""

    def __init__(self, settings: DriveSettings, now: float) -> None:
        self._settings = settings
        self._linear = Ramp(*_limits(settings, 1.0))
        self._angular = Ramp(*_limits(settings, 1 / settings.track_width))
        self.plan = Plan(settings.speed)
        self._history = deque([(now, self.plan)], _REMEMBERED)
        self.surroundings = Surroundings(settings.outline, settings.standoff)
        self.other_source, self._navigation = Source(), Source()
        self.steering, self.target = Steering(), Target()
        self._governor, self._asked = Governor(self.surroundings), REST
        self.halt: Halt | None = None
        self.halt_hold: Hold | None = None
        self.halts, self.halted_at = 0, -inf
        self._refused: tuple[Way | None, float] = None, -inf
        self._resumable = 0.0, -inf

    @property
    def velocity(self) -> Velocity:
        return Velocity(self._linear.speed, self._angular.speed)

    @property
    def lasts_until_stop(self) -> bool:
        cruising = self.plan.travel is Way.FORWARD and self.plan.metres == inf
        return cruising and self.surroundings.scanned and self._settings.until_stop

    def plan_at(self, time: float) -> Plan:
        """Its move is as it was then. Its pace may not be."""
        if self._history[-1][0] <= time:
            return self.plan
        earlier = (plan for at, plan in reversed(self._history) if at <= time)
        return next(earlier, self._history[0][1])

    def configure(self, settings: DriveSettings) -> None:
        """For a chair that has been stopped. A rider who has slowed down keeps their pace."""
        slowed = self.plan.pace < self._settings.speed
        self._settings, self._resumable = settings, (0.0, -inf)
        self.set_pace(self.plan.pace if slowed else inf, self.plan.step_mode)
        for ramp, scale in ((self._linear, 1.0), (self._angular, 1 / settings.track_width)):
            ramp.speeding, ramp.braking = _limits(settings, scale)

    def set_pace(self, pace: float, step_mode: bool) -> None:
        """For a chair at rest."""
        slowest, usual = self._settings.min_speed, self._settings.speed
        self.plan = Plan(slowest if step_mode else min(max(pace, slowest), usual), step_mode)

    def rule(self, command: str, began_at: float, now: float) -> Ruling:
        """What the command would do. This changes nothing."""
        (refused, refused_at), (resumable, interrupted_at) = self._refused, self._resumable
        situation = Situation(
            self._settings,
            self.surroundings,
            now,
            self.plan,
            braking=not self.plan.driver and self.velocity != REST,
            refused=refused if refused_at <= began_at < refused_at + _INSIST_S else None,
            resumable=resumable if now - interrupted_at < _RESUME_S else 0.0,
        )
        return interpret(command, situation, self.plan_at(began_at))

    def follow(self, ruling: Ruling, now: float) -> None:
        before, after = self.plan, ruling.plan
        if before.driver and not after.driver:
            self.stop(Halt.OTHER_WORD, now)
        if ruling.outcome is Outcome.OBEYED and after.driver:
            self.halt = self.halt_hold = None
            self.steering.take_word(before, after)
        if ruling.outcome is Outcome.OBEYED and after.pace != before.pace:
            self._resumable = 0.0, -inf
        if ruling.blocked or after.move != before.move:
            pushes = after.contact is Limit.PUSHING
            self._refused = (after.travel or after.turn) if pushes else ruling.blocked, now
        if after.place != before.place:
            self._navigation = Source()
            self._navigation.take(REST, now)
        self._set(after, now)

    def navigate(self, velocity: Velocity, now: float) -> None:
        self._navigation.take(velocity, now)

    def stop(self, halt: Halt, now: float, hold: Hold | None = None) -> None:
        """End the move, if there is one, and void what was meant for it."""
        self.halted_at = now
        self.other_source.shut()
        self._refused = None, -inf
        if halt.asked_for:
            self._resumable = 0.0, -inf
        if halt.asked_for or self.plan.driver:
            self.finish(halt, now)
            self.halt_hold = hold

    def finish(self, halt: Halt, now: float) -> None:
        """The move has come to its own end, which voids no word."""
        plan = self.plan
        if not halt.asked_for:
            self.halts += 1
            if plan.travel is Way.FORWARD and plan.metres == inf:
                self._resumable = plan.pace, now
        self.halt, self.halt_hold = halt, None
        self._set(plan.ended(self._settings), now)

    def cut(self) -> None:
        """For when the wheels have stopped without us: a ramp down would start them again."""
        self._linear.cut()
        self._angular.cut()

    def advance(self, now: float, seconds: float, measured: Velocity | None) -> Velocity:
        asked = self._outside_velocity(now)
        self._count_down(now, seconds)
        plan, settings, present = self.plan, self._settings, self.velocity
        self.steering.advance(plan, settings, self.surroundings, present, measured, seconds)
        self._governor.advance(self.surroundings, measured or present, seconds)
        if asked != self._asked:
            self._asked = asked
            self._governor.change_course()
        if plan.driver:
            wish = wish_of(plan, asked, self.steering.lane, present, settings)
            self.target = self._governor.target(wish, plan, present, settings) if wish else Target()
            if halt := Halt.OFF_COURSE if self.steering.off_course else self.target.halt:
                self.stop(halt, now)
        wanted = self.target.velocity if self.plan.driver else REST
        metres = self._linear.advance(wanted.linear, seconds) * seconds
        angle = self._angular.advance(wanted.angular, seconds) * seconds
        if (plan := self.plan).driver is Driver.VOICE:
            metres *= plan.travel.sign if plan.travel else 0
            angle *= plan.turn.sign if plan.turn else 0
            self.plan = replace(plan, metres=plan.metres - metres, angle=plan.angle - angle)
        return self.velocity

    def _outside_velocity(self, now: float) -> Velocity:
        """Another source that leaves zero takes over from the voice, and from Nav2."""
        asked, driver = self.other_source.wanted(now), self.plan.driver
        if asked is None:
            self.stop(Halt.SOURCE_SILENT, now)
        elif asked != REST:
            if driver is not Driver.OTHER_SOURCE:
                self.halt = self.halt_hold = None
                self.halted_at, self._resumable = now, (0.0, -inf)
                self._set(replace(self.plan.ended(self._settings), driver=Driver.OTHER_SOURCE), now)
            return asked
        elif driver is Driver.OTHER_SOURCE:
            self.finish(Halt.OTHER_SOURCE, now)
        elif (
            driver is Driver.NAVIGATION and (asked := self._navigation.wanted(now) or REST) != REST
        ):
            self.plan = replace(self.plan, ends_at=now + NAVIGATION_PATIENCE_S)
            return asked
        return REST

    def _count_down(self, now: float, seconds: float) -> None:
        if self.lasts_until_stop:  # if the way ahead is lost from view, the time starts then
            self.plan = replace(self.plan, ends_at=now + self._settings.forward_s)
        plan = self.plan
        turned = plan.turn and _arriving(plan.angle, self._angular, seconds)
        if now >= plan.ends_at:
            self.finish(Halt.NAVIGATION_FAILED if plan.place else Halt.LAPSED, now)
        elif _arriving(plan.metres, self._linear, seconds) if plan.travel else turned:
            self.finish(Halt.ARRIVED, now)
        elif plan.turn and turned:
            self.steering.finish_turn(plan.turn.sign * plan.angle)
            self._set(replace(plan, turn=None), now)

    def _set(self, plan: Plan, now: float) -> None:
        if plan.move != self.plan.move:
            self._history.append((now, plan))
        self.plan = plan
        self._governor.change_course()


def _limits(settings: DriveSettings, scale: float) -> tuple[Limits, Limits]:
    return (
        Limits(settings.acceleration * scale, settings.jerk * scale),
        Limits(settings.braking * scale, settings.braking_jerk * scale),
    )


def _arriving(remaining: float, ramp: Ramp, seconds: float) -> bool:
    """Whether braking now ends nearer the move's goal than braking a step later would."""
    return remaining < inf and remaining <= ramp.stopping_distance() + abs(ramp.speed) * seconds / 2
