"""Where each sensor is on the chair: from the settings, or else from static transforms."""

from collections.abc import Mapping, Sequence
from math import asin, atan2, hypot, inf

import numpy as np

from wheel_controller.readings import Mount
from wheelchair_core.blocks import Real
from wheelchair_core.ros.names import BASE_FRAME


class Frames:
    def __init__(self, configured: Mapping[str, Sequence[float]]) -> None:
        self._configured = {name: Mount(*numbers) for name, numbers in configured.items()}
        self._parents: dict[str, tuple[str, Real]] = {}
        self._found: dict[str, Mount] = {}

    def add(self, parent: str, child: str, xyz: Sequence[float], xyzw: Sequence[float]) -> None:
        """Take the pose of `child` in `parent`. One that makes no sense leaves `child` unknown."""
        from scipy.spatial.transform import Rotation  # here, because it is slow to load

        self._found.clear()
        self._parents.pop(child := child.lstrip("/"), None)
        if abs(hypot(*xyzw) - 1) < 0.1 and hypot(*xyz) < inf:
            pose = np.eye(4)
            pose[:3, :3], pose[:3, 3] = Rotation.from_quat(xyzw).as_matrix(), xyz
            self._parents[child] = parent.lstrip("/"), pose

    def mount(self, frame: str) -> Mount | None:
        frame = frame.lstrip("/")
        if known := self._configured.get(frame) or self._found.get(frame):
            return known
        (root, sensor), (base_root, base) = self._in_root(frame), self._in_root(BASE_FRAME)
        if root != base_root:
            return None
        pose = np.linalg.inv(base) @ sensor
        yaw, roll = atan2(pose[1, 0], pose[0, 0]), atan2(pose[2, 1], pose[2, 2])
        x, y, z = pose[:3, 3].tolist()
        self._found[frame] = Mount(x, y, z, yaw, asin(np.clip(-pose[2, 0], -1, 1)), roll)
        return self._found[frame]

    def _in_root(self, frame: str) -> tuple[str, Real]:
        pose = np.eye(4)
        for _ in self._parents:  # which bounds the walk, should the transforms form a loop
            if frame not in self._parents:
                break
            frame, step = self._parents[frame]
            pose = step @ pose
        return frame, pose
