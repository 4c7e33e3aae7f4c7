"""hearing and the safety inputs -> the serial line, cmd_vel and odom"""

import time

from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import Hearing

from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat
from wheel_controller.latches import Latches
from wheel_controller.link import Link
from wheel_controller.ros.outputs import CmdVel, OdometryOutput
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Hold
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.ros.messages import Message, stamp_of, unpack_decisions
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_core.ros.node import ERROR, OK, QUEUE, WARN, BaseNode


class Node(BaseNode[DriveSettings]):
    def __init__(self) -> None:
        super().__init__(CONTROLLER, DriveSettings)
        self._cmd_vel, self._odometry = CmdVel(self), OdometryOutput(self)
        # A reliable reader is deaf to best-effort writers, and a best-effort reader can lose the
        # one message that matters. So there is one of each.
        for quality in (10, qos_profile_sensor_data):
            self.create_subscription(Bool, "emergency_stop", self._on_emergency_stop, quality)
        if self.settings.require_enable:
            self.create_subscription(Bool, "enable", self._on_enable, qos_profile_sensor_data)
        self.create_service(Trigger, "stop", self._on_stop)
        self.create_service(Trigger, "reset_emergency_stop", self._on_reset)
        self.create_service(SetBool, "lock", self._on_lock)
        self.create_subscription(Hearing, "hearing", self._on_hearing, QUEUE)
        self._age_s = BLOCK_S
        link = Link(self.settings, time.monotonic) if self.settings.port else None
        latches = Latches(self.settings.state_dir)
        self._drive = Drive(self.settings, time.monotonic, self._cmd_vel.publish, link, latches)

    def poll(self) -> float:
        """Runs after every message, so braking starts when a "stop" arrives."""
        wait_s = self._drive.step()
        self._odometry.publish(self._drive.odometry)
        self._report()
        return wait_s

    def configure(self, settings: DriveSettings) -> None:
        self._drive.configure(settings)

    def readings(self) -> dict[str, object]:
        drive, guard = self._drive, self._drive.guard
        return {
            "hold": guard.hold or "",
            "doing": guard.doing,
            "stopped_by": guard.stopped_by,
            "awake": guard.awake,
            "pace": guard.pace,
            "faults": guard.faults,
            "delay_ms": round(1000 * (self._age_s - BLOCK_S)),
            "odometry": "measured" if drive.odometry.measured else "open loop",
            "track_width": self.settings.track_width,
            "protocol": self.settings.protocol,
            "link": self._link_state(),
        } | (drive.link.protocol.telemetry if drive.link else {})

    def close(self) -> None:
        self._drive.close(time.sleep)

    def _on_hearing(self, hearing: Hearing) -> None:
        stamp_ns = stamp_of(hearing)
        self._age_s = (self.now_ns() - stamp_ns) / 1e9
        beat = Heartbeat(stamp_ns, self._age_s, tuple(unpack_decisions(hearing)))
        self._drive.hear(beat, hearing.test_only or self.get_parameter("use_sim_time").value)

    def _on_enable(self, switch: Bool) -> None:
        self._drive.guard.enable(switch.data, time.monotonic())

    def _on_emergency_stop(self, pressed: Bool) -> None:
        if pressed.data and (problem := self._drive.latch(Hold.EMERGENCY_STOP, True)):
            self.get_logger().error(problem, throttle_duration_sec=1.0)

    def _on_stop(self, _request: Message, response: Message) -> Message:
        self._drive.guard.stop("the stop button", time.monotonic())
        response.success, response.message = True, self._drive.guard.state
        return response

    def _on_reset(self, _request: Message, response: Message) -> Message:
        return self._latch(Hold.EMERGENCY_STOP, False, response)

    def _on_lock(self, request: Message, response: Message) -> Message:
        return self._latch(Hold.LOCK, request.data, response)

    def _latch(self, hold: Hold, engaged: bool, response: Message) -> Message:
        problem = self._drive.latch(hold, engaged)
        response.success, response.message = not problem, problem or self._drive.guard.state
        return response

    def _report(self) -> None:
        guard = self._drive.guard
        text = f"{guard.state}: {self._link_state()}" if guard.hold is Hold.LINK else guard.state
        if mismatch := self._cmd_vel.mismatch():
            self.report(ERROR, f"{text}; {mismatch}")
        else:
            self.report(WARN if guard.hold else OK, text)

    def _link_state(self) -> str:
        if not (link := self._drive.link):
            return "none"
        return link.fault(time.monotonic()) or (
            "ready" if link.protocol.confirms else "unconfirmed"
        )
