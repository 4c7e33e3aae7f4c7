"""hearing and the safety inputs -> the serial line, cmd_vel and odom"""

import time

from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import Hearing

from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat, Hold
from wheel_controller.outputs import CmdVel, OdometryOutput
from wheel_controller.settings import DriveSettings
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
        self.create_service(Trigger, "reset_emergency_stop", self._on_reset)
        self.create_service(SetBool, "lock", self._on_lock)
        self.create_subscription(Hearing, "hearing", self._on_hearing, QUEUE)
        self._drive = Drive(self.settings, time.monotonic, time.sleep, self._cmd_vel.publish)

    def poll(self) -> float:
        """Runs after every message, so braking starts when a "stop" arrives."""
        wait_s = self._drive.step()
        self._odometry.publish(self._drive.odometry)
        self._report()
        return wait_s

    def close(self) -> None:
        self._drive.close()

    def _on_hearing(self, hearing: Hearing) -> None:
        stamp_ns = stamp_of(hearing)
        age_s = (self.now_ns() - stamp_ns) / 1e9
        beat = Heartbeat(stamp_ns, age_s, tuple(unpack_decisions(hearing)))
        self._drive.hear(beat, hearing.test_only or self.get_parameter("use_sim_time").value)

    def _on_enable(self, switch: Bool) -> None:
        self._drive.guard.enable(switch.data, time.monotonic())

    def _on_emergency_stop(self, pressed: Bool) -> None:
        if pressed.data and (problem := self._drive.latch(Hold.EMERGENCY_STOP, True)):
            self.get_logger().error(problem, throttle_duration_sec=1.0)

    def _on_reset(self, _request: Message, response: Message) -> Message:
        return self._latch(Hold.EMERGENCY_STOP, False, response)

    def _on_lock(self, request: Message, response: Message) -> Message:
        return self._latch(Hold.LOCK, request.data, response)

    def _latch(self, hold: Hold, engaged: bool, response: Message) -> Message:
        problem = self._drive.latch(hold, engaged)
        response.success, response.message = not problem, problem or self._drive.guard.state
        return response

    def _report(self) -> None:
        guard, link = self._drive.guard, self._drive.link
        values: dict[str, object] = {
            "protocol": self.settings.protocol,
            "faults": guard.faults,
            "odometry": "measured" if self._drive.odometry.measured else "open loop",
            "link": "none",
        }
        text = guard.state
        if link:
            fault = link.fault(time.monotonic())
            values["link"] = fault or ("ready" if link.protocol.confirms else "unconfirmed")
            values |= link.protocol.telemetry
            text += f": {fault}" * (guard.hold is Hold.LINK)
        if mismatch := self._cmd_vel.mismatch():
            self.report(ERROR, f"{text}; {mismatch}", values)
        else:
            self.report(WARN if guard.hold else OK, text, values)
