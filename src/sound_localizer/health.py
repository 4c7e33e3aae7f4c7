"""Which microphones have failed."""

import numpy as np

from wheelchair_core.blocks import Real

_MEMORY = 0.8  # per block
_DEAD_DB = -18.0
_ROARING_DB = 15.0
_HYSTERESIS = 0.7


class MicrophoneHealth:
    """A microphone has failed while its level is far from that of the others."""

    def __init__(self, channels: int) -> None:
        self._offsets_db = np.zeros(channels)
        self._failed = np.zeros(channels, bool)

    def push(self, powers: Real) -> tuple[int, ...]:
        """The failed channels, given each one's power in another block."""
        levels = 10 * np.log10(powers + 1e-12)
        offsets = levels - sorted(levels.tolist())[len(levels) // 2]
        offsets = np.minimum(np.maximum(offsets, 2 * _DEAD_DB), 2 * _ROARING_DB)
        self._offsets_db = _MEMORY * self._offsets_db + (1 - _MEMORY) * offsets
        badness = np.maximum(self._offsets_db / _DEAD_DB, self._offsets_db / _ROARING_DB)
        self._failed = badness > np.where(self._failed, _HYSTERESIS, 1)
        self._failed[badness.argmin()] = False
        return tuple(self._failed.nonzero()[0].tolist())
