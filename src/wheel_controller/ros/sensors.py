"""The scanners, range sensors, IMU and odometry that the settings name."""

import time
from functools import partial
from math import hypot

from nav_msgs.msg import Odometry
from rclpy.subscription import Subscription
from sensor_msgs.msg import Imu, LaserScan, Range
from tf2_msgs.msg import TFMessage

from wheel_controller import readings
from wheel_controller.frames import Frames
from wheel_controller.motion import Velocity
from wheel_controller.ros.topics import RETAINED, STREAM, DriveNode, age_s, subscribe
from wheel_controller.senses import Senses
from wheel_controller.settings import topics

_GRAVITY = 9.8  # m/s²
_UP_MEMORY = 0.98  # of the direction of gravity, for each reading


class Sensors:
    def __init__(self, node: DriveNode, senses: Senses) -> None:
        self._node, self._senses, settings = node, senses, node.settings
        self._frames = Frames(settings.frames)
        self._up = [0.0, 0.0, 0.0]
        self._unfixed: set[str] = set()  # the topics whose mounts are unknown, or move
        self._static_frames: list[Subscription] = []
        self._moving_frames: Subscription | None = None
        for named, kind, callback in (
            (settings.scan, LaserScan, self._on_scan),
            (settings.ranges, Range, self._on_range),
            (settings.drop_ranges, Range, self._on_range),
            (settings.imu, Imu, self._on_imu),
            (settings.odometry, Odometry, self._on_odometry),
        ):
            for topic in topics(named):
                node.create_subscription(kind, topic, partial(callback, topic), STREAM)

    def _mount(self, topic: str, frame: str) -> readings.Mount | None:
        """Each subscription slows every turn of rclpy's executor, and /tf is busy on most robots.
        So /tf_static is read only once some mount needs it, and /tf only while one does."""
        fixed = self._frames.is_fixed(frame)
        if not (fixed or self._static_frames):
            take = partial(self._on_transforms, False)
            self._static_frames = [
                subscribe(self._node, TFMessage, "/tf_static", take, quality)
                for quality in (*RETAINED, STREAM)
            ]
        self._unfixed = self._unfixed - {topic} if fixed else self._unfixed | {topic}
        if self._unfixed and not self._moving_frames:
            take = partial(self._on_transforms, True)
            self._moving_frames = self._node.create_subscription(TFMessage, "/tf", take, STREAM)
        elif self._moving_frames and not self._unfixed:
            self._node.destroy_subscription(self._moving_frames)
            self._moving_frames = None
        return self._frames.mount(frame)

    def _on_scan(self, topic: str, scan: LaserScan) -> None:
        mount = self._mount(topic, scan.header.frame_id)
        self._senses.scan(topic, scan, mount, age_s(self._node, scan), time.monotonic())

    def _on_range(self, topic: str, message: Range) -> None:
        downward = topic in topics(self._node.settings.drop_ranges)
        take = self._senses.floor if downward else self._senses.range
        echo = readings.Range(*(getattr(message, name) for name in readings.Range._fields))
        mount = self._mount(topic, message.header.frame_id)
        take(topic, echo, mount, age_s(self._node, message), time.monotonic())

    def _on_imu(self, topic: str, imu: Imu) -> None:
        """Gravity shows which way is up, however the IMU is mounted. Without it, z is up."""
        force, rate = imu.linear_acceleration, imu.angular_velocity
        if _GRAVITY / 2 < hypot(force.x, force.y, force.z) < 2 * _GRAVITY:
            pairs = zip(self._up, (force.x, force.y, force.z), strict=True)
            self._up = [_UP_MEMORY * old + new for old, new in pairs]
        x, y, z = self._up if any(self._up) else (0.0, 0.0, 1.0)
        yaw_rate = (rate.x * x + rate.y * y + rate.z * z) / hypot(x, y, z)
        if imu.angular_velocity_covariance[0] == -1:  # which says that it has no gyroscope
            yaw_rate = float("nan")
        self._senses.yaw_rate(topic, yaw_rate, age_s(self._node, imu), time.monotonic())

    def _on_odometry(self, topic: str, odometry: Odometry) -> None:
        twist = odometry.twist.twist
        velocity = Velocity(twist.linear.x, twist.angular.z)
        self._senses.motion(topic, velocity, age_s(self._node, odometry), time.monotonic())

    def _on_transforms(self, moving: bool, message: TFMessage) -> None:
        for each in message.transforms:
            place, turn = each.transform.translation, each.transform.rotation
            xyz, xyzw = (place.x, place.y, place.z), (turn.x, turn.y, turn.z, turn.w)
            self._frames.add(each.header.frame_id, each.child_frame_id, xyz, xyzw, moving)
