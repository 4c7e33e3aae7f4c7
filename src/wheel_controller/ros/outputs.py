"""The drive's velocity and position as standard ROS messages."""

import time
from math import cos, inf, sin

import numpy as np
from geometry_msgs.msg import TransformStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry as OdometryMessage
from tf2_msgs.msg import TFMessage

from wheel_controller.motion import REST, Velocity
from wheel_controller.odometry import Odometry
from wheel_controller.settings import DriveSettings
from wheelchair_core.ros.messages import header
from wheelchair_core.ros.names import BASE_FRAME
from wheelchair_core.ros.node import BaseNode

_ZEROS_S = 0.25
_ODOMETRY_EVERY_S = 0.09
_MEASURED_VARIANCE, _OPEN_LOOP_VARIANCE = 0.01, 1000.0


def _twist(velocity: Velocity) -> Twist:
    twist = Twist()
    twist.linear.x, twist.angular.z = velocity
    return twist


class CmdVel:
    """Speaks while the chair moves, repeats its stop briefly, and then leaves the topic to
    others: a multiplexer would take a stream of zeros for a source that is in charge."""

    def __init__(self, node: BaseNode[DriveSettings]) -> None:
        self._node = node
        self._stamped = node.settings.cmd_vel == "twist_stamped"
        kind = TwistStamped if self._stamped else Twist
        wanted = node.settings.cmd_vel != "none"
        self._publisher = node.create_publisher(kind, "cmd_vel", 1) if wanted else None
        self._zeros_until: float | None = -inf
        self._mismatch, self._checked_at = "", -inf

    def publish(self, velocity: Velocity) -> None:
        if velocity != REST:
            self._zeros_until = None
        elif self._zeros_until is None:
            self._zeros_until = time.monotonic() + _ZEROS_S
        elif time.monotonic() > self._zeros_until:
            return
        if self._publisher:
            message = _twist(velocity)
            if self._stamped:
                message = TwistStamped(header=header(self._node.now_ns()), twist=message)
            self._publisher.publish(message)

    def mismatch(self) -> str:
        """What to change, if a reader of the topic expects the other type."""
        if self._publisher and time.monotonic() > self._checked_at + 1.0:
            self._checked_at = time.monotonic()
            readers = self._node.get_subscriptions_info_by_topic(self._publisher.topic_name)
            other = "Twist" if self._stamped else "TwistStamped"
            value = "twist" if self._stamped else "twist_stamped"
            deaf = any(reader.topic_type == f"geometry_msgs/msg/{other}" for reader in readers)
            advice = f"a reader of cmd_vel expects {other}: set the parameter cmd_vel to {value}"
            self._mismatch = advice if deaf else ""
        return self._mismatch


class OdometryOutput:
    """Open-loop odometry carries a huge covariance, so that a filter gives it no weight."""

    def __init__(self, node: BaseNode[DriveSettings]) -> None:
        self._node = node
        self._odom = node.create_publisher(OdometryMessage, "odom", 10)
        self._tf = node.settings.publish_tf and node.create_publisher(TFMessage, "/tf", 10)
        self._published_at = -inf

    def publish(self, odometry: Odometry) -> None:
        if time.monotonic() < self._published_at + _ODOMETRY_EVERY_S:
            return
        self._published_at = time.monotonic()
        frames = {"header": header(self._node.now_ns(), "odom"), "child_frame_id": BASE_FRAME}
        message = OdometryMessage(**frames)
        pose = message.pose.pose
        pose.position.x, pose.position.y = odometry.x, odometry.y
        half = odometry.heading / 2
        pose.orientation.z, pose.orientation.w = sin(half), cos(half)
        message.twist.twist = _twist(odometry.velocity)
        variance = _MEASURED_VARIANCE if odometry.measured else _OPEN_LOOP_VARIANCE
        message.pose.covariance = message.twist.covariance = variance * np.eye(6).ravel()
        self._odom.publish(message)
        if self._tf:
            link = TransformStamped(**frames)
            link.transform.translation.x, link.transform.translation.y = odometry.x, odometry.y
            link.transform.rotation = pose.orientation
            self._tf.publish(TFMessage(transforms=[link]))
