"""A Sabertooth 2x25 V2 in packet serial mode."""

import re

from wheelchair_tools.emulators.base import FULL_POWER_SPEED, Emulator

_PACKET = re.compile(rb"[\x80-\x87][\x00-\x7f]{3}")


class SabertoothEmulator(Emulator):
    """It never answers. Its time-out is off until it is set, and again after every reboot."""

    baud = 9600
    address = 128

    def reboot(self) -> None:
        super().reboot()
        self._timeout_s = None

    def _parse(self, data: bytes, elapsed: float) -> bytes:
        wheels, end = None, 0
        for packet in _PACKET.finditer(data):
            address, command, value, checksum = packet[0]
            end = packet.end()
            if address != self.address or (address + command + value) % 128 != checksum:
                continue
            if command == 14:
                self._timeout_s = value / 10 or None
            elif command in (0, 1, 4, 5):
                speed = (-1) ** command * value / 127 * FULL_POWER_SPEED
                side = "left" if command < 4 else "right"
                wheels = (wheels or self.wheels)._replace(**{side: speed})
        if wheels:
            self._command(wheels)
        return data[end:][-3:]
