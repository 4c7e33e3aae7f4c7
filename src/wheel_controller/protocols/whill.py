"""WHILL Model CR and CR2, after the WHILL Control System Protocol Specification, revision 10."""

import struct
from dataclasses import dataclass
from functools import reduce
from math import inf
from operator import xor

from wheel_controller.motion import STILL, Wheels
from wheel_controller.protocols.base import REPLY_TIMEOUT_S, Fault, Protocol, clamped
from wheel_controller.settings import DriveSettings
from wheel_controller.state import LinkState

_START = 0xAF
_PER_M_S = 900  # speeds are in units of 0.004 km/h
_STREAM_MS = 40
_HOST_MODE = 4
_POWER_ON_REPLY = b"\x52"
_STATE = struct.Struct(">x12xbbB2x4xhhBxBx")
_PAYLOADS = (len(_POWER_ON_REPLY), _STATE.size)
_JOYSTICK_DEAD_ZONE = 10
_STOP_S = 0.1  # of zero velocity, before the joystick is handed back
_RELEASE_EVERY_S = 0.5  # in case one was lost


def framed(payload: bytes) -> bytes:
    body = bytes([_START, len(payload) + 1]) + payload
    return body + bytes([reduce(xor, body)])


def start_stream(milliseconds: int) -> bytes:
    return framed(struct.pack(">BBHB", 0x00, 1, milliseconds, _HOST_MODE))


def velocity(wheels: Wheels) -> bytes:
    """Takes control from the joystick. The side value is left minus right, so positive is right."""
    front = clamped((wheels.left + wheels.right) / 2 * _PER_M_S, -500, 1500)
    side = clamped((wheels.left - wheels.right) * _PER_M_S, -750, 750)
    return framed(struct.pack(">BBhh", 0x08, 0, front, side))


STOP_STREAM = framed(b"\x01")
POWER_ON = framed(b"\x02\x01")
RELEASE = framed(b"\x03\x01\x00\x00")  # hands the joystick back


@dataclass(frozen=True)
class State:
    """Data set 1. The CR2 always gives 0 for the joystick."""

    joystick: int
    battery_percent: int
    wheels: Wheels
    powered: bool
    error: int


def parse_state(payload: bytes) -> State:
    front, side, battery, right, left, powered, error = _STATE.unpack(payload)
    # The motors face each other, so expect the left one to turn backward to drive forward.
    wheels = Wheels(-left / _PER_M_S, right / _PER_M_S)
    return State(max(abs(front), abs(side)), battery, wheels, bool(powered), error)


def split_frames(data: bytes) -> tuple[list[bytes], bytes]:
    """The payloads of the whole frames in `data`, and what may be the start of another.

    Nothing is escaped, so a start byte counts only with a known length and the right checksum.
    """
    payloads: list[bytes] = []
    while (start := data.find(_START)) >= 0:
        data = data[start:]
        size = data[1] - 1 if len(data) > 1 else _STATE.size
        if size in _PAYLOADS and len(data) < size + 3:
            return payloads, data
        if size in _PAYLOADS and not reduce(xor, data[: size + 3]):
            payloads.append(data[2 : size + 2])
            data = data[size + 3 :]
        else:
            data = data[1:]
    return payloads, b""


class Whill(Protocol):
    """Holds the joystick only while moving. Its time-out is fixed, and needs no arming.

    It switches the chair on at most once, when this process first meets it. Whoever switches it off
    after that means it to stay off.
    """

    baud = 38400
    stop_bits = 2

    def __init__(self, settings: DriveSettings) -> None:
        super().__init__(settings)
        self._powering = False
        # The maker does not say which way each motor's speed counts. So each is compared with
        # what it was told to do, and the sum of the products gives its sign.
        self._sent, self._agreement = STILL, STILL

    def restart(self) -> None:
        self._partial = b""
        self._state: State | None = None
        self._heard_at = self._moved_at = self._released_at = -inf

    def receive(self, data: bytes, now: float) -> None:
        payloads, self._partial = split_frames(self._partial + data)
        for payload in payloads:
            if payload == _POWER_ON_REPLY:
                self.may_switch_on = False
            elif len(payload) == _STATE.size and payload[0] == 1:
                self._state, self._heard_at = parse_state(payload), now
                self.may_switch_on &= not self._state.powered
                terms = zip(self._agreement, self._sent, self._state.wheels, strict=True)
                self._agreement = Wheels(*(total + sent * real for total, sent, real in terms))

    @property
    def joystick_in_use(self) -> bool:
        return self._state is not None and self._state.joystick > _JOYSTICK_DEAD_ZONE

    def battery_percent(self, now: float) -> int | None:
        if self._state is None or self._silent(now):
            return None
        return min(self._state.battery_percent, 100)

    def measured(self, now: float) -> Wheels | None:
        if self._state is None or self._silent(now):
            return None
        pairs = zip(self._state.wheels, self._agreement, strict=True)
        return Wheels(*(-speed if agreement < 0 else speed for speed, agreement in pairs))

    def fault(self, now: float) -> Fault | None:
        if self._state is None or self._silent(now):
            return Fault(LinkState.SILENT, "the WHILL does not answer")
        if not self._state.powered:
            return Fault(LinkState.OFF, "the WHILL is switched off")
        if self._state.error:
            return Fault(LinkState.ERROR, f"the WHILL reports error {self._state.error}")
        return None

    def frame(self, wheels: Wheels, now: float) -> bytes:
        self._sent = wheels
        if wheels != STILL:
            self._moved_at, self._released_at = now, -inf
        if now - self._moved_at < _STOP_S:
            return velocity(wheels)
        # A chair that is already on may never answer a power-on, so the other frames take turns.
        self._powering = self.may_switch_on and not self._powering
        if self._powering:
            return POWER_ON
        if now - self._released_at >= _RELEASE_EVERY_S:
            self._released_at = now
            return RELEASE
        return start_stream(_STREAM_MS) if self._silent(now) else b""

    def farewell(self) -> list[bytes]:
        return [STOP_STREAM, velocity(STILL), RELEASE]

    def _silent(self, now: float) -> bool:
        return now - self._heard_at >= REPLY_TIMEOUT_S
