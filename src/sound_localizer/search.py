"""The best match for a sound inside the rider's area, close to it, and further away."""

from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from sound_localizer.steered import SteeredPower
from wheelchair_core.blocks import Complex, Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.stft import HERTZ, band

BAND = band(250, 7000)

# A funnel around and above the rider's area belongs to neither side. Nobody else's mouth is there,
# and microphones on the armrests hear little difference between it and the area.
_MARGIN_M = 0.15
_FLARE = 0.4  # metres wider for each metre above the area
_SLACK_M = 0.015  # around the area: a board that is a little out shifts where the rider seems
_KNEES_M = 0.15  # more to the front, where the rider's legs keep others away
_HIGHEST_M = 1.9  # of a mouth
_NEAR_M = 1.25  # from the middle of the area
_FURTHEST_M = 4.0
_SHORTLIST = 2


@dataclass(frozen=True, eq=False)
class Match:
    """`steering` is (bin, microphone), and `gain` its a^H R^-1 a for each bin."""

    score: float
    position: Real
    steering: Complex
    gain: Real


class Search:
    """Finds the point of each zone (rider, near, far) whose spherical wave fits the sound best.

    A coarse pass tries every point's delays. The exact measure, which allows for what whitening
    does to each wave, ranks each zone's best few.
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
    rng = np.random.default_rng(0)
    inside = rng.uniform(array.area_min - _SLACK_M, array.area_max + _SLACK_M, (15_000, 3))
    directions = rng.normal(size=(50_000, 3))
    distances = np.geomspace(0.2, _FURTHEST_M, len(directions))
    around = array.mouth + directions * (distances / np.linalg.norm(directions, axis=1))[:, None]
    # A flat array cannot tell a point below it from its mirror image above.
    possible = (around[:, 2] > array.microphones[:, 2].min()) & (around[:, 2] < _HIGHEST_M)
    level = around * [1, 1, 0] + array.mouth * [0, 0, 1]
    level[:, 0] -= (level[:, 0] - array.area_max[0]).clip(0, _KNEES_M)
    sideways = array.outside_area(level)
    possible &= sideways > _MARGIN_M + _FLARE * (around[:, 2] - array.area_max[2]).clip(0)
    possible &= array.ranges(around).min(axis=1) > _MARGIN_M
    near = distances < _NEAR_M
    return [
        _thin(inside, array, 0.009),
        _thin(around[possible & near], array, 0.025),
        _thin(around[possible & ~near], array, 0.02),
    ]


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
