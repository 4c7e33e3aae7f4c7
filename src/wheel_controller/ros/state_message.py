"""The drive's state as a ROS message, and back."""

import re
from array import array
from dataclasses import fields
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from wheelchair_voice import msg

from wheel_controller import state
from wheel_controller.motion import Velocity, Wheels
from wheel_controller.state import DriveState, Verdict
from wheel_controller.wording import describe
from wheelchair_core.blocks import Rejection

TOPIC = "drive_state"
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

_ENUMERATIONS: dict[str, type[StrEnum]] = {
    "activity": state.Activity,
    "driver": state.Driver,
    "travel": state.Way,
    "turn": state.Way,
    "halt": state.Halt,
    "halt_hold": state.Hold,
    "link": state.LinkState,
    "stop_button": state.StopButton,
    "limit": state.Limit,
    "assist": state.Assist,
}
_LISTS: dict[str, type[StrEnum]] = {"holds": state.Hold, "blocked": state.Way}
_VERDICTS = ("previews", "verdicts")
_TUPLES: dict[str, Any] = {
    "velocity": Velocity,
    "wheels": Wheels,
    "outline": state.Outline,
    "clearance": state.Clearance,
}


def pack_state(drive: DriveState) -> msg.DriveState:
    values = dict(vars(drive))
    values |= {name: _number(values[name]) for name in _ENUMERATIONS}
    values |= {name: [*map(float, values[name] or ())] for name in (*_TUPLES, "limit_point")}
    values |= {name: [*map(_number, values[name])] for name in _LISTS}
    values["obstacles"] = array("f", drive.obstacles)
    values |= {name: [*map(_pack_verdict, values[name])] for name in _VERDICTS}
    values["battery_percent"] = -1 if drive.battery_percent is None else drive.battery_percent
    return msg.DriveState(text=describe(drive), **values)


def unpack_state(message: msg.DriveState) -> DriveState:
    values = {each.name: getattr(message, each.name) for each in fields(DriveState)}
    values |= {name: _members(kind).get(values[name]) for name, kind in _ENUMERATIONS.items()}
    values |= {name: kind(*values[name].tolist()) for name, kind in _TUPLES.items()}
    values["limit_point"] = tuple(message.limit_point) or None
    values |= {name: tuple(map(_members(kind).get, values[name])) for name, kind in _LISTS.items()}
    values |= {name: tuple(map(_unpack_verdict, values[name])) for name in _VERDICTS}
    values["obstacles"] = tuple(message.obstacles)
    values["battery_percent"] = None if message.battery_percent < 0 else message.battery_percent
    return DriveState(**values)


@lru_cache(128)
def _pack_verdict(verdict: Verdict) -> msg.Verdict:
    numbers = {"outcome": _number(verdict.outcome), "reason": _number(verdict.reason)}
    return msg.Verdict(**vars(verdict) | numbers | {"rejection": str(verdict.rejection or "")})


def _unpack_verdict(message: msg.Verdict) -> Verdict:
    return Verdict(
        _members(state.Outcome)[message.outcome],
        _members(state.Reason).get(message.reason),
        message.command,
        message.word,
        Rejection(message.rejection) if message.rejection else None,
        message.number,
    )


def _number(member: StrEnum | None) -> int:
    return msg.DriveState.NONE if member is None else _constant(type(member), member.name)


@cache
def _members(kind: type[StrEnum]) -> dict[int, Any]:
    return {_number(member): member for member in kind}


@cache
def _constant(kind: type[StrEnum], name: str) -> int:
    """The message's constant for a member: LINK_STATE_READY for LinkState.READY."""
    prefix = re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).upper()
    message = msg.Verdict if kind in (state.Outcome, state.Reason) else msg.DriveState
    return getattr(message, f"{prefix}_{name}")
