"""decisions, localization, odom and diagnostics -> the page and the tones; the page -> stop"""

import time
from functools import partial
from math import atan2, inf
from threading import Lock

from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from std_srvs.srv import Trigger
from wheelchair_voice.msg import Hearing, Localization

from wheel_controller.motion import Velocity
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray, load_array
from wheelchair_core.ros.messages import unpack_decisions, unpack_localization
from wheelchair_core.ros.names import PACKAGE
from wheelchair_core.ros.node import ERROR, OK, QUEUE, BaseNode
from wheelchair_display.board import Board, Pose, Status
from wheelchair_display.cues import Cues
from wheelchair_display.loudspeaker import Loudspeaker, has_loudspeaker
from wheelchair_display.server import PageServer
from wheelchair_display.settings import DISPLAY, DisplaySettings, address
from wheelchair_display.view import View, view

_LOOK_EVERY_S = 0.05
_REOPEN_S = 2.0


class Node(BaseNode[DisplaySettings]):
    """It publishes nothing but its status, and `stop` is the only service that it knows. No
    trouble of its own ends it, since that would end the graph."""

    def __init__(self) -> None:
        super().__init__(DISPLAY, DisplaySettings)
        self._board, self._lock = Board(), Lock()
        self._cues = Cues(self._board, time.monotonic())
        self._loudspeaker: Loudspeaker | None = None
        self._server: PageServer | None = None
        self._problem = ""
        self._look_at, self._open_at = 0.0, inf
        self.configure(self.settings)
        self.create_subscription(Hearing, "decisions", self._on_decisions, QUEUE)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, QUEUE)
        if self.settings.page:
            latest = qos_profile_sensor_data  # best effort: their writers never wait for us
            self.create_subscription(Localization, "localization", self._on_localization, latest)
            self.create_subscription(Odometry, "odom", self._on_odometry, latest)
            self._stopper = self.create_client(Trigger, "stop")
            self._open_at = 0.0

    def poll(self) -> float:
        if (now := time.monotonic()) >= self._look_at:
            self._look_at = now + _LOOK_EVERY_S
            if now >= self._open_at:
                self._open_page(now)
            if (tone := self._cues.due(now)) and self.settings.tones and self._loudspeaker:
                self._loudspeaker.play(tone, self.settings.volume)
            self._report()
        return 2 * _LOOK_EVERY_S

    def configure(self, settings: DisplaySettings) -> None:
        if settings.tones and not self._loudspeaker and has_loudspeaker():
            self._loudspeaker = Loudspeaker()

    def readings(self) -> dict[str, object]:
        return {"tones": bool(self.settings.tones and self._loudspeaker)}

    def close(self) -> None:
        for part in (self._server, self._loudspeaker):
            if part:
                part.close()

    def _open_page(self, now: float) -> None:
        port, self._open_at = self.settings.display_port, now + _REOPEN_S
        try:
            state = partial(self._view, load_array(self.settings.array))
            self._server = PageServer(port, state, self._stop)
            self._problem, self._open_at = "", inf
        except OSError as error:
            self._problem = f"no page on port {port}: {error.strerror}; choose another display_port"
        except UserError as error:
            self._problem = f"no page: {error}"

    def _report(self) -> None:
        speaker = self._loudspeaker if self.settings.tones else None
        if problem := self._problem or (speaker and speaker.problem):
            self.report(ERROR, problem)
        else:
            page = address(self.settings.display_port) if self._server else "off"
            self.report(OK, f"page {page}, tones {'on' if speaker else 'off'}")

    def _view(self, array: MicArray) -> View:
        with self._lock:
            return view(self._board, array, time.monotonic())

    def _stop(self) -> bool:
        """The answer is not waited for: the page watches the wheels, and asks until they rest."""
        self._stopper.remove_pending_request(self._stopper.call_async(Trigger.Request()))
        return self._stopper.service_is_ready()

    def _on_decisions(self, hearing: Hearing) -> None:
        with self._lock:
            self._board.hear(unpack_decisions(hearing), time.monotonic())

    def _on_localization(self, where: Localization) -> None:
        with self._lock:
            self._board.locate(unpack_localization(where), time.monotonic())

    def _on_odometry(self, odometry: Odometry) -> None:
        place, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
        twist = odometry.twist.twist
        pose = Pose(place.x, place.y, 2 * atan2(turn.z, turn.w))
        with self._lock:
            self._board.reckon(pose, Velocity(twist.linear.x, twist.angular.z), time.monotonic())

    def _on_diagnostics(self, diagnostics: DiagnosticArray) -> None:
        for each in diagnostics.status:
            if each.hardware_id == PACKAGE:
                values = {pair.key: pair.value for pair in each.values}
                status = Status(time.monotonic(), each.level == OK, each.message, values)
                with self._lock:
                    self._board.report(each.name, status)
