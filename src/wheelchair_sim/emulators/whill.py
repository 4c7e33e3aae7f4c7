"""A WHILL Model CR."""

from wheel_controller.motion import STILL, Wheels
from wheelchair_sim.emulators.base import Emulator

_UNIT = 0.004 / 3.6  # m/s
_FRAME_GAP_S = 0.005
_LONGEST = 12


def _checksum(data: bytes) -> int:
    result = 0
    for byte in data:
        result ^= byte
    return result


def _number(data: bytes) -> int:
    return int.from_bytes(data, signed=True)


class WhillEmulator(Emulator):
    """It starts switched off, and ignores the first power-on and frames under 5 ms apart. Once
    on, it answers no power-on. A velocity
    lasts 200 ms, and locks the joystick out until that is handed back."""

    baud = 38400
    two_stop_bits = True
    joystick = 0
    error = 0
    battery_percent = 87
    left_sign = -1  # which way its left motor's speed counts, of which the maker says nothing
    dropped_frames = 0

    def reboot(self) -> None:
        super().reboot()
        self._timeout_s = 0.2
        self.powered = self.joystick_locked = self._roused = False
        self._stream_s: float | None = None
        self._streamed_at = self._line_free_at = 0.0

    def poll(self, now: float) -> None:
        super().poll(now)
        if self._stream_s is not None and now >= self._streamed_at + self._stream_s:
            self._streamed_at = now
            self._reply(self._state())

    def _parse(self, data: bytes, elapsed: float) -> bytes:
        while len(data) > 1:
            size = data[1] + 2
            if data[0] == 0xAF and len(data) < size <= _LONGEST:
                break
            if data[0] != 0xAF or not 4 <= size <= _LONGEST or _checksum(data[:size]):
                data = data[1:]
                continue
            # A frame is known only to have come since the last poll, so it gets the best case.
            if self._line_free_at > self._now:
                self.dropped_frames += 1
            else:
                self._line_free_at = max(self._line_free_at, self._now - elapsed) + _FRAME_GAP_S
                self._obey(data[2], data[3 : size - 1])
            data = data[size:]
        return data

    def _obey(self, command: int, data: bytes) -> None:
        if command == 0x00:
            self._stream_s = _number(data[1:3]) / 1000
        elif command == 0x01:
            self._stream_s = None
        elif command == 0x02 and not (self.powered and data == b"\x01"):
            self.powered, self._roused = self._roused and data == b"\x01", True
            if self.powered:
                self._reply(b"\x52")
        elif command in (0x03, 0x08) and self.powered:
            self.joystick_locked = data[:1] == b"\x00"
            front, side = _number(data[1:3]) * _UNIT, _number(data[3:5]) * _UNIT
            driving = command == 0x08 and self.joystick_locked
            self._command(Wheels(front + side / 2, front - side / 2) if driving else STILL)

    def _state(self) -> bytes:
        data = bytearray(29)
        data[12], data[14] = self.joystick % 256, self.battery_percent
        data[25], data[27] = self.powered, self.error
        data[21:23] = round(self.wheels.right / _UNIT).to_bytes(2, signed=True)
        data[23:25] = round(self.left_sign * self.wheels.left / _UNIT).to_bytes(2, signed=True)
        return b"\x01" + data

    def _reply(self, payload: bytes) -> None:
        frame = bytes([0xAF, len(payload) + 1, *payload])
        self.send(frame + bytes([_checksum(frame)]))
