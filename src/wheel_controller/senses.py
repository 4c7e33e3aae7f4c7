"""The sensors that the settings name: whether each is working, and what they show together."""

from cmath import exp
from math import inf, isfinite, radians
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import LIFE_S, Surroundings
from wheel_controller.odometry import Odometry
from wheel_controller.readings import (
    INVALID,
    Mount,
    Range,
    Reading,
    Scan,
    read_floor,
    read_range,
    read_scan,
)
from wheel_controller.settings import DriveSettings, topics
from wheel_controller.state import Hold, Way
from wheel_controller.sweep import NO_POINTS

SENSOR_TIMEOUT_S = 0.3
SENSOR_HOLDS = (Hold.SENSOR_SILENT, Hold.SENSOR_STALE, Hold.SENSOR_INVALID, Hold.SENSOR_MISFRAMED)
_CLOCK_SKEW_S = 0.1  # how far in the future a stamp may be
_STILL_S = 1.0  # after the last motion, from when a gyroscope reads only its bias
_BIAS_S = 5.0  # the time over which that is averaged
_MOST_BIAS = radians(2)  # a second: more is a chair that is being turned by hand


class _Latest(NamedTuple):
    """The reading's points are in the odometry's frame."""

    at: float
    reading: Reading


class Senses:
    """Each reading comes with its topic, the age of its stamp, and the time on the steady clock."""

    def __init__(self, settings: DriveSettings, odometry: Odometry) -> None:
        self._odometry = odometry
        named = (settings.scan, settings.ranges, settings.drop_ranges, settings.imu)
        silent = _Latest(-inf, Reading())
        self._latest = dict.fromkeys(topics(",".join((*named, settings.odometry))), silent)
        self._faults: dict[Hold, str] = {}
        self._linear: float | None = None
        self._angular: float | None = None
        self._bias, self._moved_at = 0.0, -inf
        self._gathered_at = -inf
        self.configure(settings)

    def configure(self, settings: DriveSettings) -> None:
        self._settings, self._outline = settings, settings.outline
        self._surroundings: Surroundings | None = None

    def scan(self, topic: str, scan: Scan, mount: Mount | None, age_s: float, now: float) -> None:
        view = radians(self._settings.scan_view)
        self._see(topic, read_scan(scan, mount, self._outline, view), age_s, now)

    def range(self, topic: str, echo: Range, mount: Mount | None, age_s: float, now: float) -> None:
        self._see(topic, read_range(echo, mount, self._outline), age_s, now)

    def floor(self, topic: str, echo: Range, mount: Mount | None, age_s: float, now: float) -> None:
        depth = self._settings.drop_depth
        self._see(topic, read_floor(echo, mount, self._outline, depth), age_s, now)

    def yaw_rate(self, topic: str, rate: float, age_s: float, now: float) -> None:
        """From a gyroscope, in rad/s to the left."""
        seconds = min(now - self._latest[topic].at, SENSOR_TIMEOUT_S)
        if not self._take(topic, Reading() if isfinite(rate) else INVALID, age_s, now):
            return
        if now - self._moved_at > _STILL_S and abs(rate) < _MOST_BIAS:
            self._bias += (rate - self._bias) * seconds / _BIAS_S
        self._angular = rate - self._bias

    def motion(self, topic: str, velocity: Velocity, age_s: float, now: float) -> None:
        """From another node's odometry. A gyroscope knows the turn better, if there is one."""
        if self._take(topic, Reading() if all(map(isfinite, velocity)) else INVALID, age_s, now):
            self._linear = velocity.linear
            if not self._settings.imu:
                self._angular = velocity.angular

    def faults(self, now: float) -> dict[Hold, str]:
        """Each kind of fault that some sensor has had since the last call, with its topic."""
        faults, self._faults = self._faults, {}
        for topic, (at, reading) in self._latest.items():
            if fault := Hold.SENSOR_SILENT if now - at >= SENSOR_TIMEOUT_S else reading.fault:
                faults.setdefault(fault, topic)
        return faults

    def measure(self, commanded: Velocity, wheels: Velocity | None, now: float) -> Velocity | None:
        """The chair's real velocity, if anything measures how it turns."""
        if commanded != REST:
            self._moved_at = now
        if self._angular is None or any(
            now - at >= SENSOR_TIMEOUT_S or reading.fault for at, reading in self._latest.values()
        ):
            return wheels
        linear = (wheels or commanded).linear if self._linear is None else self._linear
        return Velocity(linear, self._angular)

    def surroundings(self, now: float) -> Surroundings:
        """The same object until a new reading comes, or the chair may have moved too far."""
        if not self._surroundings or now - self._gathered_at >= LIFE_S:
            self._surroundings, self._gathered_at = self._gather(), now
        return self._surroundings

    def _gather(self) -> Surroundings:
        readings, pose = [latest.reading for latest in self._latest.values()], self._odometry
        points = np.concatenate([NO_POINTS, *(each.points for each in readings)])
        floors = [each.floor for each in readings]
        scanned = any(each.sees_ahead for each in readings)
        return Surroundings(
            self._outline,
            self._settings.standoff,
            (points - complex(pose.x, pose.y)) * exp(-1j * pose.heading),
            watched=frozenset(way for each in readings for way in each.watched),
            scanned=scanned,
            blind=bool(self._settings.scan) and not scanned,
            sight=max((each.sight for each in readings if each.sight is not None), default=inf),
            drops=frozenset(way for each in readings for way in each.drops),
            floor_ahead=min((m for way, m in floors if way is Way.FORWARD), default=inf),
            floor_behind=min((m for way, m in floors if way is Way.BACKWARD), default=inf),
        )

    def _see(self, topic: str, reading: Reading, age_s: float, now: float) -> None:
        pose, ago_s = self._odometry, min(max(0.0, age_s), SENSOR_TIMEOUT_S)
        facing = exp(1j * (pose.heading - pose.velocity.angular * ago_s))
        axle = complex(pose.x, pose.y) - facing * pose.velocity.linear * ago_s
        self._take(topic, reading._replace(points=axle + facing * reading.points), age_s, now)
        self._surroundings = None

    def _take(self, topic: str, reading: Reading, age_s: float, now: float) -> bool:
        """Returns whether the reading is good. A good one cannot hide the fault before it."""
        if not -_CLOCK_SKEW_S <= age_s <= SENSOR_TIMEOUT_S:
            reading = Reading(Hold.SENSOR_STALE)
        if now - self._latest[topic].at >= SENSOR_TIMEOUT_S:
            self._faults.setdefault(Hold.SENSOR_SILENT, topic)
        if reading.fault:
            self._faults.setdefault(reading.fault, topic)
        self._latest[topic] = _Latest(now, reading)
        return not reading.fault
