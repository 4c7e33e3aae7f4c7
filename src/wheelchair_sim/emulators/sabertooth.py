"""A Sabertooth 2x25 V2 in packet serial mode."""

import re

from wheelchair_sim.emulators.base import Emulator

_PACKET = re.compile(rb"[\x80-\x87][\x00-\x7f]{3}")


class SabertoothEmulator(Emulator):
    """It never answers. Its time-out is off until it is set, and again after every reboot."""

    baud = 9600
    address = 128

    def reboot(self) -> None:
        super().reboot()
        self._timeout_s = None
        self._power = [0.0, 0.0]

    def _parse(self, data: bytes, elapsed: float) -> bytes:
        commanded, end = False, 0
        for packet in _PACKET.finditer(data):
            address, command, value, checksum = packet[0]
            end = packet.end()
            if address != self.address or (address + command + value) % 128 != checksum:
                continue
            if command == 14:
                self._timeout_s = value / 10 or None
            elif command in (0, 1, 4, 5):
                self._power[command // 4] = (-1) ** command * value / 127
                commanded = True
        if commanded:
            self._command(self.motors.wheels(self._power))
        return data[end:][-3:]
