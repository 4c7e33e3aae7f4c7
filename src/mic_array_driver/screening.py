"""Finds audio in which a "stop" could be missed, or a bystander taken for the rider."""

from collections import deque

import numpy as np

from mic_array_driver.covering import CoverDetector
from mic_array_driver.settings import DriverSettings
from mic_array_driver.upmix import UpmixDetector
from wheelchair_core.blocks import BLOCK, Index, Real
from wheelchair_core.geometry import load_array
from wheelchair_core.stft import band, power

NO_ARRAY = (
    "the input is no array: its channels are copies or mixes of one or two microphones. "
    "Name the array's sound card with --input"
)

_REMEMBERED = 64  # blocks: more than a sound card's ring buffer holds
_LINGERS = 32  # blocks for which a fault that only sound reveals outlasts that sound
_LOW, _HIGH = band(300, 1200), band(1200, 7000)
_PEAKS = 20  # The strongest bins are cut down to the next, so that no tone or whine decides.
_WINDOW = np.hanning(BLOCK)[:, None] / np.linalg.norm(np.hanning(BLOCK))


class Screening:
    """The later stages do without one microphone. They cannot be trusted to do without two.

    `levels` are those of the last block, and `bad_channels` the microphones that were found muted,
    garbled or covered in it.
    """

    def __init__(self, settings: DriverSettings) -> None:
        array = load_array(settings.array)
        self.configure(settings)
        self.levels: Real = np.empty(0)
        self.bad_channels: tuple[int, ...] = ()
        self._window = _WINDOW * 10 ** (-array.gains_db / 20)
        self._upmix, self._cover = UpmixDetector(array.channels), CoverDetector(array.channels)
        self._recent: deque[int] = deque(maxlen=_REMEMBERED)
        self._lingering: tuple[str, tuple[int, ...]] = "", ()
        self._blocks_left = 0

    def configure(self, settings: DriverSettings) -> None:
        self._quietest = 10 ** (settings.muted_db / 20)
        self._loudest = 10 ** (settings.overload_db / 20)

    def fault(self, block: Real) -> str:
        """What is wrong with the next block (sample, microphone), if anything."""
        with np.errstate(all="ignore"):
            self.levels = levels = block.std(axis=0)
        garbled = ~(levels <= self._loudest)  # which takes in NaN
        failed = garbled | (levels < self._quietest)
        self.bad_channels = tuple(np.flatnonzero(failed).tolist())
        if len(self.bad_channels) > 1:
            if garbled.any():
                return _named(self.bad_channels, "garbled")
            padded = 0 < len(levels) - len(self.bad_channels) <= 2 < len(self.bad_channels)
            return _named(self.bad_channels, "muted" + ", or the input is no array" * padded)
        fingerprint = hash(block.tobytes())
        repeated = fingerprint in self._recent
        self._recent.append(fingerprint)
        if repeated:
            return "the audio repeats itself"
        self._compare(np.where(failed, 0, block) if self.bad_channels else block)
        if not self._blocks_left:
            return ""
        fault, self.bad_channels = self._lingering
        return fault

    def _compare(self, block: Real) -> None:
        """Look for the faults that show only between the channels."""
        spectra = np.fft.rfft(block * self._window, axis=0)
        high = spectra[_HIGH]
        strengths = power(high).sum(axis=1, keepdims=True) + 1e-30
        ceiling = np.partition(strengths, -_PEAKS, axis=0)[-_PEAKS]
        high = high * np.sqrt(np.minimum(ceiling / strengths, 1))
        covariances = np.array([(b.T @ b.conj()).real / len(b) for b in (spectra[_LOW], high)])
        covered = self._cover.push(covariances)
        self._blocks_left = max(self._blocks_left - 1, 0)
        if self._upmix.push(covariances[1]):
            self._lingering, self._blocks_left = (NO_ARRAY, ()), _LINGERS
        elif len(covered) > 1:
            fault = _named(covered, "covered or dead")
            self._lingering, self._blocks_left = (fault, tuple(covered.tolist())), _LINGERS


def _named(channels: Index | tuple[int, ...], state: str) -> str:
    return f"microphones {', '.join(map(str, channels))} are {state}"
