"""The drive's node alone on real ROS, with heartbeats in place of the hearing."""

import time
from collections import deque
from collections.abc import Callable

from rclpy.publisher import Publisher
from rclpy.qos import qos_profile_sensor_data
from wheelchair_voice.msg import Decision, Hearing

from wheel_controller.state import DriveState
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.ros.messages import Message, header
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import PATIENT, READY_S, Process, Rig

_PROTOCOL = "sabertooth"


class DriveRig(Rig):
    """`streams` has, for each publisher, a function that makes its next message."""

    def __init__(self, *settings: str) -> None:
        super().__init__([_PROTOCOL], [*PATIENT, *settings], start=False)
        self.streams: dict[Publisher, Callable[[], Message]] = {}
        self._words: deque[Decision] = deque()
        self._stamp_ns = time.time_ns()
        self._hearing = self.node.create_publisher(Hearing, "hearing", 64)
        self.node.create_timer(BLOCK_S, self._tick)

    @property
    def state(self) -> DriveState | None:
        return self.states.get(_PROTOCOL)

    def begin(self) -> Process:
        return self.run("--part", "drive", *self.port_arguments(_PROTOCOL))

    def stream(self, kind: type, topic: str, make: Callable[[], Message]) -> Publisher:
        publisher = self.node.create_publisher(kind, topic, qos_profile_sensor_data)
        self.streams[publisher] = make
        return publisher

    def until(self, **fields: object) -> None:
        """Wait until the drive's state has these values."""

        def reached() -> bool:
            state = self.state
            return bool(state) and all(getattr(state, k) == v for k, v in fields.items())

        wait_for(reached, 30, (fields, self.states))

    def say(self, command: str) -> None:
        self.until(hold=None)
        time.sleep(READY_S)
        self._words.append(Decision(command=command))

    def _tick(self) -> None:
        while self._stamp_ns + BLOCK_NS < time.time_ns():
            words = [self._words.popleft()] if self._words else []
            self._hearing.publish(Hearing(header=header(self._stamp_ns), decisions=words))
            self._stamp_ns += BLOCK_NS
        for publisher, make in list(self.streams.items()):
            publisher.publish(make())
