"""Finds audio in which a "stop" could not be heard."""

from collections import deque

import numpy as np

from mic_array_driver.settings import DriverSettings
from wheelchair_core.blocks import Real

_REMEMBERED = 64  # blocks: more than a sound card's ring buffer holds


class Screening:
    """The later stages do without one microphone. They cannot be trusted to do without two."""

    def __init__(self, settings: DriverSettings) -> None:
        self._quietest = 10 ** (settings.muted_db / 20)
        self._loudest = 10 ** (settings.overload_db / 20)
        self.levels: Real = np.empty(0)  # of the last block's microphones
        self._recent: deque[int] = deque(maxlen=_REMEMBERED)

    def fault(self, block: Real) -> str:
        """What is wrong with the next block (sample, microphone), if anything."""
        with np.errstate(all="ignore"):
            self.levels = levels = block.std(axis=0)
        muted = levels < self._quietest
        garbled = ~(levels <= self._loudest)  # which takes in NaN
        if np.count_nonzero(muted | garbled) > 1:
            kind = "garbled" if garbled.any() else "muted"
            return f"microphones {', '.join(map(str, np.flatnonzero(muted | garbled)))} are {kind}"
        if (block == block[:, :1]).all():
            return "all channels carry the same sound"
        fingerprint = hash(block.tobytes())
        repeated = fingerprint in self._recent
        self._recent.append(fingerprint)
        return "the audio repeats itself" if repeated else ""
