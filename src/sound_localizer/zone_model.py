"""How well a sound's time differences of arrival fit each zone around the chair.

Each zone is a kernel density over the path differences of its points. The kernel is the error to be
expected in them, most of which neighbouring microphones share, since they are on one board.
"""

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.zones import RIDER_ZONES, Zone, sample_zone

_POINTS = 1500  # in each zone
_BOARD_M = 0.006  # The standard deviation of a board's place.
_RIGID_M = 0.2  # Microphones that are closer than this move together.
_OWN_M = 0.0005  # The standard deviation of one microphone's delay, beyond its board's.


class ZoneModel:
    def __init__(self, array: MicArray) -> None:
        self._array, rng = array, np.random.default_rng(0)
        shared = np.exp(-((array.ranges(array.microphones) / _RIGID_M) ** 2) / 2)
        # A delay that all microphones share says nothing, so it is given a huge variance.
        self._errors = _BOARD_M**2 * shared + _OWN_M**2 * np.eye(array.channels)
        self._whitening = np.linalg.cholesky(np.linalg.inv(self._errors + 1.0))
        points = np.concatenate([sample_zone(zone, array, _POINTS, rng) for zone in Zone])
        centres = array.path_differences(points) @ self._whitening
        self._centres = np.vstack([centres.T, -(centres**2).sum(axis=1) / 2]).astype(np.float32)

    def log_likelihoods(self, paths_m: Real) -> Real:
        """(2, zone) for path differences (microphone,): if those were measured as exactly as the
        kernel assumes, and if their errors are nearly three times as large."""
        whitened = paths_m @ self._whitening
        scores = np.append(whitened, 1).astype(np.float32) @ self._centres
        scores = scores.reshape(len(Zone), -1)
        best = scores.max(axis=1, keepdims=True)
        broad = np.exp(np.maximum(scores - best, -80) / 8)
        sharp = np.square(np.square(np.square(broad)))
        nearest = best.T - whitened @ whitened / 2
        return np.log([sharp.mean(axis=1), broad.mean(axis=1)]) + nearest / [[1], [8]]

    def confusions(self, trials: int = 300) -> dict[Zone, float]:
        """For each zone but the rider's, the share of it that delays alone cannot tell from the
        rider: it fits a rider's zone at least a third as well as it fits any other."""
        rng, shares = np.random.default_rng(1), {}
        for zone in [*Zone][len(RIDER_ZONES) :]:
            paths = self._array.path_differences(sample_zone(zone, self._array, trials, rng))
            paths += rng.multivariate_normal(np.zeros(self._array.channels), self._errors, trials)
            fits = np.array([self.log_likelihoods(each)[0] for each in paths])
            rider, others = (part.max(axis=1) for part in np.hsplit(fits, [len(RIDER_ZONES)]))
            shares[zone] = float(np.mean(rider > others - np.log(3)))
        return shares
