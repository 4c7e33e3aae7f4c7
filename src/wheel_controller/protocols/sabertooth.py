"""Dimension Engineering's Sabertooth in packet serial mode."""

from wheel_controller.motion import STILL, Wheels
from wheel_controller.power import motor_powers
from wheel_controller.protocols.base import TIMEOUT_MS, Protocol, clamped
from wheel_controller.settings import DriveSettings

FULL_POWER = 126
_AUTOBAUD = b"\xaa"
_FORWARD = {1: 0, 2: 4}  # the command for each motor; the next one up is backward
_SET_TIMEOUT = 14


def packet(address: int, command: int, value: int) -> bytes:
    return bytes([address, command, value, (address + command + value) & 0x7F])


def motor(address: int, number: int, power: float) -> bytes:
    level = clamped(power, -FULL_POWER, FULL_POWER)
    return packet(address, _FORWARD[number] + (level < 0), abs(level))


def timeout(address: int, milliseconds: int) -> bytes:
    return packet(address, _SET_TIMEOUT, -(-milliseconds // 100))


class Sabertooth(Protocol):
    """The line is one-way, and a brown-out silently removes the time-out. So every frame sets the
    time-out again, before it sets the power."""

    confirms = False

    def __init__(self, settings: DriveSettings) -> None:
        super().__init__(settings)
        self.baud = settings.sabertooth_baud

    def restart(self) -> None:
        self._greeting = _AUTOBAUD

    def receive(self, data: bytes, now: float) -> None:
        """It never says anything."""

    def fault(self, now: float) -> str:
        return ""

    def frame(self, wheels: Wheels, now: float) -> bytes:
        greeting, self._greeting = self._greeting, b""
        return greeting + self._drive(wheels)

    def farewell(self) -> list[bytes]:
        return [self._drive(STILL)]

    def _drive(self, wheels: Wheels) -> bytes:
        address = self._settings.sabertooth_address
        first, second = motor_powers(wheels, self._settings)
        return (
            timeout(address, TIMEOUT_MS)
            + motor(address, 1, first * FULL_POWER)
            + motor(address, 2, second * FULL_POWER)
        )
