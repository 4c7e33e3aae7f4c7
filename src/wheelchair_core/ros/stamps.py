"""A block's stamp is the ROS time of its first sample, and also its sequence number."""

from wheelchair_core.blocks import BLOCK, RATE

BLOCK_NS = BLOCK * 10**9 // RATE
SLEW_NS = BLOCK_NS // 1000  # how far a stamp may give way to a sound card's own clock
_CLOCK_JUMP_NS = 60 * 10**9


class Sequence:
    """Finds where a stream of stamps breaks. `lost` counts the blocks that were skipped, and at
    least one for each break."""

    def __init__(self) -> None:
        self.lost = 0
        self._last: int | None = None

    def breaks_at(self, stamp_ns: int) -> bool:
        """Whether anything was lost, repeated or reordered between the last block and this one."""
        last, self._last = self._last, stamp_ns
        if last is None or abs(gap_ns := stamp_ns - last - BLOCK_NS) <= SLEW_NS:
            return False
        self.lost += max(round(gap_ns / BLOCK_NS), 1) if gap_ns < _CLOCK_JUMP_NS else 1
        return True
