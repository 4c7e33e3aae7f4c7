"""The boards' places, the gains and the rider's area that best explain the voices around the chair.

One voice cannot show whether a board or the mouth is out of place. The array file's figures settle
that: each may move by about as much as a tape measure errs. A helper's voice from other directions
shows how the boards are turned.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from wheelchair_core.blocks import Index, Real
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray
from wheelchair_fitting.microphones.boards import boards
from wheelchair_fitting.microphones.survey import Survey

# Where a helper is asked to stand, from the floor below the middle of the rider's area.
HELPER_PLACES = {"left": (0, 1.2, 1.55), "behind": (-0.7, 0, 1.55), "right": (0, -1.2, 1.55)}

# Standard deviations
_BOARD_M = 0.015
_BOARD_RADIANS = np.array([0.06, 0.06, 0.15])  # about x, y and z: an armrest keeps a bar level
_SEAT_M = 0.08  # of the mouth's usual place, from the middle of the area
_SWAY_M = 0.07  # of the mouth, from its usual place
_STANCE_M = np.array([0.2, 0.2, 0.12])  # of a helper's mouth, from where it was asked to be
_PATH_M = 0.002

_SAME_TALKER_M = 0.012, 0.08  # RMS from the usual paths, within boards and over the whole array
_FEWEST_PIECES, _MOST_PIECES = 10, 50
_FEWEST_OF_HELPER, _MOST_OF_HELPER = 3, 10
_MARGIN_M = 0.03
_WIDEST_M = 0.4
# The calibration margin, for the rider alone and with a helper in one, two and three places. One
# voice leaves each board's angle some degrees out, and the fit hides that error for the area alone.
_CALIBRATION_MARGINS = (0.08, 0.05, 0.02, 0.0)
_FURTHEST = 4.0  # standard deviations


def fit_array(array: MicArray, heard: Survey, helpers: Mapping[str, Survey]) -> MicArray:
    """`helpers` has what was heard from any of HELPER_PLACES."""
    own = _one_talker(array, heard.paths, _FEWEST_PIECES, _MOST_PIECES)
    if not len(own):
        raise UserError(
            "too little of the rider's speech was heard: speak for longer, somewhere quiet"
        )
    talkers = [(heard, own, array.mouth, np.full(3, _SEAT_M))]
    for side, each in helpers.items():
        if len(chosen := _one_talker(array, each.paths, _FEWEST_OF_HELPER, _MOST_OF_HELPER)):
            talkers.append((each, chosen, array.mouth * [1, 1, 0] + HELPER_PLACES[side], _STANCE_M))
    paths = np.concatenate([each.paths[chosen] for each, chosen, *_ in talkers])
    levels_db = np.concatenate([each.levels_db[chosen] for each, chosen, *_ in talkers])
    talker_of = np.repeat(range(len(talkers)), [len(chosen) for _, chosen, *_ in talkers])
    expected, spreads = np.array([talker[2:] for talker in talkers]).swapaxes(0, 1)
    groups = boards(array)

    def unpack(values: Real) -> tuple[MicArray, Real]:
        """`values` are rows of three: each board's shift and turn, each talker's usual place, and
        each piece's sway."""
        moves, usual, sways = np.split(values.reshape(-1, 3), [2 * len(groups), -len(paths)])
        microphones = array.microphones.copy()
        for board, shift, turn in zip(groups, moves[::2], moves[1::2], strict=True):
            middle, turned = (
                microphones[board].mean(axis=0),
                Rotation.from_rotvec(_BOARD_RADIANS * turn),
            )
            microphones[board] = (
                middle + _BOARD_M * shift + turned.apply(microphones[board] - middle)
            )
        mouths = (expected + spreads * usual)[talker_of] + _SWAY_M * sways
        return replace(array, microphones=microphones), mouths

    def errors(values: Real) -> Real:
        placed, mouths = unpack(values)
        return np.append((placed.path_differences(mouths) - paths) / _PATH_M, values)

    start = np.zeros(3 * (2 * len(groups) + len(talkers) + len(paths)))
    result = least_squares(errors, start, loss=lambda z: _robust(z, len(start)), ftol=1e-4)
    placed, mouths = unpack(result.x)
    shifts = result.x[: 3 * (2 * len(groups) + 1)]
    if np.abs(shifts).max() > _FURTHEST or np.median(np.abs(result.fun[: paths.size])) > 1.5:
        raise UserError("the voice is too far from the array file's figures: measure them again")

    gains_db = levels_db + 20 * np.log10(placed.ranges(mouths))
    gains_db = np.median(gains_db - gains_db.mean(axis=1, keepdims=True), axis=0)
    low, middle, high = np.percentile(mouths[: len(own)], [5, 50, 95], axis=0)
    reach = np.maximum(high - middle, middle - low) + _MARGIN_M
    half = np.maximum(reach.clip(max=_WIDEST_M / 2), (array.area_max - array.area_min) / 2)
    area_min, area_max = middle - half, middle + half
    # What is left of the boards' error moves an attendant towards the area's upper rear edge.
    area_min[0] = max(area_min[0], min(low[0], array.area_min[0]))
    area_max[2] = min(area_max[2], max(high[2], array.area_max[2]))
    margin = _CALIBRATION_MARGINS[len(talkers) - 1]
    return MicArray(placed.microphones, area_min, area_max, gains_db - gains_db.mean(), margin)


def _robust(squares: Real, priors: int) -> Real:
    """The loss and its two derivatives: Cauchy's for the paths, and plain squares for the rest."""
    loss = np.array([np.log1p(squares), 1 / (1 + squares), -1 / (1 + squares) ** 2])
    loss[:, -priors:] = np.broadcast_arrays(squares[-priors:], 1, 0)
    return loss


def _one_talker(array: MicArray, paths: Real, fewest: int, most: int) -> Index:
    """The pieces of whoever speaks most, or none if they are too few."""
    if len(paths) < fewest:
        return np.empty(0, int)
    whole = paths - np.median(paths, axis=0)
    within = np.hstack([whole[:, b] - whole[:, b].mean(axis=1)[:, None] for b in boards(array)])
    spreads = np.column_stack([within.std(axis=1), whole.std(axis=1)])
    own = np.flatnonzero(np.all(spreads < _SAME_TALKER_M, axis=1))
    return own[:: -(-len(own) // most)] if len(own) >= fewest else own[:0]
