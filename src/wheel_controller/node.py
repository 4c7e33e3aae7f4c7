"""hearing, the sensors and the safety inputs -> the serial line, cmd_vel, odom and drive_state"""

import time
from dataclasses import asdict
from math import inf

from rclpy.parameter import Parameter
from std_msgs.msg import Bool, String
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import Hearing

from wheel_controller import wording
from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat
from wheel_controller.link import Link
from wheel_controller.motion import Velocity
from wheel_controller.ros.button import Button
from wheel_controller.ros.navigation import Navigation
from wheel_controller.ros.outputs import REPEAT_S, CmdVel, MotionLock, OdometryOutput, StateOutput
from wheel_controller.ros.sensors import Sensors
from wheel_controller.ros.survey import Survey
from wheel_controller.ros.topics import STREAM, age_s, subscribe_velocity
from wheel_controller.settings import DriveSettings
from wheel_controller.state import DriveState, Halt, Hold
from wheel_controller.store import Store
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.ros.messages import Message, stamp_of, unpack_decisions
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_core.ros.node import ERROR, OK, QUEUE, WARN, BaseNode


class Node(BaseNode[DriveSettings]):
    def __init__(self) -> None:
        super().__init__(CONTROLLER, DriveSettings)
        settings = self.settings
        self._cmd_vel, self._odometry = CmdVel(self), OdometryOutput(self)
        self._lock, self._states = MotionLock(self), StateOutput(self)
        self._actions = self.create_publisher(String, "action", 10)
        self._store = Store(settings.state_dir)
        link = Link(settings, time.monotonic) if settings.port else None
        self._drive = Drive(settings, time.monotonic, self._cmd_vel.publish, link, self._store)
        self._button = Button(self, self._on_emergency_stop)
        self._survey = Survey(self, self._drive, self._button)
        self._age_s, self._due_at, self._logged = BLOCK_S, -inf, 0
        self._state, self._events, self._told_at = DriveState(), self._drive.events, -inf
        self._show_remembered_settings()

        Sensors(self, self._drive.senses)
        self._navigation = Navigation(self, self._drive.guard.pilot) if settings.poses else None
        if settings.require_enable:
            self.create_subscription(Bool, "enable", self._on_enable, STREAM)
        if settings.cmd_vel_in != "none":
            subscribe_velocity(self, "cmd_vel_in", settings.cmd_vel_in, self._on_velocity)
        self.create_service(Trigger, "stop", self._on_stop)
        self.create_service(Trigger, "reset_emergency_stop", self._on_reset)
        self.create_service(SetBool, "lock", self._on_lock)
        self.create_subscription(Hearing, "hearing", self._on_hearing, QUEUE)

    def poll(self) -> float:
        """A heartbeat or a stop is acted on at once. Sensors, which may be fast, await a step."""
        if (now := time.monotonic()) >= self._due_at:
            self._due_at = now + self._drive.step()
            self._publish()
            self._survey.update()
        return self._due_at - time.monotonic()

    def configure(self, settings: DriveSettings) -> None:
        self._drive.configure(settings)

    def readings(self) -> dict[str, object]:
        state, link = self._state, self._drive.link
        readings: dict[str, object] = {
            "hold": state.hold or "",
            "doing": wording.doing(state),
            "stopped_by": wording.stopped_by(state),
            "awake": state.awake,
            "pace": wording.pace(state),
            "faults": state.faults,
            "delay_ms": round(1000 * (self._age_s - BLOCK_S)),
            "odometry": "measured" if state.measured else "open loop",
            "track_width": self.settings.track_width,
            "protocol": self.settings.protocol,
            "link": (link.fault(time.monotonic()) or state.link) if link else "none",
        }
        if state.battery_percent is not None:
            readings["battery_percent"] = state.battery_percent
        return readings

    def close(self) -> None:
        self._drive.close(time.sleep)
        self._publish()
        self.get_logger().info("finished")

    def _show_remembered_settings(self) -> None:
        given, self.settings = asdict(self.settings), self._drive.settings
        if kept := {name: v for name, v in asdict(self.settings).items() if v != given[name]}:
            self.set_parameters_atomically([Parameter(name, value=v) for name, v in kept.items()])
            self.get_logger().info(f"kept from the last run: {kept}")

    def _publish(self) -> None:
        guard = self._drive.guard
        if self._lock.publish(guard.forbids_motion) or Hold.BYPASSED in guard.holds:
            self._cmd_vel.insist()
        if self._navigation:
            self._navigation.follow()
        while guard.actions:
            self._actions.publish(String(data=guard.actions.popleft()))
        self._odometry.publish(self._drive.odometry)
        now, events = time.monotonic(), self._drive.events
        if events != self._events or now >= self._told_at + REPEAT_S:
            self._events, self._told_at = events, now
            self._tell(self._drive.state)

    def _tell(self, state: DriveState) -> None:
        self._state = state
        self._states.publish(state)
        for verdict in state.verdicts:
            if verdict.number > self._logged and (refusal := wording.refusal(verdict)):
                self.get_logger().info(refusal)
            self._logged = max(self._logged, verdict.number)
        errors = [*self._survey.advice, *filter(None, [self._store.problem])]
        warnings = wording.warnings(state)
        troubled = state.hold or (warnings and state.connected)
        level = ERROR if errors else WARN if troubled else OK
        self.report(level, "; ".join([wording.describe(state), *errors, *warnings]))

    def _on_hearing(self, hearing: Hearing) -> None:
        self._age_s, self._due_at = age_s(self, hearing), -inf
        beat = Heartbeat(stamp_of(hearing), self._age_s, tuple(unpack_decisions(hearing)))
        self._drive.hear(beat, hearing.test_only or self.get_parameter("use_sim_time").value)

    def _on_velocity(self, velocity: Velocity) -> None:
        self._drive.guard.take_velocity(velocity, time.monotonic())

    def _on_enable(self, switch: Bool) -> None:
        self._drive.guard.enable(switch.data, time.monotonic())
        if not switch.data:
            self._due_at = -inf

    def _on_emergency_stop(self) -> None:
        self._drive.latch(Hold.EMERGENCY_STOP, True)
        self._due_at = -inf

    def _on_stop(self, _request: Message, response: Message) -> Message:
        self._drive.guard.stop(Halt.BUTTON, time.monotonic())
        return self._answer(response)

    def _on_reset(self, _request: Message, response: Message) -> Message:
        if self._button.is_held_down():
            response.success, response.message = False, "the stop button is still pressed"
            return response
        self._drive.latch(Hold.EMERGENCY_STOP, False)
        return self._answer(response)

    def _on_lock(self, request: Message, response: Message) -> Message:
        self._drive.latch(Hold.LOCK, request.data)
        return self._answer(response)

    def _answer(self, response: Message) -> Message:
        self._due_at = -inf
        response.success, response.message = True, wording.describe(self._drive.state)
        return response
