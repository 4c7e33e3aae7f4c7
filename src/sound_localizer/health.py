"""Which microphones have failed."""

from math import log10

from wheelchair_core.blocks import Real

_MEMORY = 0.8  # per block
_DEAD_DB = -18.0
_ROARING_DB = 15.0
_HYSTERESIS = 0.7


class MicrophoneHealth:
    """A microphone has failed while its level is far from that of the others."""

    def __init__(self, channels: int) -> None:
        self._offsets_db = [0.0] * channels
        self._failed: tuple[int, ...] = ()

    def push(self, powers: Real) -> tuple[int, ...]:
        """The failed channels, given each one's power in another block."""
        levels = [10 * log10(power + 1e-12) for power in powers.tolist()]
        usual = sorted(levels)[len(levels) // 2]
        self._offsets_db = [
            _MEMORY * old + (1 - _MEMORY) * min(max(level - usual, 2 * _DEAD_DB), 2 * _ROARING_DB)
            for old, level in zip(self._offsets_db, levels, strict=True)
        ]
        badness = [max(each / _DEAD_DB, each / _ROARING_DB) for each in self._offsets_db]
        self._failed = tuple(
            channel
            for channel, bad in enumerate(badness)
            if bad > (_HYSTERESIS if channel in self._failed else 1) and bad > min(badness)
        )
        return self._failed
