"""The drive's velocity, position and state as ROS messages."""

import time
from math import cos, inf, sin

import numpy as np
from geometry_msgs.msg import TransformStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry as OdometryMessage
from std_msgs.msg import Bool
from tf2_msgs.msg import TFMessage
from wheelchair_voice.msg import DriveState as DriveStateMessage

from wheel_controller.motion import REST, Velocity
from wheel_controller.odometry import Odometry
from wheel_controller.ros.state_message import LATCHED, TOPIC, pack_state
from wheel_controller.ros.topics import DriveNode
from wheel_controller.settings import topics
from wheel_controller.state import DriveState
from wheelchair_core.ros.messages import header
from wheelchair_core.ros.names import BASE_FRAME

_ZEROS_S = 0.25
REPEAT_S, _IDLE_S = 0.09, 0.17
_MEASURED_VARIANCE, _OPEN_LOOP_VARIANCE = 0.01, 1000.0


def _twist(velocity: Velocity) -> Twist:
    twist = Twist()
    twist.linear.x, twist.angular.z = velocity
    return twist


class CmdVel:
    """Speaks while the chair moves, repeats its stop briefly, and then leaves the topic to
    others: a multiplexer would take a stream of zeros for a source that is in charge."""

    def __init__(self, node: DriveNode) -> None:
        self._node = node
        self._stamped = node.settings.cmd_vel == "twist_stamped"
        kind = TwistStamped if self._stamped else Twist
        wanted = node.settings.cmd_vel != "none"
        self._publisher = node.create_publisher(kind, "cmd_vel", 1) if wanted else None
        self._zeros_until: float | None = -inf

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

    def insist(self) -> None:
        """Publish zeros though we were not driving, to stop a base that someone else is moving."""
        self._zeros_until = time.monotonic() + _ZEROS_S


class MotionLock:
    """A lock for twist_mux, which also locks by itself when this falls silent."""

    def __init__(self, node: DriveNode) -> None:
        self._publisher = node.create_publisher(Bool, "motion_lock", 1)
        self._locked, self._published_at = False, -inf

    def publish(self, locked: bool) -> bool:
        """Returns whether it has just closed."""
        was_locked, self._locked = self._locked, locked
        if locked != was_locked or time.monotonic() >= self._published_at + REPEAT_S:
            self._published_at = time.monotonic()
            self._publisher.publish(Bool(data=locked))
        return locked and not was_locked


class StateOutput:
    """A state that has not changed is repeated less often."""

    def __init__(self, node: DriveNode) -> None:
        self._node = node
        self._publisher = node.create_publisher(DriveStateMessage, TOPIC, LATCHED)
        self._last, self._published_at = DriveState(), -inf

    def publish(self, state: DriveState) -> None:
        if state == self._last and time.monotonic() < self._published_at + _IDLE_S:
            return
        self._last, self._published_at = state, time.monotonic()
        message = pack_state(state)
        message.header = header(self._node.now_ns())
        self._publisher.publish(message)


class OdometryOutput:
    """Open-loop odometry carries a huge covariance, so that a filter gives it no weight."""

    def __init__(self, node: DriveNode) -> None:
        self._node = node
        theirs = map(node.resolve_topic_name, topics(node.settings.odometry))
        taken = node.resolve_topic_name("odom") in theirs  # or we would be our own sensor
        self._odom = None if taken else node.create_publisher(OdometryMessage, "odom", 10)
        self._tf = (
            node.settings.publish_tf and not taken and node.create_publisher(TFMessage, "/tf", 10)
        )
        self._published_at = -inf

    def publish(self, odometry: Odometry) -> None:
        if not self._odom or time.monotonic() < self._published_at + REPEAT_S:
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
