"""A Sabertooth 2x25 V2 in packet serial mode."""

import re

from wheelchair_sim.emulators.base import Emulator

_PACKET = re.compile(rb"[\x80-\x87][\x00-\x7f]{3}")


class SabertoothEmulator(Emulator):
    """It never answers. Its time-out is off until it is set, and again after every reboot.
    Its `ramp` is in EEPROM, and outlasts one."""

    baud = 9600
    address = 128
    ramp = 1
    eeprom_writes = 0

    def reboot(self) -> None:
        super().reboot()
        self._timeout_s = None
        self._power = [0.0, 0.0]

    def _decelerations(self) -> tuple[float, float]:
        """The manual gives the seconds from full forward to full reverse."""
        steps_a_second = 1000 * max(self.ramp, 1) if self.ramp <= 10 else 15.25 * (self.ramp - 10)
        return (2 * steps_a_second / 256,) * 2

    def _parse(self, data: bytes, elapsed: float) -> bytes:
        commanded, end = False, 0
        for packet in _PACKET.finditer(data):
            address, command, value, checksum = packet[0]
            end = packet.end()
            if address != self.address or (address + command + value) % 128 != checksum:
                continue
            if command == 14:
                self._timeout_s = value / 10 or None
            elif command == 16:
                self.ramp, self.eeprom_writes = value, self.eeprom_writes + 1
            elif command in (0, 1, 4, 5):
                self._power[command // 4] = (-1) ** command * value / 127
                commanded = True
        if commanded:
            self._command_power(*self._power)
        return data[end:][-3:]
