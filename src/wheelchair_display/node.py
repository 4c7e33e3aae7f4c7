"""drive_state, localization, odom and diagnostics -> the page and the tones; the page -> stop and
lock"""

import time
from math import atan2, inf
from threading import Lock

from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from rclpy.client import Client
from rclpy.qos import qos_profile_sensor_data
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import DriveState, Localization

from wheel_controller.ros.state_message import LATCHED, TOPIC, unpack_state
from wheelchair_core.geometry import load_array
from wheelchair_core.ros.dispatch import Dispatcher
from wheelchair_core.ros.messages import Message, unpack_localization
from wheelchair_core.ros.names import PACKAGE
from wheelchair_core.ros.node import ERROR, OK, QUEUE, BaseNode
from wheelchair_display.board import Board
from wheelchair_display.controls import controls
from wheelchair_display.cues import Cues
from wheelchair_display.loudspeaker import Loudspeaker, has_loudspeaker
from wheelchair_display.markup import page_files
from wheelchair_display.server import PageServer
from wheelchair_display.settings import DISPLAY, DisplaySettings, address
from wheelchair_display.view import View, view
from wheelchair_display.wording import load_wording

_LOOK_EVERY_S = 0.05
_REOPEN_S = 2.0
_LAST_STATE_S = 2.0  # for a drive that is ending too to brake, and to say that it has


class Node(BaseNode[DisplaySettings]):
    """It publishes nothing but its status, and `stop` and `lock` are the only services that it
    knows. Once it has started, no trouble of its own ends it, since that would end the graph."""

    def __init__(self) -> None:
        super().__init__(DISPLAY, DisplaySettings)
        settings, now = self.settings, time.monotonic()
        self._say = load_wording(settings.language, settings.voice, settings.display_language)
        self._board, self._lock = Board(load_array(settings.array), now), Lock()
        self._cues = Cues(self._board, self._say, now)
        self._loudspeaker: Loudspeaker | None = None
        self._server: PageServer | None = None
        self._problem = ""
        self._look_at, self._open_at = 0.0, inf
        self.configure(settings)
        self.create_subscription(DriveState, TOPIC, self._on_state, LATCHED)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, QUEUE)
        if settings.page:
            latest = qos_profile_sensor_data  # best effort: their writers never wait for us
            self.create_subscription(Localization, "localization", self._on_localization, latest)
            self.create_subscription(Odometry, "odom", self._on_odometry, latest)
            stop, lock = self.create_client(Trigger, "stop"), self.create_client(SetBool, "lock")
            self._controls = controls(
                lambda: _call(stop, Trigger.Request()),
                lambda engaged: _call(lock, SetBool.Request(data=engaged)),
            )
            self._open_at = 0.0

    def poll(self) -> float:
        if (now := time.monotonic()) >= self._look_at:
            self._look_at = now + _LOOK_EVERY_S
            if now >= self._open_at:
                self._open_page(now)
            with self._lock:
                tone = self._cues.due(now)
            if tone and self.settings.tones and self._loudspeaker:
                self._loudspeaker.play(tone, self.settings.volume)
            self._report()
        return 2 * _LOOK_EVERY_S

    def configure(self, settings: DisplaySettings) -> None:
        if settings.tones and not self._loudspeaker and has_loudspeaker():
            self._loudspeaker = Loudspeaker()

    def readings(self) -> dict[str, object]:
        return {"tones": bool(self.settings.tones and self._loudspeaker)}

    def close(self) -> None:
        if self._server:
            if self._server.watched:
                self._await_last_state()
            self._server.close()
        if self._loudspeaker:
            self._loudspeaker.close()

    def _await_last_state(self) -> None:
        """So that the page can tell a ride that has finished from a connection that is lost."""
        dispatcher, deadline = Dispatcher([self]), time.monotonic() + _LAST_STATE_S
        while not self._board.finished and time.monotonic() < deadline:
            dispatcher.spin_once(_LOOK_EVERY_S)

    def _open_page(self, now: float) -> None:
        port, self._open_at = self.settings.display_port, now + _REOPEN_S
        try:
            self._server = PageServer(port, page_files(self._say), self._view, self._controls)
            self._problem, self._open_at = "", inf
        except OSError as error:
            self._problem = f"no page on port {port}: {error.strerror}; choose another display_port"

    def _report(self) -> None:
        speaker = self._loudspeaker if self.settings.tones else None
        if problem := self._problem or (speaker and speaker.problem):
            self.report(ERROR, problem)
        else:
            page = address(self.settings.display_port) if self._server else "off"
            self.report(OK, f"page {page}, tones {'on' if speaker else 'off'}")

    def _view(self) -> View:
        with self._lock:
            return view(self._board, self._say, time.monotonic())

    def _on_state(self, message: DriveState) -> None:
        with self._lock:
            news = self._board.follow(unpack_state(message), time.monotonic())
        if news and self._server:
            self._server.announce()

    def _on_localization(self, where: Localization) -> None:
        with self._lock:
            self._board.locate(unpack_localization(where), time.monotonic())

    def _on_odometry(self, odometry: Odometry) -> None:
        place, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
        with self._lock:
            self._board.reckon((place.x, place.y, 2 * atan2(turn.z, turn.w)))

    def _on_diagnostics(self, diagnostics: DiagnosticArray) -> None:
        for each in diagnostics.status:
            if each.hardware_id == PACKAGE:
                values = {pair.key: pair.value for pair in each.values}
                with self._lock:
                    self._board.health.report(
                        each.name, each.level == OK, each.message, values, time.monotonic()
                    )


def _call(client: Client, request: Message) -> bool:
    """The answer is not waited for, since the page watches the drive's state for the effect."""
    client.remove_pending_request(client.call_async(request))
    return client.service_is_ready()
