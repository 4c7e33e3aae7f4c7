"""What the display knows of the chair, and since when. Times are seconds on a steady clock."""

from collections import deque
from collections.abc import Sequence
from math import dist, inf
from typing import NamedTuple

from wheel_controller.state import Activity, DriveState, Hold, Limit, Verdict
from wheelchair_core.blocks import Localization, Talker
from wheelchair_core.geometry import MicArray
from wheelchair_core.ros.names import NODES
from wheelchair_display.health import Health

STREAM_LASTS_S = 1.0  # the drive's state and the localisation come four times a second or more
ROLLING = 0.02  # m/s, of either wheel

_LIMIT_LINGERS_S = 0.7
_PATH_STEP_M = 0.05
_PATH_POINTS = 400
_REMEMBERED = 20  # things heard

Pose = tuple[float, float, float]  # x, y and heading


class Heard(NamedTuple):
    """`before` is the state in which the word found the chair. `at` is minus infinity for a word
    that was said before the display started."""

    at: float
    verdict: Verdict
    before: DriveState


class Board:
    """`last_state` may be stale, whereas `drive()` never is."""

    def __init__(self, array: MicArray, now: float, nodes: Sequence[str] = NODES) -> None:
        self.array, self.health = array, Health(nodes, now)
        self.last_state: DriveState | None = None
        self.heard: deque[Heard] = deque(maxlen=_REMEMBERED)
        self.heard_count = 0
        self.path: deque[tuple[float, float]] = deque(maxlen=_PATH_POINTS)
        self.pose: Pose = (0.0, 0.0, 0.0)
        self.has_battery = False
        self.rider_spoke_at = self.driven_at = -inf
        self.rider_position: list[float] | None = None
        self._where: Localization | None = None
        self._limit: Limit | None = None
        self._located_at = self._state_at = self._limited_at = -inf

    @property
    def finished(self) -> bool:
        """Whether the drive's last word was that it had stopped the chair and was leaving."""
        state = self.last_state
        return state is not None and Hold.EXIT in state.holds and not any(state.velocity)

    def drive(self, now: float) -> DriveState | None:
        return self.last_state if now - self._state_at < STREAM_LASTS_S else None

    def where(self, now: float) -> Localization | None:
        return self._where if now - self._located_at < STREAM_LASTS_S else None

    def limit(self, now: float) -> Limit | None:
        """What has just limited this move. A limit can come and go with each scan, and a sentence
        that did the same could be neither read nor spoken."""
        return self._limit if now < self._limited_at + _LIMIT_LINGERS_S else None

    def follow(self, state: DriveState, now: float) -> bool:
        """Returns whether it is news, which a page should show at once."""
        before, self.last_state, self._state_at = self.last_state, state, now
        seen = before.verdicts if before else ()
        for verdict in state.verdicts:
            if verdict not in seen:
                self.heard.append(Heard(now if before else -inf, verdict, before or DriveState()))
                self.heard_count += bool(before)
        if state.limit or state.activity is not Activity.MOVING:
            self._limit, self._limited_at = state.limit, now
        self.has_battery |= state.battery_percent is not None
        if state.activity in (Activity.MOVING, Activity.BRAKING) or any(state.velocity):
            self.driven_at = now
        return not before or _gist(before) != _gist(state)

    def heard_since(self, count: int) -> list[Heard]:
        """What has been heard since `heard_count` had that value."""
        return list(self.heard)[count - self.heard_count :] if count < self.heard_count else []

    def locate(self, where: Localization, now: float) -> None:
        self._where, self._located_at = where, now
        if where.voice.talker is Talker.RIDER:
            self.rider_position, self.rider_spoke_at = where.position[:2].tolist(), now

    def reckon(self, pose: Pose) -> None:
        if pose == (0, 0, 0) != self.pose:
            self.path.clear()  # the drive has started again, and counts from here
        self.pose = pose
        if not self.path or dist(pose[:2], self.path[-1]) >= _PATH_STEP_M:
            self.path.append((round(pose[0], 2), round(pose[1], 2)))


def rolling(state: DriveState) -> bool:
    return max(map(abs, state.wheels)) >= ROLLING


def _gist(state: DriveState) -> object:
    return state.activity, state.holds, state.awake, state.verdicts[-1:]
