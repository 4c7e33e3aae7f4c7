"""One goal that was sent to Nav2, followed through its action's status."""

from collections.abc import Mapping
from math import inf

from wheel_controller.state import Halt

_ACCEPTED, _EXECUTING, _SUCCEEDED = 1, 2, 4  # as in action_msgs/GoalStatus
_CANCEL_EVERY_S = 0.5
_LATEST_S = 30.0  # after a trip has ended, in which a goal that appears may still be its own


class Trip:
    """A goal that is sent on a topic has no id, so ours is the first that Nav2 lists afterwards.

    `goals` has the status of each goal by its id, oldest first.
    """

    def __init__(self, goals: Mapping[bytes, int]) -> None:
        self._older = set(goals)
        self._id: bytes | None = None
        self._status: int | None = None
        self.ended_at, self._cancelled_at = inf, -inf

    @property
    def under_way(self) -> bool:
        return self._status in (_ACCEPTED, _EXECUTING)

    @property
    def result(self) -> Halt | None:
        if self._status is None or self.under_way:
            return None
        return Halt.ARRIVED if self._status == _SUCCEEDED else Halt.NAVIGATION_FAILED

    def see(self, goals: Mapping[bytes, int], now: float) -> None:
        if self._id is None and now < self.ended_at + _LATEST_S:
            self._id = next((each for each in goals if each not in self._older), None)
        if self._id is not None and not self.result:
            self._status = goals.get(self._id, 0)

    def cancel_is_due(self, now: float) -> bool:
        """A cancel may be lost, or overtake its goal. So it is repeated until the goal is over."""
        wanted = self.under_way or (self._cancelled_at == -inf and not self.result)
        if due := wanted and now >= max(self.ended_at, self._cancelled_at + _CANCEL_EVERY_S):
            self._cancelled_at = now
        return due
