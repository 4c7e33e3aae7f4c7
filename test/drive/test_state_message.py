"""The typed state, as a message and in words."""

import re

from rclpy.serialization import deserialize_message, serialize_message
from wheelchair_voice import msg

from wheel_controller import state
from wheel_controller.ros.state_message import pack_state, unpack_state
from wheelchair_core.blocks import Decision, Rejection


def test_every_state_of_a_ride_survives_the_wire(bench):
    bench.get_moving()
    for command in ("left", "faster", "backward", "stop", "step_mode", "resume", "action:x"):
        bench.say(command, then=0.2)
        bench.block(Decision(rejection=Rejection.NOT_RIDER))
        bench.drive.latch(state.Hold.LOCK, command == "resume")
        message = deserialize_message(serialize_message(pack_state(bench.state)), msg.DriveState)
        assert (unpack_state(message), message.text) == (bench.state, bench.text)


def test_the_messages_have_a_distinct_constant_for_each_member_and_no_other():
    constants = {
        name: getattr(kind, name)
        for kind in (msg.DriveState, msg.Verdict)
        for name in vars(type(kind))
        if re.fullmatch("[A-Z]+_[A-Z_]+", name) and "__" not in name
    }
    for kind in state.StrEnum.__subclasses__():
        if kind.__module__ == state.__name__:
            prefix = re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).upper()
            numbers = {constants.pop(f"{prefix}_{member.name}") for member in kind}
            assert len(numbers - {msg.DriveState.NONE}) == len(kind)
    assert not constants
