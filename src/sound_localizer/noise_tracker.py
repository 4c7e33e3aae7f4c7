"""MUSIC's noise directions, held steady from one renewal to the next."""

import numpy as np

from sound_localizer.music import DirectionFinder, Subspaces
from wheelchair_core.blocks import Complex, Index, Real
from wheelchair_core.geometry import MicArray

_MEMORY = 0.55  # of the spectrum, per renewal
_NOISES = 3
_APPEARS, _LASTS = 1.35, 1.25  # the spectrum's value that starts a track, and that keeps it
_SAME_SOURCE = np.cos(np.radians(25))


class NoiseTracker:
    def __init__(self, array: MicArray, hertz: Real, exponent: float) -> None:
        self._finder = DirectionFinder(array, hertz)
        self._exponent = exponent
        self._spectrum: Real = np.ones(len(self._finder.angles))
        self._tracks: Index = np.empty(0, int)  # places in the grid

    @property
    def directions(self) -> Real:
        """(source, azimuth and elevation). A source keeps its order as it moves."""
        return self._finder.angles[self._tracks]

    def renew(self, covariance: Complex) -> None:
        latest = self._finder.spectrum(Subspaces(covariance, self._exponent))
        self._spectrum = _MEMORY * self._spectrum + (1 - _MEMORY) * latest
        # A weak peak beside a strong one is its side lobe.
        lobes = 1 + (float(self._spectrum.max()) - 1) / 2
        peaks = self._finder.peaks(self._spectrum, 2 * _NOISES, max(_LASTS, lobes))
        vectors = self._finder.vectors
        together = vectors[self._tracks] @ vectors[peaks].T > _SAME_SOURCE
        kept = [peaks[row.argmax()] for row in together if row.any()]
        tracks = np.array([*kept, *peaks[self._spectrum[peaks] > _APPEARS]], int)
        repeated = np.tril(vectors[tracks] @ vectors[tracks].T > _SAME_SOURCE, -1).any(axis=1)
        self._tracks = tracks[~repeated][:_NOISES]
