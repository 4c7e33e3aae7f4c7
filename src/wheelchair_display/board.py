"""What the display knows of the graph, and since when. Times are seconds on a steady clock."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from wheel_controller.motion import REST, Velocity
from wheelchair_core.blocks import Decision, Localization, Talker
from wheelchair_core.commands import STOP
from wheelchair_core.ros.names import CONTROLLER

STATUS_LASTS_S = 2.5  # every node reports once a second
STREAM_LASTS_S = 1.0  # odom and localization come ten times a second or more
ANSWER_S = 1.0  # a command and the drive's verdict on it come by different topics, in either order

_PATH_STEP_M = 0.05
_PATH_POINTS = 400
_REMEMBERED = 20  # things heard


class Pose(NamedTuple):
    x: float
    y: float
    heading: float


@dataclass(frozen=True)
class Status:
    """A node's last word on /diagnostics."""

    at: float
    healthy: bool
    text: str
    values: Mapping[str, str]


@dataclass
class Heard:
    """`refusal` is why the drive did not obey a command."""

    at: float
    decision: Decision
    refusal: str = ""


class Board:
    def __init__(self) -> None:
        self.statuses: dict[str, Status] = {}
        self.heard: deque[Heard] = deque(maxlen=_REMEMBERED)
        self.last_command: Heard | None = None  # which outlasts any amount of chatter
        self.path: deque[tuple[float, float]] = deque(maxlen=_PATH_POINTS)
        self.pose, self.velocity = Pose(0.0, 0.0, 0.0), REST
        self.rider_spoke_at = self.driven_at = -inf
        self.rider_position: list[float] | None = None
        self._where: Localization | None = None
        self._located_at = -inf
        self._reckoned_at: float | None = None

    def status(self, node: str, now: float) -> Status | None:
        """Nothing, if it is stale."""
        status = self.statuses.get(node)
        return status if status and now - status.at < STATUS_LASTS_S else None

    def drive(self, now: float) -> Status | None:
        """Where odometry is followed, its end shows a dead drive sooner."""
        halted = self._reckoned_at is not None and not self.reckons(now)
        return None if halted else self.status(CONTROLLER, now)

    def reckons(self, now: float) -> bool:
        return self._reckoned_at is not None and now - self._reckoned_at < STREAM_LASTS_S

    def where(self, now: float) -> Localization | None:
        return self._where if now - self._located_at < STREAM_LASTS_S else None

    def report(self, node: str, status: Status) -> None:
        if node == CONTROLLER and (last := self.statuses.get(node)) and last.values["doing"]:
            self.driven_at = status.at
        self.statuses[node] = status
        if node == CONTROLLER:
            self._judge(status.at)

    def hear(self, decisions: Iterable[Decision], now: float) -> None:
        for decision in decisions:
            self.heard.append(heard := Heard(now, decision))
            if decision.command:
                self.last_command = heard
        self._judge(now)

    def locate(self, where: Localization, now: float) -> None:
        self._where, self._located_at = where, now
        if where.voice.talker is Talker.RIDER:
            self.rider_position, self.rider_spoke_at = where.position[:2].tolist(), now

    def reckon(self, pose: Pose, velocity: Velocity, now: float) -> None:
        if self.path and pose == (0, 0, 0) != self.pose:
            self.path.clear()  # the drive has started again, and counts from here
        self.pose, self.velocity, self._reckoned_at = pose, velocity, now
        if not self.path or dist(pose[:2], self.path[-1]) >= _PATH_STEP_M:
            self.path.append((round(pose.x, 3), round(pose.y, 3)))

    def _judge(self, now: float) -> None:
        if not (heard := self.last_command) or now - heard.at > ANSWER_S:
            return
        command = heard.decision.command
        if not (drive := self.drive(now)):
            heard.refusal = "the drive is not answering"
            return
        quoted, reason = f'"{command}" ', drive.values["stopped_by"]
        refused = reason.removeprefix(quoted) if reason.startswith(quoted) else ""
        # The drive quotes a command that it refuses, but while held may take a second to. And a
        # hold that is reported after the command may have begun after it.
        certain = refused or (drive.at <= heard.at and command not in (STOP, "sleep"))
        heard.refusal = (drive.values["hold"] or refused) if certain else ""
