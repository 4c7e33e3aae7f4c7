"""MUSIC (Schmidt, 1986), as in the paper's equations 4 to 9."""

import numpy as np

from sound_localizer.steered import SteeredPower
from wheelchair_core.blocks import Complex, Index, Real
from wheelchair_core.geometry import MicArray, Paths, unit_vectors

_DIRECTIONS = 1000
_NEIGHBOURS = 8
_SHARPNESS = 4  # In a short-time pseudospectrum, a bin weighs its signal share to this power.
_ROUNDING = 0.002  # Rounded delays leave this much of even a perfect fit.


class Subspaces:
    """Equations 4 to 7, for correlation matrices (bin, microphone, microphone).

    For each bin, `sources` is the source count, `signal` the projector onto the signal subspace,
    `share` that subspace's share of the power, and `largest` the largest eigenvalue.
    Give `sources` where the count is known.
    """

    def __init__(self, correlation: Complex, exponent: float, sources: int | None = None) -> None:
        values, vectors = np.linalg.eigh(correlation)  # ascending
        channels = values.shape[1]
        largest = np.maximum(values[:, -1:], 1e-20)
        smallest = np.maximum(values[:, :1], 1e-6 * largest)  # below that it is rounding error
        chosen = values >= largest**exponent * smallest ** (1 - exponent)
        if sources is not None:
            chosen[:] = np.arange(channels) >= channels - sources
        chosen[:, 0] = False
        self.largest = largest[:, 0]
        self.sources = chosen.sum(axis=1)
        self.share = np.vecdot(values, chosen) / np.maximum(values.sum(axis=1), 1e-20)
        self.signal = (vectors * chosen[:, None]) @ vectors.conj().swapaxes(1, 2)


class Spectrum:
    """Equations 8 and 9 over a fixed set of waves."""

    def __init__(self, paths: Paths, hertz: Real) -> None:
        self._in_signal, self._channels = SteeredPower(paths, hertz), paths.gains.shape[1]

    def __call__(
        self, subspaces: Subspaces, weights: Real | float = 1.0, regulariser: float = 0
    ) -> Real:
        """Q or U, divided by what a random steering vector would score.

        The division keeps one threshold valid for any band, source count and array size. The
        paper's sum has no `weights` for the bins. `regulariser` is the weight of an imagined bin
        that fits nothing, which keeps the value near 1 when the real bins have little weight.
        """
        weights = np.broadcast_to(weights, subspaces.sources.shape)
        in_signal = self._in_signal(subspaces.signal, weights)
        total = weights.sum() + regulariser
        by_chance = total - weights @ subspaces.sources / self._channels
        return by_chance / np.maximum(total - in_signal, _ROUNDING * total + 1e-6)


class DirectionFinder:
    """The local maxima of equation 9. `angles` is the grid: (direction, azimuth and elevation)."""

    def __init__(self, array: MicArray, hertz: Real) -> None:
        # A flat array hears the same from above and below, so only the upper half is searched.
        lowest = 0 if np.ptp(array.microphones[:, 2]) < 0.005 else -1
        turns = np.arange(_DIRECTIONS) + 0.5
        azimuths = (turns * np.pi * (3 - np.sqrt(5))) % (2 * np.pi) - np.pi
        elevations = np.arcsin(lowest + (1 - lowest) * turns / _DIRECTIONS)
        self.angles = np.column_stack([azimuths, elevations])
        self.vectors = unit_vectors(self.angles)
        closeness = self.vectors @ self.vectors.T
        self._neighbours = np.argpartition(-closeness, _NEIGHBOURS)[:, : _NEIGHBOURS + 1]
        self.spectrum = Spectrum(array.plane_paths(self.vectors), hertz)

    def short_time_spectrum(self, subspaces: Subspaces) -> Real:
        """The pseudospectrum of only a few frames, in which many bins show no direction."""
        return self.spectrum(subspaces, subspaces.share**_SHARPNESS)

    def peaks(self, spectrum: Real, count: int, floor: float = 1.0) -> Index:
        """Up to `count` places in the grid, strongest first, where `spectrum` exceeds `floor`."""
        found = np.flatnonzero(spectrum > floor)
        found = found[spectrum[found] >= spectrum[self._neighbours[found]].max(axis=1)]
        return found[np.argsort(-spectrum[found])[:count]]
