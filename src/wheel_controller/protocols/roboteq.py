"""Roboteq's ASCII commands."""

import re
from math import inf

from wheel_controller.motion import STILL, Wheels
from wheel_controller.power import motor_powers
from wheel_controller.protocols.base import REPLY_TIMEOUT_S, TIMEOUT_MS, Protocol, clamped

FULL_POWER = 1000
_QUERIES = b"~RWD\r~MXMD\r?FF\r"
_ANSWER = re.compile(rb"(RWD|MXMD|FF)=(\d{1,5})$")
_LONGEST_LINE = 64
_FLAGS = (
    *("overheating", "overvoltage", "undervoltage", "a short circuit"),
    *("its emergency stop", "a sensor fault", "a MOSFET failure"),
)


def motors(first: float, second: float) -> bytes:
    """Always both channels at once: after a time-out, a command for one restarts the other."""
    return b"!M %d %d\r" % tuple(clamped(each, -FULL_POWER, FULL_POWER) for each in (first, second))


def watchdog(milliseconds: int) -> bytes:
    return b"^RWD %d\r" % milliseconds


class Roboteq(Protocol):
    """Every frame asks for the time-out, the mixing mode and the fault flags. The controller is
    driven only while all three answers are fresh and right."""

    baud = 115200

    def restart(self) -> None:
        self._partial = b""
        self._answers = dict.fromkeys((b"RWD", b"MXMD", b"FF"), (0, -inf))
        self._refused_at = -inf

    def receive(self, data: bytes, now: float) -> None:
        *lines, partial = (self._partial + data).split(b"\r")
        self._partial = partial[-_LONGEST_LINE:]
        for line in lines:
            if answer := _ANSWER.search(line):
                self._answers[answer[1]] = (int(answer[2]), now)
            elif line == b"-":
                self._refused_at = now

    def fault(self, now: float) -> str:
        if any(now - at >= REPLY_TIMEOUT_S for _, at in self._answers.values()):
            return "the Roboteq does not answer"
        if now - self._refused_at < REPLY_TIMEOUT_S:
            return "the Roboteq refused a command"
        if not self._armed:
            return "the Roboteq's time-out is not set"
        if self._answers[b"MXMD"][0]:
            return "the Roboteq mixes its channels: set its MXMD to 0"
        if flags := self._answers[b"FF"][0]:
            named = [name for bit, name in enumerate(_FLAGS) if flags >> bit & 1]
            return f"the Roboteq reports {', '.join(named) or f'fault flags {flags}'}"
        return ""

    def frame(self, wheels: Wheels, now: float) -> bytes:
        first, second = motor_powers(wheels, self._settings)
        arming = b"" if self._armed else watchdog(TIMEOUT_MS)
        return motors(first * FULL_POWER, second * FULL_POWER) + arming + _QUERIES

    def farewell(self) -> list[bytes]:
        return [motors(*STILL)]

    @property
    def _armed(self) -> bool:
        return self._answers[b"RWD"][0] == TIMEOUT_MS
