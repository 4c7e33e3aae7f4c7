"""The far end of the serial cable."""

import os
import select
import termios
import time
import tty
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import copysign, inf
from pathlib import Path
from typing import Self

from wheel_controller.motion import STILL, Wheels

_POLL_S = 0.01


@dataclass(frozen=True)
class Motors:
    """What power does to a chair. `signs` is which way each of the two motors is wired."""

    crossed: bool = False
    signs: tuple[int, int] = (1, 1)
    friction: float = 0.0  # the share of full power that moves nothing
    top_speed: float = 2.0

    def wheels(self, powers: Sequence[float]) -> Wheels:
        gain = self.top_speed / (1 - self.friction)
        speeds = [
            sign * copysign(max(abs(power) - self.friction, 0.0) * gain, power) + 0.0
            for sign, power in zip(self.signs, powers, strict=True)
        ]
        return Wheels(*(speeds[::-1] if self.crossed else speeds))


def _ramped(old: float, new: float, most: float) -> float:
    """Only a fall in power is ramped."""
    if old * new > 0 and abs(new) >= abs(old):
        return new
    lowest = copysign(abs(old) - most, old)
    return lowest if abs(old) > most and (old * new <= 0 or abs(lowest) > abs(new)) else new


class Emulator(ABC):
    """`port` is a link to the terminal, as in /dev/serial/by-id. `history` has each change of the
    wheel speeds that the controller is applying, with its time. The wheels have no inertia."""

    baud: int
    two_stop_bits = False
    motors = Motors()  # for a controller that takes power

    def __init__(self, port: Path) -> None:
        self.port = port
        self.history: list[tuple[float, Wheels]] = [(0.0, STILL)]
        self.timeouts = 0  # how often its own time-out stopped moving wheels
        self.answering = True
        self._ends: tuple[int, int] | None = None
        self._now = self._fed_at = 0.0
        self._timeout_s: float | None = None
        self._wanted_power = self._applied_power = 0.0, 0.0
        self.reboot()
        self.plug()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.unplug()

    @property
    def wheels(self) -> Wheels:
        return self.history[-1][1]

    def plug(self) -> None:
        self._ends = ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        self.port.symlink_to(os.ttyname(theirs))

    def unplug(self) -> None:
        self.port.unlink(missing_ok=True)
        for end in self._ends or ():
            os.close(end)
        self._ends = None

    def block(self, blocked: bool) -> None:
        """Make the port take no more data, as a full one does, or let it again."""
        if self._ends:
            termios.tcflow(self._ends[1], termios.TCOOFF if blocked else termios.TCOON)

    def reboot(self) -> None:
        """Lose power for a moment, and with it all that was not stored."""
        self._pending = b""
        self._halt()

    def serve_once(self) -> None:
        """Wait a moment for data, and `poll` on the steady clock."""
        select.select(self._ends[:1] if self._ends else [], [], [], _POLL_S)
        self.poll(time.monotonic())

    def poll(self, now: float) -> None:
        """Act on what has arrived, and on the time."""
        elapsed, self._now = now - self._now, now
        if data := self._read():
            self._pending = self._parse(self._pending + data, elapsed)
        if self._timeout_s is not None and now - self._fed_at >= self._timeout_s:
            self.timeouts += self.wheels != STILL
            self._halt()
        self._slow_down(elapsed)

    def send(self, data: bytes) -> None:
        if self._ends and self.answering:
            with suppress(BlockingIOError):
                os.write(self._ends[0], data)

    @abstractmethod
    def _parse(self, data: bytes, elapsed: float) -> bytes:
        """Obey data that came within the last `elapsed` seconds. Returns its unfinished end."""

    def _command(self, wheels: Wheels) -> None:
        self._fed_at = self._now
        self._apply(wheels)

    def _command_power(self, first: float, second: float) -> None:
        """As shares of full power, which are reached by way of the controller's own ramp."""
        self._fed_at, self._wanted_power = self._now, (first, second)

    def _decelerations(self) -> tuple[float, float]:
        """For each motor, the share of full power that can be taken off in a second."""
        return inf, inf

    def _slow_down(self, elapsed: float) -> None:
        if self._wanted_power == self._applied_power:
            return
        powers = zip(self._applied_power, self._wanted_power, self._decelerations(), strict=True)
        first, second = (_ramped(old, new, rate * elapsed) for old, new, rate in powers)
        self._applied_power = first, second
        self._apply(self.motors.wheels(self._applied_power))

    def _halt(self) -> None:
        self._wanted_power = self._applied_power = 0.0, 0.0
        self._apply(STILL)

    def _apply(self, wheels: Wheels) -> None:
        if wheels != self.wheels:
            self.history.append((self._now, wheels))

    def _read(self) -> bytes:
        """What has arrived. At another baud rate or with other stop bits, that is nothing."""
        if not self._ends:
            return b""
        try:
            data = os.read(self._ends[0], 4096)
        except BlockingIOError:
            return b""
        _, _, control, _, _, baud, _ = termios.tcgetattr(self._ends[1])
        framing = control & (termios.CSIZE | termios.PARENB | termios.CSTOPB)
        wanted = termios.CS8 | termios.CSTOPB * self.two_stop_bits
        return data if (baud, framing) == (getattr(termios, f"B{self.baud}"), wanted) else b""
