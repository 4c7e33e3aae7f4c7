"""MUSIC's noise directions, held steady from one renewal to the next."""

import numpy as np

from sound_localizer.music import DirectionFinder, Subspaces
from wheelchair_core.blocks import Complex, Real
from wheelchair_core.geometry import MicArray, unit_vectors

_MEMORY = 0.6  # of the spectrum, per renewal
_NOISES = 3
_APPEARS, _LASTS = 1.35, 1.25  # the spectrum's value that starts a track, and that keeps it
_SAME_SOURCE = np.cos(np.radians(25))


class NoiseTracker:
    """`directions` is (source, azimuth and elevation). A source keeps its order as it moves."""

    def __init__(self, array: MicArray, hertz: Real, exponent: float) -> None:
        self._finder = DirectionFinder(array, hertz)
        self._exponent = exponent
        self._spectrum: Real = np.ones(len(self._finder.angles))
        self.directions: Real = np.empty((0, 2))

    def renew(self, covariance: Complex) -> None:
        latest = self._finder.spectrum(Subspaces(covariance, self._exponent))
        self._spectrum = _MEMORY * self._spectrum + (1 - _MEMORY) * latest
        # A weak peak beside a strong one is its side lobe.
        lobes = 1 + (self._spectrum.max() - 1) / 2
        peaks = self._finder.peaks(self._spectrum, 2 * _NOISES, max(_LASTS, lobes))
        tracks: list[Real] = []
        for old in self.directions:
            tracks += [peak for peak in peaks if _together(peak, old)][:1]
        tracks += list(self._finder.peaks(self._spectrum, _NOISES, max(_APPEARS, lobes)))
        distinct = [t for n, t in enumerate(tracks) if not any(_together(t, u) for u in tracks[:n])]
        self.directions = np.reshape(distinct[:_NOISES], (-1, 2))


def _together(one: Real, other: Real) -> bool:
    return bool(unit_vectors(one) @ unit_vectors(other) > _SAME_SOURCE)
