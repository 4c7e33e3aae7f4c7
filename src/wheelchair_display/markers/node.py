"""localization, decisions, drive_state and odom -> markers"""

import json
import time
from collections import deque
from dataclasses import replace
from math import dist, inf
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from visualization_msgs.msg import MarkerArray
from wheelchair_voice.msg import DriveState, Hearing, Localization

from wheel_controller.ros.state_message import LATCHED, TOPIC, unpack_state
from wheelchair_core.geometry import load_array
from wheelchair_core.ros.messages import unpack_localization
from wheelchair_core.ros.names import MARKERS
from wheelchair_core.ros.node import OK, BaseNode
from wheelchair_core.settings import ArraySettings
from wheelchair_display.board import STREAM_LASTS_S
from wheelchair_display.markers import shapes

_DRAW_EVERY_S = 0.2
_PATH_STEP_M = 0.1
_PATH_POINTS = 500


class Node(BaseNode[ArraySettings]):
    def __init__(self) -> None:
        super().__init__(MARKERS, ArraySettings)
        self._array = load_array(self.settings.array)
        self._where: Localization | None = None
        self._command = ""
        self._state: DriveState | None = None
        self._state_at = -inf
        self._path: deque[tuple[float, float, float]] = deque(maxlen=_PATH_POINTS)
        self._draw_at = 0.0
        self._markers = self.create_publisher(MarkerArray, "markers", 1)
        self.create_subscription(Localization, "localization", self._on_localization, 1)
        self.create_subscription(Hearing, "decisions", self._on_decisions, 10)
        self.create_subscription(DriveState, TOPIC, self._on_state, LATCHED)
        self.create_subscription(Odometry, "odom", self._on_odometry, 1)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, 10)

    def poll(self) -> float:
        if (now := time.monotonic()) >= self._draw_at:
            self._draw_at = now + _DRAW_EVERY_S
            self._draw()
            self.report(OK, "drawing")
        return self._draw_at - now

    def _draw(self) -> None:
        markers = [*shapes.chair(), shapes.area(self._array)]
        failed: tuple[int, ...] = ()
        if self._where:
            failed = (where := unpack_localization(self._where)).failed_microphones
            markers += [shapes.rider(where), *shapes.noises(self._array, where)]
        markers.append(shapes.microphones(self._array, failed))
        if self._state:
            state, fresh = (
                unpack_state(self._state),
                time.monotonic() < self._state_at + STREAM_LASTS_S,
            )
            markers += [shapes.outline(state), *shapes.limit(state if fresh else None)]
        if self._command:
            markers.append(shapes.command(self._command))
        if len(self._path) > 1:
            markers.append(shapes.path(self._path))
        self._markers.publish(MarkerArray(markers=markers))

    def _on_localization(self, where: Localization) -> None:
        self._where = where

    def _on_decisions(self, hearing: Hearing) -> None:
        for decision in hearing.decisions:
            self._command = decision.command or self._command

    def _on_state(self, state: DriveState) -> None:
        self._state, self._state_at = state, time.monotonic()

    def _on_odometry(self, odometry: Odometry) -> None:
        place = odometry.pose.pose.position.x, odometry.pose.pose.position.y, 0.0
        if not self._path or dist(place, self._path[-1]) >= _PATH_STEP_M:
            self._path.append(place)

    def _on_diagnostics(self, diagnostics: DiagnosticArray) -> None:
        """The localiser reports the rider's area, which its parameters can move."""
        for status in diagnostics.status:
            if status.name == "sound_localizer":
                area: dict[str, Any] = {
                    pair.key: np.array(json.loads(pair.value))
                    for pair in status.values
                    if pair.key in ("area_min", "area_max")
                }
                self._array = replace(self._array, **area)
