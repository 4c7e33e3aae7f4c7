"""A chair in a plan: it moves as it is told, until something is in the way."""

from math import ceil, dist, hypot, inf
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import REST, STILL, Velocity, Wheels
from wheelchair_core.blocks import Real
from wheelchair_sim.world.chassis import Chair, Chassis
from wheelchair_sim.world.scanner import Scan, Scanner
from wheelchair_sim.world.shapes import Point, Pose
from wheelchair_sim.world.things import Kind, Plan
from wheelchair_sim.world.walker import Walker

_LONGEST_STEP_S = 0.05
_LONGEST_STEP_M = 0.01  # near an obstacle, so that not even a corner can pass through it
_CLEAR_M = 0.03  # the gap that ends a contact, so that one scrape counts once
_FRICTION = 0.5
_SKIN = 1.001  # a chair that is pushed out of an obstacle ends just clear of it
_PUSHES = 4  # enough for a corner, where the way out of one wall leads into another
_DOOR_STEP = 0.005  # of its whole swing
_TRAIL_STEP_M = 0.05


class Contact(NamedTuple):
    """`speed` is the most that any part of the chair may have had, in m/s."""

    time: float
    kind: Kind
    speed: float


class World:
    """`pose` and `velocity` are the truth. `measured`, `odometry`, `yaw_rate` and `scan` are what
    the chair can know. The same seed and the same commands give the same run."""

    def __init__(
        self,
        plan: Plan,
        start: Pose,
        chair: Chair | None = None,
        scanner: Scanner | None = None,
        seed: int = 0,
        now: float = 0.0,
    ) -> None:
        self.plan, self.chair, self.scanner = plan, chair or Chair(), scanner or Scanner()
        self.now, self.pose, self.velocity = now, start, REST
        self.contacts: list[Contact] = []
        self.trail: list[Point] = [start[:2]]
        self.walkers = [Walker(person) for person in plan.people]
        self.opened = [0.0] * len(plan.doors)
        self._chassis, self._random = Chassis(self.chair, seed), np.random.default_rng(seed)
        self._fixed = np.concatenate([thing.segments for thing in plan.things])
        self._kinds = [thing.kind for thing in plan.things for _ in thing.segments]
        self._kinds += [Kind.DOOR] * len(plan.doors)
        self._kinds += [Kind.PERSON for walker in self.walkers for _ in walker.segments]
        self._visible = np.array([kind is not Kind.GLASS for kind in self._kinds])
        self._briskest = max((person.speed for person in plan.people), default=0.0)
        self._touching: set[Kind] = set()
        self._surely_free_m = 0.0  # while this lasts, there is no need to look for a contact
        self._scan_at = -inf

    @property
    def measured(self) -> Wheels:
        return self._chassis.measured

    @property
    def odometry(self) -> Pose:
        return self._chassis.odometry

    @property
    def yaw_rate(self) -> float:
        """As a gyroscope reads it."""
        return self.velocity.angular + self.chair.gyro_bias

    @property
    def still(self) -> bool:
        return self.measured == STILL

    def leaves(self) -> list[Real]:
        return [door.leaf(share) for door, share in zip(self.plan.doors, self.opened, strict=True)]

    def clearance(self) -> float:
        """From the outline to the nearest thing, in metres."""
        return float(self.chair.outline.gaps(self.pose, self._segments()).min())

    def scan(self) -> Scan | None:
        """The next scan, or None if it is not yet due."""
        if self.now < self._scan_at:
            return None
        period_s = self.scanner.period_s
        on_time = self.now < self._scan_at + period_s
        self._scan_at = (self._scan_at if on_time else self.now) + period_s
        segments = self.pose.to_local(self._segments()[self._visible])
        return self.scanner.scan(segments, self.now, self._random)

    def advance(self, command: Velocity, now: float) -> None:
        """Drive at `command` from the time of the last call until `now`."""
        steps = ceil((now - self.now) / _LONGEST_STEP_S)
        seconds = (now - self.now) / max(steps, 1)
        for _ in range(steps):
            self.now += seconds
            for walker in self.walkers:
                walker.walk(seconds, self.chair.outline, self.pose, self.velocity)
            self._surely_free_m -= self._briskest * seconds
            self.velocity = self._chassis.roll(command, seconds)
            if self.velocity != REST:
                self._move(seconds)
        self.now = max(self.now, now)

    def _segments(self) -> Real:
        people = [walker.segments for walker in self.walkers]
        return np.concatenate([self._fixed, *self.leaves(), *people])

    def _move(self, seconds: float) -> None:
        linear, angular = self.velocity
        speed = abs(linear) + abs(angular) * self.chair.outline.reach
        if self._surely_free_m <= speed * seconds:
            self._surely_free_m = self.clearance()
            if self._surely_free_m > _CLEAR_M:
                self._touching.clear()
        self._surely_free_m -= speed * seconds
        steps = 1 if self._surely_free_m > 0 else ceil(speed * seconds / _LONGEST_STEP_M)
        for _ in range(steps):
            wanted = self.pose.after(linear * seconds / steps, angular * seconds / steps)
            if not (pose := wanted if self._surely_free_m > 0 else self._resolve(wanted, speed)):
                self.velocity = REST
                self._chassis.stall()
                break
            self.pose = pose
        self._chassis.count(seconds)
        if dist(self.pose[:2], self.trail[-1]) >= _TRAIL_STEP_M:
            self.trail.append(self.pose[:2])

    def _resolve(self, wanted: Pose, speed: float) -> Pose | None:
        """Where the chair ends, once doors have given way and walls have turned it aside. None
        means that it is stuck: it met something too squarely to slide along it."""
        pose = wanted
        for _ in range(_PUSHES):
            if not (overlap := self.chair.outline.overlap(pose, self._segments())):
                return pose
            index, shift = overlap
            if (kind := self._kinds[index]) not in self._touching:
                self._touching.add(kind)
                self.contacts.append(Contact(self.now, kind, speed))
            if kind is Kind.DOOR and self._push_door(index - len(self._fixed), pose):
                continue
            (x, y), depth = shift.tolist(), hypot(*shift)
            moved_x, moved_y = wanted.x - self.pose.x, wanted.y - self.pose.y
            sliding = abs(moved_x * y - moved_y * x) / depth
            pressing = -(moved_x * x + moved_y * y) / depth
            if sliding <= _FRICTION * max(pressing, depth):
                return None
            pose = Pose(pose.x + _SKIN * x, pose.y + _SKIN * y, pose.heading)
        return None

    def _push_door(self, number: int, pose: Pose) -> bool:
        """Open a door until it is clear of the chair, unless that means swinging through it."""
        door, outline, opened = self.plan.doors[number], self.chair.outline, self.opened[number]
        while opened < 1:
            opened = min(opened + _DOOR_STEP, 1.0)
            if not (overlap := outline.overlap(pose, door.leaf(opened))):
                self.opened[number] = opened
                return True
            if hypot(*overlap[1]) > _LONGEST_STEP_M:
                break
        return False
