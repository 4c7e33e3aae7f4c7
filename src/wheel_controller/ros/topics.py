"""How the drive listens to topics that other programs publish."""

from collections.abc import Callable

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from wheel_controller.motion import Velocity
from wheel_controller.settings import DriveSettings
from wheel_controller.source import SOURCE_TIMEOUT_S
from wheelchair_core.ros.messages import Message, stamp_of
from wheelchair_core.ros.node import BaseNode

DriveNode = BaseNode[DriveSettings]
TWISTS = {"twist": Twist, "twist_stamped": TwistStamped}

# This matches a publisher of any QoS, and suits a stream in which each message replaces the last.
STREAM = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
# A message that is sent only once needs more: a reliable reader so that it is not lost, and
# transient-local ones for what was published before the drive started.
RELIABLE = QoSProfile(depth=10)
RETAINED = tuple(
    QoSProfile(depth=100, reliability=reliability, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    for reliability in (ReliabilityPolicy.RELIABLE, ReliabilityPolicy.BEST_EFFORT)
)


def subscribe(
    node: DriveNode,
    kind: type,
    topic: str,
    callback: Callable[..., None],
    quality: QoSProfile,
) -> Message:
    """For a topic with a reader of each QoS, where rclpy's warning of a mismatch would mislead."""
    quiet = SubscriptionEventCallbacks(use_default_callbacks=False)
    return node.create_subscription(kind, topic, callback, quality, event_callbacks=quiet)


def age_s(node: DriveNode, message: Message) -> float:
    return (node.now_ns() - stamp_of(message)) / 1e9


def subscribe_velocity(
    node: DriveNode, topic: str, kind: str, take: Callable[[Velocity], None]
) -> None:
    """A stale command counts as none. Many publishers leave the stamp at 0, which is let pass."""

    def on_message(message: Message) -> None:
        if isinstance(message, TwistStamped):
            if stamp_of(message) and abs(age_s(node, message)) > SOURCE_TIMEOUT_S:
                return
            message = message.twist
        take(Velocity(message.linear.x, message.angular.z))

    node.create_subscription(TWISTS[kind], topic, on_message, STREAM)


def other_type(kind: str, endpoints: list[Message], setting: str, role: str) -> str:
    """What to change, if one of the endpoints has the other kind of twist."""
    value = next(each for each in TWISTS if each != kind)
    name = TWISTS[value].__name__
    found = any(each.topic_type == f"geometry_msgs/msg/{name}" for each in endpoints)
    return f"{role} {name}: set the parameter {setting} to {value}" if found else ""
