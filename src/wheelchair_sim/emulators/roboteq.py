"""A two-channel Roboteq in open loop."""

from math import inf

from wheelchair_sim.emulators.base import Emulator


class RoboteqEmulator(Emulator):
    """It echoes. Its time-out is a second after each reboot, only `!` commands feed it, and the
    first of those after it has fired brings back the speeds from before. It slows down
    no faster than its MDEC, which a reboot sets back to the factory's."""

    baud = 115200
    mixing = 0
    max_rpm = 1000
    fault_flags = 0

    def reboot(self) -> None:
        super().reboot()
        self._timeout_s = 1.0
        self._power = [0, 0]
        self.deceleration = [10_000, 10_000]  # in tenths of an RPM a second

    def _decelerations(self) -> tuple[float, float]:
        first, second = (rate / 10 / self.max_rpm or inf for rate in self.deceleration)
        return first, second

    def _parse(self, data: bytes, elapsed: float) -> bytes:
        *lines, rest = data.replace(b"_", b"\r").split(b"\r")
        for line in filter(None, lines):
            self.send(b"%s\r%s\r" % (line, self._answer(line).encode()))
        return rest

    def _answer(self, line: bytes) -> str:
        name, _, arguments = line.upper().partition(b" ")
        try:
            numbers = [int(word) for word in arguments.split()]
        except ValueError:
            return "-"
        match name, *numbers:
            case b"!M", int(first), int(second):
                self._power = [first, second]
            case b"!G", 1 | 2 as channel, int(power):
                self._power[channel - 1] = power
            case b"^RWD", int(milliseconds):
                self._timeout_s = milliseconds / 1000 or None
                return "+"
            case (b"~RWD",):
                return f"RWD={round((self._timeout_s or 0) * 1000)}"
            case b"^MDEC", 1 | 2 as channel, int(rate) if 0 <= rate <= 500_000:
                self.deceleration[channel - 1] = rate
                return "+"
            case (b"~MDEC",):
                return "MDEC={}:{}".format(*self.deceleration)
            case (b"~MXRPM",):
                return f"MXRPM={self.max_rpm}:{self.max_rpm}"
            case (b"~MXMD",):
                return f"MXMD={self.mixing}"
            case (b"?FF",):
                return f"FF={self.fault_flags}"
            case _:
                return "-"
        self._command_power(*(power / 1000 for power in self._power))
        return "+"
