"""The serial line to a motor controller, which may stall, vanish and come back."""

import os
import termios
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

import serial

from wheel_controller.motion import Wheels
from wheel_controller.protocols import PROTOCOLS
from wheel_controller.settings import DriveSettings
from wheel_controller.state import LinkState
from wheelchair_core.errors import UserError

_PORT_ERRORS = (OSError, termios.error)  # pyserial lets the second through
_FRAME_GAP_S = 0.008  # a WHILL drops frames less than 5 ms apart
_FRAME_LIFE_S = 0.1
# A USB modem's driver counts an unfinished write as a whole buffer, of some 1,280 bytes. So more
# than any one frame may be waiting for a moment, but not for as long as a frame stays fresh.
_BACKLOG = 96  # bytes
_RETRY_S = 0.25
_BY_ID = Path("/dev/serial/by-id")


def is_emulated(port: str) -> bool:
    return Path(port).resolve().parent == Path("/dev/pts")


def stable_name(port: str, by_id: Path = _BY_ID) -> str:
    """The adapter's own name, if it has one: after a replug, ttyUSB0 may be another device."""
    device = Path(port).resolve()
    return next((str(link) for link in by_id.glob("*") if link.resolve() == device), port)


def check_access(port: str) -> None:
    """Raise a UserError unless `port` is a device that we may open. Nothing is written."""
    if not Path(port).is_char_device():
        raise UserError(f"{port}: {'not a serial' if Path(port).exists() else 'no such'} port")
    if not os.access(port, os.R_OK | os.W_OK):
        raise UserError(f"{port}: permission denied: join the group that owns it, often dialout")


class Link:
    """Never waits, and never raises: whatever goes wrong becomes its `fault`."""

    def __init__(self, settings: DriveSettings, clock: Callable[[], float]) -> None:
        self.protocol = PROTOCOLS[settings.protocol](settings)
        self.emulated = False
        self.free_at = -inf  # when the line can take the next frame
        self._name, self._clock = stable_name(settings.port), clock
        self._port: serial.Serial | None = None
        self._trouble = "the port is not open"
        self._retry_at = -inf
        self._line: list[Any] = []  # the terminal's settings, as we made them
        self._backed_up_at = inf

    def fault(self, now: float) -> str:
        fault = self.protocol.fault(now)
        return self._trouble or (fault.text if fault else "")

    def state(self, now: float) -> LinkState:
        if self._trouble:
            return LinkState.LOST
        if fault := self.protocol.fault(now):
            return fault.state
        return LinkState.READY if self.protocol.confirms else LinkState.UNCONFIRMED

    def listen(self, now: float) -> None:
        """Take in what the controller has said, or try to open the port."""
        try:
            if self._port and termios.tcgetattr(self._port.fileno()) != self._line:
                self._drop(f"{self._name}: another program changed its settings", now)
            elif self._port:
                self.protocol.receive(self._port.read(4096), now)
            elif now >= self._retry_at:
                self._open()
        except _PORT_ERRORS as error:
            self._fail(error, now)

    def drive(self, wheels: Wheels, now: float) -> None:
        self.write(self.protocol.frame(wheels, now), now)

    def write(self, frame: bytes, now: float) -> None:
        if not self._port or not frame:
            return
        bits = len(frame) * (9 + self.protocol.stop_bits)
        try:
            draining = self.protocol.acknowledges and not self.protocol.fault(now)
            backed_up = self._port.out_waiting > _BACKLOG and not draining
            self._backed_up_at = min(self._backed_up_at, now) if backed_up else inf
            if now - self._backed_up_at >= _FRAME_LIFE_S:
                raise BlockingIOError
            # If we were suspended since `now`, the chair has stopped, and this would restart it.
            fresh = self._clock() - now < _FRAME_LIFE_S
            # pyserial's own write waits or spins on a full port, and with a time-out it reports a
            # failure whenever this process loses the processor at the wrong moment.
            if fresh and os.write(self._port.fileno(), frame) < len(frame):
                raise BlockingIOError
        except _PORT_ERRORS as error:
            self._fail(error, now)
        self.free_at = self._clock() + bits / self.protocol.baud + _FRAME_GAP_S

    def leave(self, sleep: Callable[[float], None]) -> None:
        """Send the last frames, which leave the controller stopped, and close."""
        for frame in self.protocol.farewell():
            sleep(max(self.free_at - self._clock(), 0.0) + _FRAME_GAP_S)
            self.write(frame, self._clock())
        self.close()

    def close(self) -> None:
        if port := self._port:
            self._port = None
            with suppress(*_PORT_ERRORS):
                port.close()

    def _open(self) -> None:
        self._port = serial.Serial(
            self._name,
            self.protocol.baud,
            stopbits=self.protocol.stop_bits,
            timeout=0,
            exclusive=True,
        )
        self._line, self._backed_up_at = termios.tcgetattr(self._port.fileno()), inf
        self.emulated = is_emulated(self._name)
        self.protocol.restart()
        self._trouble = ""

    def _fail(self, error: Exception, now: float) -> None:
        if isinstance(error, BlockingIOError):
            trouble = f"{self._name} takes no more data"
        elif isinstance(error, OSError) and error.errno:
            busy = isinstance(error.__context__, BlockingIOError)
            trouble = f"{self._name}: {'in use' if busy else os.strerror(error.errno)}"
        else:
            trouble = f"{self._name} was lost"
        self._drop(trouble, now)

    def _drop(self, trouble: str, now: float) -> None:
        """Close the port. Opening it again restores its settings."""
        self._trouble = trouble
        if self._port:
            with suppress(*_PORT_ERRORS):
                self._port.reset_output_buffer()  # or old speeds would play out later
        self.close()
        self._retry_at = now + _RETRY_S
