"""The help with steering: which line the chair is following, if any."""

from math import inf, radians

from wheel_controller.lanes import Lane, find_lane
from wheel_controller.motion import Velocity
from wheel_controller.obstacles import Surroundings
from wheel_controller.plan import Plan
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Assist, Way

_RIDERS_METRES = 2.0  # after a turn, for which the walls do not steer
# How far from a corridor's line the chair may point and be brought back to it: when it sets off,
# and once the rider has steered.
_ASKEW, _ASKEW_WHEN_STEERED = radians(16), radians(8)
_LOOK_EVERY_S = 0.17  # every other scan of a scanner at 10 Hz
_AGREEING = radians(6)
_OFF_COURSE = radians(40)


class Steering:
    """The rider's word wins: a turn sets a new heading, and the walls have no say for a while."""

    def __init__(self) -> None:
        self.lane: Lane | None = None
        self._riders_metres, self._askew = 0.0, _ASKEW
        self._candidate: Lane | None = None
        self._surroundings: Surroundings | None = None
        self._since_look_s = inf

    @property
    def off_course(self) -> bool:
        return self.lane is not None and abs(self.lane.direction) > _OFF_COURSE

    def take_word(self, before: Plan, after: Plan) -> None:
        if before.move != after.move:
            self.lane = self._candidate = None
        if after.turn and after.travel:
            self._riders_metres, self._askew = _RIDERS_METRES, _ASKEW_WHEN_STEERED
        elif not before.travel:
            self._riders_metres, self._askew = 0.0, _ASKEW

    def finish_turn(self, radians_left: float) -> None:
        if self.lane:
            self.lane = self.lane.after(0.0, -radians_left)

    def advance(
        self,
        plan: Plan,
        settings: DriveSettings,
        surroundings: Surroundings,
        commanded: Velocity,
        measured: Velocity | None,
        seconds: float,
    ) -> None:
        fresh, self._surroundings = surroundings is not self._surroundings, surroundings
        self._since_look_s += seconds
        if not plan.travel or plan.contact:
            self.lane = None
            return
        moved = measured or commanded
        if not self.lane and measured and settings.hold_heading:
            self.lane = Lane(Assist.HEADING)
        if self.lane and plan.turn:
            slip = (moved.angular - commanded.angular) * seconds
            self.lane = Lane(Assist.HEADING, 0.0, self.lane.direction - slip)
        elif self.lane:
            self.lane = self.lane.after(abs(moved.linear) * seconds, moved.angular * seconds)
        if plan.turn:
            return
        self._riders_metres -= abs(moved.linear) * seconds
        guided = settings.assist and plan.travel is Way.FORWARD and self._riders_metres <= 0
        due = fresh and surroundings.scanned and self._since_look_s >= _LOOK_EVERY_S
        if guided and due and not plan.step_mode:
            self._since_look_s = 0.0
            self._look(surroundings)

    def _look(self, surroundings: Surroundings) -> None:
        """A lane counts once two looks in a row agree on it. A lost one leaves its heading."""
        last = self._candidate
        self._candidate = found = find_lane(surroundings.points, surroundings.outline, self._askew)
        if found and last and abs(found.direction - last.direction) < _AGREEING:
            self.lane, self._askew = found, _ASKEW
        elif not found and self.lane and self.lane.kind is not Assist.HEADING:
            self.lane = Lane(Assist.HEADING, 0.0, self.lane.direction)
