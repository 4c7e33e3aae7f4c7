"""One request -> the drive's services; drive_state -> the terminal"""

import os
import sys
import time
from collections.abc import Callable

import rclpy
from std_srvs.srv import SetBool, Trigger
from wheelchair_voice.msg import DriveState

from wheel_controller.ros.state_message import LATCHED, TOPIC, unpack_state
from wheel_controller.wording import describe, warnings
from wheelchair_bringup.network import domain_of
from wheelchair_core.errors import UserError

_PATIENCE_S = 5.0
_CALLS = {
    "stop": (Trigger, "stop", {}),
    "lock": (SetBool, "lock", {"data": True}),
    "unlock": (SetBool, "lock", {"data": False}),
    "reset": (Trigger, "reset_emergency_stop", {}),
}


def main(request: str) -> int:
    try:
        print(_ask(request))
    except UserError as error:
        print(f"wheelchair-voice: {error}", file=sys.stderr)
        return 1
    return 0


def _ask(request: str) -> str:
    node = rclpy.create_node(
        f"_remote_{os.getpid()}", enable_rosout=False, start_parameter_services=False
    )

    def wait_until(condition: Callable[[], object], problem: str) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while not condition():
            if time.monotonic() > deadline:
                raise UserError(problem)
            rclpy.spin_once(node, timeout_sec=0.02)

    absent = f"no drive answers in ROS domain {domain_of(os.environ)}: is it running?"
    states: list[DriveState] = []
    if request not in _CALLS:
        node.create_subscription(DriveState, TOPIC, states.append, LATCHED)
        wait_until(lambda: states, absent)
        state = unpack_state(states[-1])
        return "\n".join([describe(state), *warnings(state)])

    kind, service, fields = _CALLS[request]
    client = node.create_client(kind, service)
    # A drive that has not yet discovered the client would lose its answer. It discovers readers in
    # order, so a state shows that it has.
    node.create_subscription(DriveState, TOPIC, states.append, LATCHED)
    wait_until(lambda: states and client.service_is_ready(), absent)
    answer = client.call_async(kind.Request(**fields))
    wait_until(answer.done, f"the drive did not confirm the {request}")
    if not answer.result().success:
        raise UserError(answer.result().message)
    return answer.result().message
