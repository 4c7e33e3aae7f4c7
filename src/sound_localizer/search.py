"""The steered-response search for a sound's place: the best among the rider's zones, among the
zones near the chair, and among those further away."""

from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from sound_localizer.steered import SteeredPower
from wheelchair_core.blocks import Complex, Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.stft import HERTZ, band
from wheelchair_core.zones import FAR_ZONES, NEAR_ZONES, RIDER_ZONES, Zone, sample_zone

BAND = band(250, 7000)

_SAMPLES = 6000  # points in each zone, before they are thinned
_DISTINCT_M = 0.003  # RMS path difference from the rider's zones, below which a point is left out
_SHORTLIST = 2


@dataclass(frozen=True, eq=False)
class Match:
    """`steering` is (bin, microphone), and `gain` its a^H R^-1 a for each bin."""

    score: float
    position: Real
    steering: Complex
    gain: Real


class Search:
    """Finds the point of each group of zones whose spherical wave fits the sound best.

    A coarse pass tries every point's delays. The exact measure, which allows for what whitening
    does to each wave, ranks each group's best few.
    """

    def __init__(self, array: MicArray) -> None:
        zones = _zones(array)
        self._points = np.concatenate(zones)
        self._zones = [*starmap(slice, pairwise(np.cumsum([0, *map(len, zones)])))]
        paths = array.spherical_paths(self._points)
        self._steering = paths.steering(HERTZ[BAND]).swapaxes(0, 1).copy()
        self._coarse = SteeredPower(paths._replace(gains=np.ones_like(paths.gains)), HERTZ[BAND])

    def __call__(self, heard: Complex, noise_inverse: Complex) -> list[Match]:
        """`heard` is a weighted sum of z z^H, less what noise alone would give, for the whitened
        spectra z = R^-1 y / sqrt(y^H R^-1 y). Both are (bin, microphone, microphone)."""
        coarse = self._coarse(heard, 1 / np.einsum("fmm->f", noise_inverse).real)
        shortlist = np.concatenate(
            [z.start + coarse[z].argpartition(-_SHORTLIST)[-_SHORTLIST:] for z in self._zones]
        )
        points, steering = self._points[shortlist], self._steering[shortlist].swapaxes(0, 1)
        gains = _quadratic(steering, noise_inverse)
        scores = (_quadratic(steering, heard) / gains).sum(axis=0)
        best = scores.reshape(-1, _SHORTLIST).argmax(axis=1) + _SHORTLIST * np.arange(3)
        return [Match(float(scores[i]), points[i], steering[:, i], gains[:, i]) for i in best]


def _quadratic(vectors: Complex, matrices: Complex) -> Real:
    """a^H M a, (bin, vector), for vectors (bin, vector, microphone)."""
    terms = (vectors @ matrices.swapaxes(1, 2)).view(np.float32) * vectors.view(np.float32)
    return terms @ np.ones(terms.shape[2], np.float32)


def _zones(array: MicArray) -> list[Real]:
    """Points that sound like the rider are left out of the other groups, so that the best of those
    is a second source, where there is one. The zone model tells the lookalikes from the rider."""
    rng = np.random.default_rng(0)

    def points(zones: tuple[Zone, ...], cell_m: float) -> Real:
        sampled = [sample_zone(zone, array, _SAMPLES, rng) for zone in zones]
        return _thin(np.concatenate(sampled), array, cell_m)

    def distinct(others: Real) -> Real:
        ours, theirs = array.path_differences(rider), array.path_differences(others)
        squares = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * ours @ theirs.T
        gaps_m = np.sqrt(squares.min(axis=0).clip(0) / array.channels)
        return others[gaps_m >= min(_DISTINCT_M, np.median(gaps_m))]

    # A small array hears small path differences, and needs cells in proportion.
    scale = min(float(array.ranges(array.microphones).max()) / 0.3, 1)
    rider = points(RIDER_ZONES, 0.009 * scale)
    return [rider, *(distinct(points(zones, 0.02 * scale)) for zones in (NEAR_ZONES, FAR_ZONES))]


def _thin(points: Real, array: MicArray, cell_m: float) -> Real:
    """One point for each pattern of path differences that the array can tell from the others:
    the one nearest to the middle of the points that have it."""
    paths = array.path_differences(points)
    axes = np.linalg.eigh(np.cov(paths.T))[1][:, -3:]
    cells = np.floor(paths @ axes / cell_m) @ [1, 1e3, 1e6]
    _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
    middles = np.column_stack([np.bincount(cell, axis) / counts for axis in points.T])
    order = np.lexsort([np.linalg.norm(points - middles[cell], axis=1), cell])
    return points[order[np.cumsum(counts) - counts]]
