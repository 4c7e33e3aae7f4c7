"""Whether the channels come in the order of the array file."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist

from wheelchair_core.blocks import Index, Real
from wheelchair_core.geometry import MicArray, box_grid
from wheelchair_fitting.microphones.boards import boards
from wheelchair_fitting.microphones.survey import Survey

_SIDE_M = 0.3  # from the rider's area, where a helper begins
_WORST = 0.25  # misfit, from which a piece of speech is simply unexplained
_OUTSIDE = 0.02  # added misfit of a place outside the rider's area
_TIE = 0.1  # the same, when naming a place: the space above the area sounds much like it
_WRONG_SIDE = 0.15  # and of one on the right, since the helper stands on the left
_LIKENESS = 0.3  # its weight against the misfit
_RIDER_ALONE = 0.2  # the misfit's weight then: a board that is a little askew looks reversed
_CLEARLY = 0.02  # by which another order must fit better


@dataclass(frozen=True, eq=False)
class Wiring:
    """`faults` are the likeliest, of which one is true. `places` are those of the pieces of speech
    if there is none. `helper` tells whether anyone spoke from the side."""

    faults: list[str]
    places: Real
    helper: bool


def find_wiring(array: MicArray, heard: Survey) -> Wiring:
    """The paper's array is its own mirror image, so only a voice from a known side shows that its
    boards are swapped."""
    around = box_grid([-1.2, -1.5, 0.9], [1.5, 1.5, 1.8], [22, 41, 7])
    points = np.concatenate([box_grid(array.area_min, array.area_max, 7), around])
    aside = points[:, 1] - points[:, 1].clip(
        array.area_min[1] - _SIDE_M, array.area_max[1] + _SIDE_M
    )
    outside = array.outside_area(points) > 0
    handicaps = _OUTSIDE * outside + _WRONG_SIDE * (aside < 0)
    spacings = array.ranges(array.microphones) + np.eye(array.channels)
    to_angles = _angle_metric(spacings)
    expected, pairs = array.path_differences(points) @ to_angles, np.triu_indices(array.channels, 1)

    best = (cdist(heard.paths @ to_angles, expected) + _TIE * outside).argmin(axis=1)
    helper = bool(aside[best].any())

    def cost(order: Index) -> float:
        misfits = cdist(heard.paths[:, order] @ to_angles, expected)
        misfit = np.mean(misfits.min(axis=1).clip(max=_WORST) + handicaps[misfits.argmin(axis=1)])
        likeness = heard.likeness[np.ix_(order, order)][pairs]
        agreement = np.corrcoef(likeness + 1e-9 * spacings[pairs], -np.log(spacings[pairs]))[0, 1]
        return float(misfit * (1 if helper else _RIDER_ALONE) - _LIKENESS * agreement)

    costs = {name: cost(order) for name, order in _faults(array).items()}
    limit = min(cost(np.arange(array.channels)) - _CLEARLY, min(costs.values()) + _CLEARLY / 4)
    return Wiring([name for name in costs if costs[name] < limit], points[best], helper)


def _angle_metric(spacings: Real) -> Real:
    """A matrix that makes the distance between two sets of paths the RMS difference of the cosines
    at which the pairs see them. In metres, wide pairs would drown the narrow ones."""
    weights = spacings**-2 / (len(spacings) * (len(spacings) - 1) / 2)
    values, vectors = np.linalg.eigh(np.diag(weights.sum(axis=1)) - weights)
    return vectors * np.sqrt(values.clip(0))


def _faults(array: MicArray) -> dict[str, Index]:
    """For each fault, the channel on which each microphone then arrives."""
    straight = np.arange(array.channels)
    faults: dict[tuple[int, ...], str] = {}

    def add(name: str, microphones: Index, channels: Index) -> None:
        order = straight.copy()
        order[microphones] = channels
        faults.setdefault(tuple(order.tolist()), name)

    for one, other in combinations(boards(array), 2):
        if len(one) == len(other) > 1:
            add(
                f"the boards of channels {one} and {other} are swapped",
                np.r_[one, other],
                np.r_[other, one],
            )
    for pair in map(np.array, combinations(straight, 2)):
        add(f"channels {pair[0]} and {pair[1]} are swapped", pair, pair[::-1])
    for board in boards(array):
        add(f"the board of channels {board} is back to front", board, board[::-1])
    for turn in straight[1:]:
        add(f"the channels are rotated by {turn}", straight, np.roll(straight, -turn))
    faults.pop(tuple(straight.tolist()), None)
    return {
        f'{name} (channel_map: "{" ".join(map(str, order))}")': np.array(order)
        for order, name in faults.items()
    }
