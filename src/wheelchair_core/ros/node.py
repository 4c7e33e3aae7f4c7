"""The base of every node: settings as parameters, and a status on /diagnostics."""

import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.parameter import Parameter

from wheelchair_core.errors import UserError
from wheelchair_core.ros.messages import header
from wheelchair_core.ros.names import PACKAGE
from wheelchair_core.settings import Setting, Settings

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR
QUEUE = 64  # blocks: two seconds
_REPORT_EVERY_S = 1.0


class BaseNode[S: Settings](Node):
    """The process calls `poll` after every callback, and whenever its last answer has run out.
    That follows the steady clock, whereas ROS time can jump or stand still.

    A node that is not polled for `hung_after_s` is killed, and its launcher starts it again.
    """

    hung_after_s = 5

    def __init__(self, name: str, kind: type[S]) -> None:
        super().__init__(name)
        self.settings = self._declare(kind)
        self.finished = False
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._status = (OK, "")
        self._next_report = 0.0
        self.add_on_set_parameters_callback(self._on_parameters)

    def poll(self) -> float:
        """Do what is due. Returns the seconds for which nothing more will be."""
        raise NotImplementedError

    def configure(self, settings: S) -> None:
        """Take changed settings into use, or raise a UserError and keep the old."""
        raise NotImplementedError

    def readings(self) -> dict[str, object]:
        """The values that go with the status."""
        return {}

    def close(self) -> None:
        """Called once, however the process ends, unless it is killed."""

    def now_ns(self) -> int:
        return self.get_clock().now().nanoseconds

    def report(self, level: bytes, text: str) -> None:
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
        status = DiagnosticStatus(level=level, name=self.get_name(), hardware_id=PACKAGE)
        status.message = text
        status.values = [KeyValue(key=key, value=str(v)) for key, v in self.readings().items()]
        self._diagnostics.publish(DiagnosticArray(header=header(self.now_ns()), status=[status]))

    def _declare(self, kind: type[S]) -> S:
        # The ranges come last, so that a bad value is refused in the settings' own words.
        unchecked = ParameterDescriptor(dynamic_typing=True)
        declared = kind.declared()
        settings = kind.from_mapping(
            {n: self.declare_parameter(n, declared[n].default, unchecked).value for n in declared}
        )
        for name, each in declared.items():
            self.set_descriptor(name, _descriptor(name, each))
        return settings

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        ours = {each.name: each.value for each in parameters if each.name in vars(self.settings)}
        try:
            if (settings := self.settings.changed(ours)) != self.settings:
                self.configure(settings)
                self.settings = settings
        except UserError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)


def _descriptor(name: str, declared: Setting) -> ParameterDescriptor:
    """Dynamic typing lets 1 stand for 1.0. A fixed setting is not marked read-only, because a dump
    that sets it to its present value must load."""
    notes = [declared.unit and f"in {declared.unit}", declared.fixed and "read at the start"]
    if declared.choices:
        notes.append(f"one of {', '.join(map(str, declared.choices))}")
    described = ParameterDescriptor(
        name=name,
        description=declared.description,
        additional_constraints="; ".join(note for note in notes if note),
        dynamic_typing=True,
    )
    if declared.limits:
        low, high = declared.limits
        if isinstance(declared.default, int):
            described.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
        else:
            limits = FloatingPointRange(from_value=float(low), to_value=float(high))
            described.floating_point_range = [limits]
    return described
