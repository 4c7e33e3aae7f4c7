"""What every protocol provides."""

from abc import ABC, abstractmethod
from math import isfinite
from typing import NamedTuple

from wheel_controller.motion import Wheels
from wheel_controller.settings import DriveSettings
from wheel_controller.state import LinkState

TIMEOUT_MS = 200  # each controller's own, after which it stops without us
REPLY_TIMEOUT_S = 0.2


def clamped(value: float, lowest: int, highest: int) -> int:
    """The nearest whole number in range, and 0 for NaN and infinity: never the other sign."""
    return round(min(max(value, lowest), highest)) if isfinite(value) else 0


class Fault(NamedTuple):
    state: LinkState
    text: str


class Protocol(ABC):
    """One conversation with a controller. Times are seconds on a steady clock."""

    baud: int
    stop_bits = 1
    confirms = True  # whether the controller answers, so that we know it is there
    acknowledges = False  # whether it answers each frame, which shows that the line drains

    def __init__(self, settings: DriveSettings) -> None:
        self._settings = settings
        self.may_switch_on = True
        self.restart()

    @property
    def joystick_in_use(self) -> bool:
        return False

    def battery_percent(self, now: float) -> int | None:
        """The charge, if the controller has just reported it."""
        return None

    def measured(self, now: float) -> Wheels | None:
        """The wheels' real speeds, if the controller has just reported them."""
        return None

    @abstractmethod
    def restart(self) -> None:
        """The port was opened: forget all that the controller said before."""

    @abstractmethod
    def receive(self, data: bytes, now: float) -> None:
        """Take whatever came from the port, cut anywhere."""

    @abstractmethod
    def fault(self, now: float) -> Fault | None:
        """Why the controller cannot be driven, if it cannot."""

    @abstractmethod
    def frame(self, wheels: Wheels, now: float) -> bytes:
        """What to write next, in one piece. It may be nothing."""

    @abstractmethod
    def farewell(self) -> list[bytes]:
        """The last frames, which leave the chair stopped."""
