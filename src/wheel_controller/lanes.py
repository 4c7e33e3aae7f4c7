"""A straight line to follow: a heading that is being held, a corridor or a doorway."""

from math import cos, inf, sin, tan
from typing import NamedTuple

import numpy as np

from wheel_controller.state import Assist, Outline
from wheelchair_core.blocks import Complex, Real

_AHEAD, _ASIDE = 3.0, 2.2  # m in which walls are looked for
_CELL = 0.08  # m: points are thinned to one in each square, so that near walls do not outvote far
_FEWEST = 20  # such points: less wall than about 1.5 m gives no true direction
_DIRECTIONS = np.radians(np.arange(-30, 30.1, 1.5))
_ROTATIONS = np.exp(-1j * _DIRECTIONS)[:, None]
_BIN = 0.06  # m
_DEPTHS = (0.9, 1.3, 1.7, 2.1, 2.5, 2.9)  # m ahead of the axle
_SPARE = 0.07  # m that a gap must be wider than the chair
_WIDEST_DOOR, _WIDEST_CORRIDOR = 1.3, 3.5  # m
_WALLED_BY = 1.7  # m ahead of the axle, where a corridor must have both its walls
_FACING = 0.45  # m by which the chair's heading may miss the line through a gap
_WALL_GAP = 0.6  # m that are kept from a corridor's walls, where it is wide enough
_LEADING = 0.5  # m ahead of the axle: the point that is steered onto the line
_SHARPEST = 1.5  # 1/m


class Lane(NamedTuple):
    """As seen facing the way of travel: the line is `offset` metres to the left of the axle, and
    runs `direction` radians to the left."""

    kind: Assist
    offset: float = 0.0
    direction: float = 0.0

    def after(self, metres: float, turned: float) -> "Lane":
        offset = self.offset + metres * sin(self.direction - turned / 2)
        return Lane(self.kind, offset, self.direction - turned)

    def curvature(self, speed: float) -> float:
        """It brings the leading point onto the line without overshoot, and more gently at speed.
        The axle follows as a trailer does."""
        settling = 0.15 + speed if self.kind is Assist.DOORWAY else 0.5 + speed
        miss = self.offset + _LEADING * sin(self.direction)
        curvature = (miss / settling + sin(self.direction)) / (_LEADING * cos(self.direction))
        sharpest = min(_SHARPEST, 0.3 / max(speed, 0.1) ** 2)  # 0.3 m/s² sideways
        return min(max(curvature, -sharpest), sharpest)

    def headings(self, along: Real, speed: float) -> Real:
        """How far the chair will have turned after each of these distances, if it follows."""
        knots = np.arange(0, along[-1] + 0.1, 0.1)
        lane, turned = self, []
        for _ in knots:
            turned.append(self.direction - lane.direction)
            lane = lane.after(0.1, 0.1 * lane.curvature(speed))
        return np.interp(along, knots, turned)


def find_lane(points: Complex, outline: Outline, askew: float) -> Lane | None:
    """The way between two walls or through a gap, if the chair is roughly facing along one.

    A chair that is turned more than `askew` from a corridor is not following it.
    """
    x, y = points.real, points.imag
    points = points[(x > -outline.rear) & (x < _AHEAD) & (np.abs(y) < _ASIDE)]
    points = points[np.unique(np.round(points / _CELL), return_index=True)[1]]
    if len(points) < _FEWEST or (direction := _wall_direction(points)) is None:
        return None
    if not (gap := _gap(points * np.exp(-1j * direction), direction, outline)):
        return None
    right, left = gap
    if left - right <= _WIDEST_DOOR:
        return Lane(Assist.DOORWAY, (left + right) / 2, direction)
    if abs(direction) > askew:
        return None
    kept = min(outline.side + _WALL_GAP, (left - right) / 2)
    return Lane(Assist.CORRIDOR, min(max(0.0, right + kept), left - kept), direction)


def _wall_direction(points: Complex) -> float | None:
    """Walls mostly meet at right angles, so this is the turn after which the points pile up most
    along the two axes: a Hough transform. None if the best is beyond the turns that are tried."""
    turned = points * _ROTATIONS
    bins = int(2 * (_AHEAD + _ASIDE) / _BIN)
    places = np.concatenate([turned.real, turned.imag]) / _BIN + bins / 2
    lower = places.astype(int)
    share = (places - lower).ravel()
    cells, size = (lower + bins * np.arange(len(places))[:, None]).ravel(), bins * len(places)
    counts = np.bincount(cells, 1 - share, size) + np.bincount(cells + 1, share, size)
    counts[1:] += counts[:-1].copy()  # so that a wall scores the same wherever it falls in a bin
    scores = (counts**2).reshape(2, len(_DIRECTIONS), bins).sum(axis=(0, 2))
    if (best := int(scores.argmax())) in (0, len(scores) - 1):
        return None
    before, peak, after = scores[best - 1 : best + 2]
    between = (after - before) / (2 * (2 * peak - before - after))
    return float(_DIRECTIONS[best] + between * (_DIRECTIONS[1] - _DIRECTIONS[0]))


def _gap(points: Complex, direction: float, outline: Outline) -> tuple[float, float] | None:
    """The right and left bounds of the strip that the chair faces, as far ahead as one stays open.

    `points` have been turned so that the strip runs along x.
    """
    # There are few points, so plain lists are quicker than arrays.
    across = sorted(zip(points.imag.tolist(), points.real.tolist(), strict=True))
    found, half = None, outline.side + _SPARE / 2
    right, left = -inf, inf
    for depth in _DEPTHS:
        across = [(y, x) for y, x in across if right < y < left]
        edges = [right, *(y for y, x in across if x < depth), left]
        low, high = sorted((0.0, -depth * tan(direction)))
        misses = [
            (max(edges[at] + half - high, low - edges[at + 1] + half, 0), at)
            for at in range(len(edges) - 1)
            if edges[at + 1] - edges[at] >= 2 * half
        ]
        # The far side of a wall is no way on: of two gaps, the one that the axle is in comes first.
        beside = [(miss, at) for miss, at in misses if edges[at] < 0 < edges[at + 1]]
        if not misses or (best := min(beside or misses))[0] > _FACING:
            break
        right, left = edges[best[1]], edges[best[1] + 1]
        # The chair must already be in a corridor. To make for one would be to dodge whatever the
        # rider is pointing at.
        within = right + outline.side < 0 < left - outline.side
        walled = left - right <= _WIDEST_CORRIDOR and (found or depth <= _WALLED_BY)
        if left - right <= _WIDEST_DOOR or (within and walled):
            found = right, left
    return found
