"""One request -> the drive's services; drive_state and diagnostics -> the terminal"""

import os
import sys
import time
from collections.abc import Callable

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.node import Node
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import DriveState

from wheel_controller.ros.state_message import LATCHED, TOPIC, unpack_state
from wheel_controller.wording import describe, warnings
from wheelchair_bringup.network import domain_of
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import CONTROLLER, NODES, PACKAGE
from wheelchair_core.ros.node import OK, WARN

_PATIENCE_S = 5.0
_REPORTS_S = 2.5  # A node that is running reports within this time.
_CALLS = {
    "stop": (Trigger, "stop", {}),
    "lock": (SetBool, "lock", {"data": True}),
    "unlock": (SetBool, "lock", {"data": False}),
    "reset": (Trigger, "reset_emergency_stop", {}),
}


def main(request: str) -> int:
    node = rclpy.create_node(
        f"_remote_{os.getpid()}", enable_rosout=False, start_parameter_services=False
    )
    try:
        print(_call(node, request) if request in _CALLS else _status(node))
    except UserError as error:
        print(f"wheelchair-voice: {error}", file=sys.stderr)
        return 1
    return 0


def _status(node: Node) -> str:
    """The drive's state and warnings, and then what each node that is in trouble says of it."""
    reports: dict[str, DiagnosticStatus] = {}

    def on_reports(message: DiagnosticArray) -> None:
        reports.update({each.name: each for each in message.status if each.hardware_id == PACKAGE})

    node.create_subscription(DiagnosticArray, "/diagnostics", on_reports, 100)
    states = _find_drive(node)
    _spin_until(node, lambda: reports.keys() >= {*NODES}, _REPORTS_S)
    state = unpack_state(states[-1])
    lines = [describe(state), *warnings(state)]
    for name, report in reports.items():
        # The drive's warnings are in its state already.
        if report.level > (WARN if name == CONTROLLER else OK):
            lines.append(f"{name}: {report.message}")
    return "\n".join(lines)


def _call(node: Node, request: str) -> str:
    kind, service, fields = _CALLS[request]
    client = node.create_client(kind, service)
    # A drive that has not yet discovered the client would lose its answer. It discovers readers in
    # order, so a state shows that it has.
    _find_drive(node, client.service_is_ready)
    answer = client.call_async(kind.Request(**fields))
    if not _spin_until(node, answer.done):
        raise UserError(f"the drive did not confirm the {request}")
    if not answer.result().success:
        raise UserError(answer.result().message)
    return answer.result().message


def _find_drive(node: Node, is_ready: Callable[[], bool] = lambda: True) -> list[DriveState]:
    """A list with the drive's first state, to which each later one is added."""
    states: list[DriveState] = []
    node.create_subscription(DriveState, TOPIC, states.append, LATCHED)
    if not _spin_until(node, lambda: states and is_ready()):
        raise UserError(f"no drive answers in ROS domain {domain_of(os.environ)}: is it running?")
    return states


def _spin_until(node: Node, condition: Callable[[], object], seconds: float = _PATIENCE_S) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        rclpy.spin_once(node, timeout_sec=0.02)
    return bool(condition())
