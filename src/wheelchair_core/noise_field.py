"""The spatial covariance of everything but the rider, learnt while the rider is silent."""

from bisect import bisect, bisect_left
from collections import deque

import numpy as np

from wheelchair_core.blocks import Complex
from wheelchair_core.stft import correlation, power

_BATCH = 8  # blocks from one refresh to the next
_GUARD = 6  # blocks left out before and after the rider speaks: soft onsets, and echoes
_MEMORY = 64  # blocks
_NOVEL = 0.25  # steady noise adds up to this in two refreshes, and a change in one
_LARGEST_FALL = 3.0  # old noise counts for at most this many times the power of the new
_PATIENCE = 12  # refreshes without a quiet block, after which the "rider" may be a machine
_FLOOR = 1e-7  # of the mean over all bins, for bins that an 8 kHz recording leaves empty


class NoiseField:
    """`covariance`, its `loaded` form and the `inverse` of that are (bin, microphone, microphone).

    `loading` is the share of the noise power added to the diagonal before inversion. The more
    there is, the less the inverse relies on exact microphone positions and gains.
    """

    def __init__(self, bins: int, channels: int, loading: float) -> None:
        self._loading = loading
        self._waiting: deque[tuple[int, Complex]] = deque()
        self._rider_blocks: deque[int] = deque(maxlen=4 * _BATCH)
        self._novelty = 0.0
        self._failed: tuple[int, ...] = ()
        self._blocks = self._learnt = self._starved = 0
        self.covariance: Complex = np.zeros((bins, channels, channels), np.complex64)
        self.loaded: Complex = self.covariance + np.eye(channels, dtype=np.float32)
        self.inverse: Complex = self.loaded

    @property
    def ready(self) -> bool:
        return self._learnt >= _BATCH

    def push(self, spectra: Complex, rider: bool, failed: tuple[int, ...]) -> None:
        """Take a block's spectra (bin, microphone, frame), the user flag, and the microphones to
        leave out."""
        self._blocks += 1
        if rider:
            self._rider_blocks.append(self._blocks)
        self._waiting.append((self._blocks, spectra))
        stale, self._failed = failed != self._failed, failed
        if (not self.ready or self._blocks % _BATCH == 0) and (noise := self._take_noise()):
            stale |= self._learn(noise)
        if stale:
            self._invert()

    def _take_noise(self) -> list[Complex]:
        # A block waits, in case it turns out to be the start of a word. At first there is no
        # telling, and the sooner something is known of the noise, the better.
        count = len(self._waiting) - (_BATCH if self.ready else 0)
        ripe = [self._waiting.popleft() for _ in range(count)]
        rider = self._rider_blocks
        noise = [
            s for at, s in ripe if bisect_left(rider, at - _GUARD) == bisect(rider, at + _GUARD)
        ]
        self._starved = 0 if noise else self._starved + 1
        if self._starved > _PATIENCE:
            return [min((spectra for _, spectra in ripe), key=lambda s: power(s).sum())]
        return noise

    def _learn(self, noise: list[Complex]) -> bool:
        """Returns whether so much is new that `inverse` is out of date."""
        new = correlation(np.concatenate(noise, axis=2))
        self._learnt += len(noise)
        share = len(noise) / min(self._learnt, _MEMORY)
        # Without this cap, one slammed door would leave the rider unheard for seconds.
        old_power, new_power = (np.einsum("fmm->f", r).real + 1e-20 for r in (self.covariance, new))
        kept = (1 - share) * np.minimum(old_power, _LARGEST_FALL * new_power) / old_power
        self.covariance = kept[:, None, None] * self.covariance + share * new
        self._novelty += float(1 - np.mean(kept * old_power / (old_power + share * new_power)))
        return self._novelty > _NOVEL

    def _invert(self) -> None:
        self._novelty = 0.0
        failed, loaded = list(self._failed), self.covariance.copy()
        loaded[:, failed] = loaded[:, :, failed] = 0
        diagonal = np.einsum("fmm->fm", loaded)
        usual = diagonal.real.sum(axis=1, keepdims=True) / (loaded.shape[1] - len(failed))
        usual += _FLOOR * usual.mean() + 1e-12
        # A microphone that hears no noise is more likely deaf than lucky.
        diagonal[:] = np.maximum(diagonal.real, usual / 3) + self._loading * usual
        self.loaded, self.inverse = loaded, np.linalg.inv(loaded)
        self.inverse[:, failed] = 0
