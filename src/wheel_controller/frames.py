"""Where each sensor is on the chair: from the settings, or else from TF."""

from collections.abc import Mapping, Sequence
from math import asin, atan2, hypot, inf
from typing import NamedTuple

import numpy as np

from wheel_controller.readings import Mount
from wheelchair_core.blocks import Real
from wheelchair_core.ros.names import BASE_FRAME


class _Link(NamedTuple):
    """A frame's place and rotation in its parent."""

    parent: str
    xyz: Sequence[float]
    xyzw: Sequence[float]
    moving: bool

    def matrix(self) -> Real:
        """Rodrigues' formula. Loading SciPy for this would stall the control loop."""
        x, y, z, w = np.divide(self.xyzw, hypot(*self.xyzw))
        cross, pose = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), np.eye(4)
        pose[:3, :3] += 2 * w * cross + 2 * cross @ cross
        pose[:3, 3] = self.xyz
        return pose


class Frames:
    """The chair is whatever hangs from base_link, or from a frame that base_link is fixed to. So
    a frame such as odom, in which the chair moves, is no mount."""

    def __init__(self, configured: Mapping[str, Sequence[float]]) -> None:
        self._configured = {name: Mount(*numbers) for name, numbers in configured.items()}
        self._links: dict[str, _Link] = {}
        self._fixed = dict(self._configured)

    def add(
        self,
        parent: str,
        child: str,
        xyz: Sequence[float],
        xyzw: Sequence[float],
        moving: bool = False,
    ) -> None:
        """Take the pose of `child` in `parent`. One that makes no sense leaves `child` unknown."""
        if not moving:
            self._fixed = dict(self._configured)
        self._links.pop(child := child.lstrip("/"), None)
        if abs(hypot(*xyzw) - 1) < 0.1 and hypot(*xyz) < inf:
            self._links[child] = _Link(parent.lstrip("/"), xyz, xyzw, moving)

    def is_fixed(self, frame: str) -> bool:
        """Whether its mount is known without any moving transform."""
        return bool(self.mount(frame)) and frame.lstrip("/") in self._fixed

    def mount(self, frame: str) -> Mount | None:
        if known := self._fixed.get(frame := frame.lstrip("/")):
            return known
        root, base = BASE_FRAME, np.eye(4)
        for link in self._ancestry(BASE_FRAME):
            if link.moving:
                break
            root, base = link.parent, link.matrix() @ base
        reached, sensor, moving = frame, np.eye(4), False
        for link in self._ancestry(frame):
            if reached == root:
                break
            reached, sensor, moving = link.parent, link.matrix() @ sensor, moving or link.moving
        if reached != root:
            return None
        pose = np.linalg.inv(base) @ sensor
        yaw, roll = atan2(pose[1, 0], pose[0, 0]), atan2(pose[2, 1], pose[2, 2])
        x, y, z = pose[:3, 3].tolist()
        mount = Mount(x, y, z, yaw, asin(np.clip(-pose[2, 0], -1, 1)), roll)
        if not moving:
            self._fixed[frame] = mount
        return mount

    def _ancestry(self, frame: str) -> list[_Link]:
        """The links from a frame upwards. Their count bounds the walk, should they form a loop."""
        links: list[_Link] = []
        while frame in self._links and len(links) < len(self._links):
            links.append(self._links[frame])
            frame = links[-1].parent
        return links
