"""The boards' places, the gains and the rider's area that best explain the rider's voice.

One voice cannot show whether a board or the mouth is out of place. The array file's figures settle
that: each may move by about as much as a tape measure errs.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from wheelchair_core.blocks import Real
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray
from wheelchair_fitting.microphones.boards import boards
from wheelchair_fitting.microphones.survey import Survey

# Standard deviations
_BOARD_M = 0.015
_BOARD_RADIANS = np.array([0.06, 0.06, 0.15])  # about x, y and z: an armrest keeps a bar level
_SEAT_M = 0.08  # of the mouth's usual place, from the middle of the area
_SWAY_M = 0.07  # of the mouth, from its usual place
_PATH_M = 0.002

_SAME_TALKER_M = 0.012, 0.08  # RMS from the usual paths, within boards and over the whole array
_FEWEST_PIECES, _MOST_PIECES = 10, 50
_MARGIN_M = 0.03
_WIDEST_M = 0.4
# One voice leaves each board's angle some degrees out. The fit hides that error for the area alone,
# which then suits an attendant by up to this share better than their true place does.
_DOUBT = 0.08
_FURTHEST = 4.0  # standard deviations


def fit_array(array: MicArray, heard: Survey) -> MicArray:
    own = _riders_pieces(array, heard.paths)
    paths, groups = heard.paths[own], boards(array)

    def unpack(values: Real) -> tuple[MicArray, Real]:
        """`values` are rows of three: each board's shift and turn, the seat, each piece's sway."""
        rows, microphones = iter(values.reshape(-1, 3)), array.microphones.copy()
        for board in groups:
            middle, shift = microphones[board].mean(axis=0), _BOARD_M * next(rows)
            turn = Rotation.from_rotvec(_BOARD_RADIANS * next(rows))
            microphones[board] = middle + shift + turn.apply(microphones[board] - middle)
        seat = array.mouth + _SEAT_M * next(rows)
        return replace(array, microphones=microphones), seat + _SWAY_M * np.array(list(rows))

    def errors(values: Real) -> Real:
        placed, mouths = unpack(values)
        return np.append((placed.path_differences(mouths) - paths) / _PATH_M, values)

    start = np.zeros(3 * (2 * len(groups) + 1 + len(paths)))
    result = least_squares(errors, start, loss=lambda z: _robust(z, len(start)), ftol=1e-4)
    placed, mouths = unpack(result.x)
    shifts = result.x[: -mouths.size]
    if np.abs(shifts).max() > _FURTHEST or np.median(np.abs(result.fun[: paths.size])) > 1.5:
        raise UserError("the voice is too far from the array file's figures: measure them again")

    gains_db = np.median(heard.levels_db[own] + 20 * np.log10(placed.ranges(mouths)), axis=0)
    low, middle, high = np.percentile(mouths, [5, 50, 95], axis=0)
    reach = np.maximum(high - middle, middle - low) + _MARGIN_M
    half = np.maximum(reach.clip(max=_WIDEST_M / 2), (array.area_max - array.area_min) / 2)
    area_min, area_max = middle - half, middle + half
    # What is left of the boards' error moves an attendant towards the area's upper rear edge.
    area_min[0] = max(area_min[0], min(low[0], array.area_min[0]))
    area_max[2] = min(area_max[2], max(high[2], array.area_max[2]))
    return MicArray(placed.microphones, area_min, area_max, gains_db - gains_db.mean(), _DOUBT)


def _robust(squares: Real, priors: int) -> Real:
    """The loss and its two derivatives: Cauchy's for the paths, and plain squares for the rest."""
    loss = np.array([np.log1p(squares), 1 / (1 + squares), -1 / (1 + squares) ** 2])
    loss[:, -priors:] = np.broadcast_arrays(squares[-priors:], 1, 0)
    return loss


def _riders_pieces(array: MicArray, paths: Real) -> np.ndarray:
    """The rider speaks most, so pieces that are unlike the usual are someone else's."""
    if len(paths) >= _FEWEST_PIECES:
        whole = paths - np.median(paths, axis=0)
        within = np.hstack(
            [whole[:, b] - whole[:, b].mean(axis=1, keepdims=True) for b in boards(array)]
        )
        spreads = np.column_stack([within.std(axis=1), whole.std(axis=1)])
        own = np.flatnonzero(np.all(spreads < _SAME_TALKER_M, axis=1))
        if len(own) >= _FEWEST_PIECES:
            return own[:: -(-len(own) // _MOST_PIECES)]
    raise UserError("too little of the rider's speech was heard: speak for longer, somewhere quiet")
