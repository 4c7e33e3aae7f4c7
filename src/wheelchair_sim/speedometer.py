"""What an onlooker would see of an emulated chair's wheels, as lines of text."""

from itertools import pairwise

from wheel_controller.motion import STILL, Wheels
from wheelchair_sim.emulators.base import Emulator

_STEADY_S = 0.15


class Speedometer:
    """Tells the wheel speeds each time that they settle, and at rest how far each wheel went."""

    def __init__(self, chair: Emulator) -> None:
        self._chair = chair
        self._shown = _speeds(STILL)
        self._counted = 0  # The history up to this entry has been told.

    def news(self, now: float) -> list[str]:
        history = self._chair.history[self._counted :]
        since, wheels = history[-1]
        if now < since + _STEADY_S:
            return []
        lines = []
        if (speeds := _speeds(wheels)) != self._shown:
            self._shown = speeds
            lines.append(speeds)
        if wheels == STILL and len(history) > 1:
            self._counted += len(history) - 1
            spans = [(end - start, each) for (start, each), (end, _) in pairwise(history)]
            left, right = (sum(s * each[side] for s, each in spans) for side in (0, 1))
            lines.append(f"travel: left {_way(left)}, right {_way(right)}")
        return lines


def _speeds(wheels: Wheels) -> str:
    return f"wheels: left {wheels.left:+.2f} m/s, right {wheels.right:+.2f} m/s"


def _way(metres: float) -> str:
    return f"{abs(metres):.2f} m {'forward' if metres > 0 else 'backward'}" if metres else "none"
