"""The `emergency_stop` topic, whatever QoS its publishers offer."""

from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, ReliabilityPolicy
from std_msgs.msg import Bool

from wheel_controller.ros.topics import RELIABLE, RETAINED, STREAM, DriveNode, subscribe

_TOPIC = "emergency_stop"
_UNHEARD = "emergency_stop may already be pressed: make its publisher reliable, or repeat it"
_MISTYPED = "a publisher of emergency_stop cannot be heard: it must send std_msgs/Bool"


class Button:
    """`advice` is set while a publisher may be saying something that cannot reach us."""

    def __init__(self, node: DriveNode, on_press: Callable[[], None]) -> None:
        self._node, self._on_press = node, on_press
        self._heard = False
        self._retaining: set[bytes] = set()
        self._pressed: set[bytes] = set()  # those of them whose last message was true
        self.advice = ""
        for quality in (STREAM, RELIABLE):
            subscribe(node, Bool, _TOPIC, self._on_message, quality)
        for quality in RETAINED:
            subscribe(node, Bool, _TOPIC, self._on_retained, quality)

    def is_present(self) -> bool:
        """Whether the topic has a publisher, and none that we may have failed to hear."""
        writers = self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(_TOPIC))
        kept = [w for w in writers if w.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL]
        retaining = {bytes(each.endpoint_gid) for each in kept}
        if self._retaining - retaining or not retaining:
            self._pressed &= retaining
        self._retaining = retaining
        # Fast DDS hands a late reader nothing from a best-effort publisher, transient-local or not.
        unreliable = any(w.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for w in kept)
        mistyped = any(each.topic_type != "std_msgs/msg/Bool" for each in writers)
        self.advice = _MISTYPED if mistyped else _UNHEARD if unreliable and not self._heard else ""
        return bool(writers) and not self.advice

    def is_held_down(self) -> bool:
        """Whether a transient-local publisher stands by a last message of true."""
        self.is_present()
        return bool(self._pressed)

    def _on_message(self, pressed: Bool) -> None:
        self._heard = True
        if pressed.data:
            self._on_press()

    def _on_retained(self, pressed: Bool, info: dict[str, Any]) -> None:
        """An older rclpy does not name the publisher, and then all of them count as one."""
        publisher = {(info.get("publisher_gid") or {}).get("data", b"")}
        self._pressed = self._pressed | publisher if pressed.data else self._pressed - publisher
        self._on_message(pressed)
