"""Plane geometry. Every shape is an array of line segments: (segment, end, xy), in metres."""

from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wheelchair_core.blocks import Index, Real

Point = tuple[float, float]
NOTHING: Real = np.empty((0, 2, 2))


class Pose(NamedTuple):
    """Of the middle of the driven axle. The heading is in radians, anticlockwise from x."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0

    def after(self, metres: float, radians: float) -> "Pose":
        """The pose at the end of a short arc."""
        middle = self.heading + radians / 2
        x, y = self.x + metres * cos(middle), self.y + metres * sin(middle)
        return Pose(x, y, self.heading + radians)

    def to_local(self, points: ArrayLike) -> Real:
        """Points (..., xy) of the world, as seen from this pose."""
        return (np.asarray(points) - (self.x, self.y)) @ self._rotation()

    def to_world(self, points: ArrayLike) -> Real:
        return np.asarray(points) @ self._rotation().T + (self.x, self.y)

    def _rotation(self) -> Real:
        along, across = cos(self.heading), sin(self.heading)
        return np.array([[along, -across], [across, along]])


def line(*points: Point) -> Real:
    """The segments that join the points in order."""
    corners = np.array(points, dtype=float)
    return np.stack([corners[:-1], corners[1:]], axis=1)


def box(x: float, y: float, length: float, width: float, heading: float = 0.0) -> Real:
    """A rectangle, given by its centre."""
    corners = line((1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)) * (length / 2, width / 2)
    return Pose(x, y, heading).to_world(corners)


def disc(x: float, y: float, radius: float) -> Real:
    """An octagon, which a scanner cannot tell from a circle."""
    turns = np.linspace(0, tau, 9)
    return line(*zip(x + radius * np.cos(turns), y + radius * np.sin(turns), strict=True))


def cross(first: Real, second: Real) -> Real:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def distances(points: ArrayLike, segments: Real) -> Real:
    """From each point to each segment: (point, segment)."""
    along = segments[:, 1] - segments[:, 0]
    offsets = np.asarray(points)[:, None] - segments[:, 0]
    share = ((offsets * along).sum(-1) / (along * along).sum(-1)).clip(0, 1)
    return np.sqrt(((offsets - share[..., None] * along) ** 2).sum(-1))


def cast(directions: Real, segments: Real) -> Real:
    """How far each ray from the origin goes before it meets a segment. `directions` are unit
    vectors, (ray, xy). A ray that meets nothing gives infinity."""
    start, end = segments[:, 0], segments[:, 1]
    normals = directions[:, ::-1] * (1, -1)
    start_side, end_side = start @ normals.T, end @ normals.T
    segment, ray = np.nonzero(start_side * end_side < 0)
    reach = cross(start, end)[segment] / (start_side[segment, ray] - end_side[segment, ray])
    ranges = np.full(len(directions), np.inf)
    np.minimum.at(ranges, ray[reach > 0], reach[reach > 0])
    return ranges


def crossings(path: Real, segment: Real) -> Index:
    """The indices of the steps of `path`, (point, xy), that cross one segment, (end, xy)."""
    sides = cross(segment[1] - segment[0], path - segment[0]) > 0
    steps = np.diff(path, axis=0)
    start_side, end_side = (cross(steps, end - path[:-1]) for end in segment)
    return np.flatnonzero((sides[:-1] != sides[1:]) & (start_side * end_side <= 0))


class Outline(NamedTuple):
    """The chair from above: metres ahead of the axle, behind it, and from side to side."""

    front: float = 0.7
    back: float = 0.4
    width: float = 0.65

    @property
    def reach(self) -> float:
        """From the axle to the farthest corner."""
        return float(np.hypot(max(self.front, self.back), self.width / 2))

    def edges(self, pose: Pose) -> Real:
        middle = (self.front - self.back) / 2
        return pose.to_world(box(middle, 0, self.front + self.back, self.width))

    def gaps(self, pose: Pose, segments: Real) -> Real:
        """The distance from the outline to each segment, and 0 where the two overlap."""
        centred, half = self._centred(pose, segments)
        from_ends = np.sqrt((np.maximum(abs(centred) - half, 0) ** 2).sum(-1)).min(1)
        from_corners = distances(half * _CORNERS, centred).min(0)
        apart = _overlaps(centred, half)[0].min(1) <= 0
        return np.minimum(from_ends, from_corners) * apart

    def overlap(self, pose: Pose, segments: Real) -> tuple[int, Real] | None:
        """The segment that reaches deepest into the outline, and the shortest shift of the chair
        that frees it. This is the separating axis test."""
        depths, axes = _overlaps(*self._centred(pose, segments))
        deepest = int(depths.min(1).argmax())
        axis = depths[deepest].argmin()
        if depths[deepest, axis] <= 0:
            return None
        shift = depths[deepest, axis] * axes[deepest, axis]
        return deepest, Pose(heading=pose.heading).to_world(shift)

    def _centred(self, pose: Pose, segments: Real) -> tuple[Real, Real]:
        centred = pose.after((self.front - self.back) / 2, 0).to_local(segments)
        return centred, np.array([self.front + self.back, self.width]) / 2


_CORNERS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def _overlaps(segments: Real, half: Real) -> tuple[Real, Real]:
    """How far each segment overlaps a rectangle about the origin, along the rectangle's two axes
    and the segment's normal: (segment, 3). With it come those axes, pointing from the segment."""
    middle, along = segments.sum(1) / 2, (segments[:, 1] - segments[:, 0]) / 2
    axes = np.empty((len(segments), 3, 2))
    axes[:, :2] = np.eye(2)
    axes[:, 2] = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    offset = (axes @ middle[..., None])[..., 0]
    depths = abs(axes) @ half + abs(axes @ along[..., None])[..., 0] - abs(offset)
    return depths, axes * -np.copysign(1, offset)[..., None]
