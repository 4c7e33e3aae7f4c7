"""How well each of many waves fits a matrix, summed over frequency."""

import numpy as np

from wheelchair_core.blocks import Complex, Real
from wheelchair_core.geometry import SOUND_SPEED, Paths

_STEP_M = 0.005  # of path difference
_LEAST_STEPS = 100  # across a small array


class SteeredPower:
    """The sum of a^H M a over the bins, for steering vectors a of unit length.

    Each pair of microphones adds its cross-correlation at the wave's delay between them. So one
    small transform serves all the waves.
    """

    def __init__(self, paths: Paths, hertz: Real) -> None:
        leads_m, gains = paths
        self._first, self._second = np.triu_indices(leads_m.shape[1], 1)
        step_m = min(_STEP_M, np.ptp(leads_m, axis=1).max() / _LEAST_STEPS)
        steps = np.rint((leads_m.T[self._second] - leads_m.T[self._first]) / step_m).astype(np.intp)
        reach = np.abs(steps).max()
        lags_m = np.arange(-reach, reach + 1) * step_m
        self._lookup = steps + reach + len(lags_m) * np.arange(len(steps))[:, None]
        waves = np.exp(-2j * np.pi / SOUND_SPEED * np.outer(lags_m, hertz))
        self._to_correlation = waves.astype(np.complex64).view(np.float32).T.copy()
        gains = (gains / np.linalg.norm(gains, axis=1, keepdims=True)).T.astype(np.float32)
        self._own, self._pairs = gains**2, 2 * gains[self._first] * gains[self._second]

    def __call__(self, matrices: Complex, weights: Real) -> Real:
        """For Hermitian `matrices` (bin, microphone, microphone), and a weight for each bin."""
        weights = weights.astype(np.float32)
        pairs = np.ascontiguousarray(
            matrices[:, self._first, self._second].T * weights, np.complex64
        )
        correlations = pairs.view(np.float32) @ self._to_correlation
        across = np.einsum("pw,pw->w", correlations.take(self._lookup, mode="wrap"), self._pairs)
        return across + weights @ np.einsum("fmm->fm", matrices).real @ self._own
