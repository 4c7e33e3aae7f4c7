"""Dimension Engineering's Sabertooth in packet serial mode."""

from wheel_controller.motion import STILL, Wheels
from wheel_controller.power import motor_powers
from wheel_controller.protocols.base import TIMEOUT_MS, Fault, Protocol, clamped
from wheel_controller.settings import DriveSettings

FULL_POWER = 126
_AUTOBAUD = b"\xaa"
_FORWARD = {1: 0, 2: 4}  # the command for each motor; the next one up is backward
_SET_TIMEOUT, _SET_RAMP = 14, 16
_FACTORY_RAMP = 1  # a quarter of a second from full forward to full reverse


def packet(address: int, command: int, value: int) -> bytes:
    return bytes([address, command, value, (address + command + value) & 0x7F])


def motor(address: int, number: int, power: float) -> bytes:
    level = clamped(power, -FULL_POWER, FULL_POWER)
    return packet(address, _FORWARD[number] + (level < 0), abs(level))


def timeout(address: int, milliseconds: int) -> bytes:
    return packet(address, _SET_TIMEOUT, -(-milliseconds // 100))


class Sabertooth(Protocol):
    """The line is one-way, and a brown-out silently removes the time-out. So every frame sets the
    time-out again, before it sets the power.

    Its ramp is stored in EEPROM, which wears. So that is set only when the port opens, and again
    with the first move in case the Sabertooth had no power then.
    """

    confirms = False

    def __init__(self, settings: DriveSettings) -> None:
        super().__init__(settings)
        self.baud = settings.sabertooth_baud

    def restart(self) -> None:
        self._ramp = packet(self._settings.sabertooth_address, _SET_RAMP, _FACTORY_RAMP)
        self._greeting = _AUTOBAUD + self._ramp

    def receive(self, data: bytes, now: float) -> None:
        """It never says anything."""

    def fault(self, now: float) -> Fault | None:
        return None

    def frame(self, wheels: Wheels, now: float) -> bytes:
        greeting, self._greeting = self._greeting, b""
        if wheels != STILL:
            greeting, self._ramp = greeting or self._ramp, b""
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
