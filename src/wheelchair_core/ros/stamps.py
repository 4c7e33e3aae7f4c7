"""A block's stamp is the ROS time of its first sample, and also its sequence number."""

from wheelchair_core.blocks import BLOCK, RATE

BLOCK_NS = BLOCK * 10**9 // RATE
SLEW_NS = BLOCK_NS // 1000  # how far a stamp may give way to a sound card's own clock


class Sequence:
    """Finds where a stream of stamps breaks."""

    def __init__(self) -> None:
        self._last: int | None = None

    def breaks_at(self, stamp_ns: int) -> bool:
        """Whether anything was lost, repeated or reordered between the last block and this one."""
        last, self._last = self._last, stamp_ns
        return last is not None and abs(stamp_ns - last - BLOCK_NS) > SLEW_NS
