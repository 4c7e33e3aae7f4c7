"""The base of every node: settings as parameters, and a status on /diagnostics."""

import time
from collections.abc import Mapping
from typing import Generic, TypeVar

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from wheelchair_core.ros.messages import header
from wheelchair_core.settings import Settings

S = TypeVar("S", bound=Settings)

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR
QUEUE = 64  # blocks: two seconds
_REPORT_EVERY_S = 1.0


class BaseNode(Node, Generic[S]):
    """There are no ROS timers, which would follow a clock that can jump or stand still. Instead
    the process calls `poll` after every message, and whenever its last answer has run out."""

    def __init__(self, name: str, kind: type[S]) -> None:
        super().__init__(name)
        self.settings = self._declare(kind)
        self.finished = False
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._status = (OK, "")
        self._next_report = 0.0

    def poll(self) -> float:
        """Do what is due. Returns the seconds for which nothing more will be."""
        return 0.25

    def close(self) -> None:
        """Called once, however the process ends, unless it is killed."""

    def now_ns(self) -> int:
        return self.get_clock().now().nanoseconds

    def report(self, level: bytes, text: str, values: Mapping[str, object]) -> None:
        """Log a status when it changes, and publish it then and once a second."""
        if (level, text) == self._status:
            if time.monotonic() < self._next_report:
                return
        elif level == OK:
            self.get_logger().info(text)
        else:
            self.get_logger().warning(text)
        self._status = (level, text)
        self._next_report = time.monotonic() + _REPORT_EVERY_S
        pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
        status = DiagnosticStatus(level=level, name=self.get_name(), message=text, values=pairs)
        self._diagnostics.publish(DiagnosticArray(header=header(self.now_ns()), status=[status]))

    def _declare(self, kind: type[S]) -> S:
        values = {}
        for name, declared in kind.declared().items():
            # Dynamic typing leaves all checking to the settings, which take 1 for 1.0.
            described = ParameterDescriptor(
                description=declared.description, read_only=True, dynamic_typing=True
            )
            values[name] = self.declare_parameter(name, declared.default, described).value
        return kind.from_mapping(values)
