"""Roboteq's ASCII commands."""

import re
from math import ceil, inf

from wheel_controller.motion import STILL, Wheels
from wheel_controller.power import motor_powers
from wheel_controller.protocols.base import REPLY_TIMEOUT_S, TIMEOUT_MS, Fault, Protocol, clamped
from wheel_controller.state import LinkState

FULL_POWER = 1000
_QUERIES = b"~RWD\r~MXMD\r~MXRPM\r~MDEC\r?FF\r"
_NAMES = (b"RWD", b"MXMD", b"MXRPM", b"MDEC", b"FF")
_ANSWER = re.compile(rb"(%s)=(\d{1,6})(?::(\d{1,6}))?(?::\d+)*$" % b"|".join(_NAMES))
_HARDEST_BRAKING = 3.0  # m/s²: the most that the settings allow
_STEEPEST = 500_000  # the highest MDEC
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
    """Every frame asks for the time-out, the mixing mode, the deceleration and the fault flags. The
    controller is driven only while all the answers are fresh and right."""

    baud = 115200
    acknowledges = True

    def restart(self) -> None:
        self._partial = b""
        self._answers = dict.fromkeys(_NAMES, (0, 0))  # for each channel
        self._answered_at = dict.fromkeys(_NAMES, -inf)
        self._refused_at = -inf

    def receive(self, data: bytes, now: float) -> None:
        *lines, partial = (self._partial + data).split(b"\r")
        self._partial = partial[-_LONGEST_LINE:]
        for line in lines:
            if answer := _ANSWER.search(line):
                self._answers[answer[1]] = int(answer[2]), int(answer[3] or answer[2])
                self._answered_at[answer[1]] = now
            elif line == b"-":
                self._refused_at = now

    def fault(self, now: float) -> Fault | None:
        if now - min(self._answered_at.values()) >= REPLY_TIMEOUT_S:
            return Fault(LinkState.SILENT, "the Roboteq does not answer")
        return Fault(LinkState.ERROR, error) if (error := self._error(now)) else None

    def _error(self, now: float) -> str:
        if now - self._refused_at < REPLY_TIMEOUT_S:
            return "the Roboteq refused a command"
        if not self._armed:
            return "the Roboteq's time-out is not set"
        if self._lagging():
            return "the Roboteq's own deceleration, MDEC, is slower than our braking"
        if self._answers[b"MXMD"][0]:
            return "the Roboteq mixes its channels: set its MXMD to 0"
        if flags := self._answers[b"FF"][0]:
            named = [name for bit, name in enumerate(_FLAGS) if flags >> bit & 1]
            return f"the Roboteq reports {', '.join(named) or f'fault flags {flags}'}"
        return ""

    def frame(self, wheels: Wheels, now: float) -> bytes:
        first, second = motor_powers(wheels, self._settings)
        arming = b"" if self._armed else watchdog(TIMEOUT_MS)
        ramps = b"".join(
            b"^MDEC %d %d\r" % (channel, min(rate, _STEEPEST)) for channel, rate in self._lagging()
        )
        return motors(first * FULL_POWER, second * FULL_POWER) + arming + ramps + _QUERIES

    def farewell(self) -> list[bytes]:
        return [motors(*STILL)]

    def _lagging(self) -> list[tuple[int, int]]:
        """Each channel whose deceleration would lag behind ours, with the MDEC that it needs.

        MDEC is in tenths of an RPM a second, and full power counts as MXRPM.
        """
        share = _HARDEST_BRAKING / self._settings.full_power_speed  # of full power, each second
        needed = (ceil(10 * share * rpm) for rpm in self._answers[b"MXRPM"])
        channels = zip((1, 2), needed, self._answers[b"MDEC"], strict=True)
        return [(channel, rate) for channel, rate, present in channels if present < rate]

    @property
    def _armed(self) -> bool:
        return self._answers[b"RWD"][0] == TIMEOUT_MS
