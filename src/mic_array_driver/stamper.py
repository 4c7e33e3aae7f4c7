"""Stamps that count blocks, and yet keep to the ROS clock."""

from wheelchair_core.ros.stamps import BLOCK_NS, SLEW_NS

_JITTER_NS = 150_000_000  # more than a sound card's timing strays


class Stamper:
    """A sound card's clock drifts by some parts in 10,000, which each stamp gives way to a little.
    A larger difference means lost audio or a clock that jumped, and shows as a break."""

    def __init__(self) -> None:
        self._expected: int | None = None

    def stamp(self, captured_ns: int, after_loss: bool) -> int:
        """The stamp of the next block, whose first sample was taken at about that ROS time."""
        if self._expected is None or abs(captured_ns - self._expected) > _JITTER_NS:
            stamp = captured_ns
        elif after_loss:
            stamp = max(captured_ns, self._expected + 2 * SLEW_NS)
        else:
            stamp = min(max(captured_ns, self._expected - SLEW_NS), self._expected + SLEW_NS)
        self._expected = stamp + BLOCK_NS
        return stamp
