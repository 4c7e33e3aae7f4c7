"""The `emergency_stop` topic, whatever QoS its publishers offer."""

from collections.abc import Callable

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
        self._heard = self._says_pressed = self._retains = False
        self.advice = ""
        for quality in (STREAM, RELIABLE):
            subscribe(node, Bool, _TOPIC, self._on_message, quality)
        for quality in RETAINED:
            subscribe(node, Bool, _TOPIC, self._on_retained, quality)

    def is_present(self) -> bool:
        """Whether the topic has a publisher, and none that we may have failed to hear."""
        writers = self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(_TOPIC))
        offers = [each.qos_profile for each in writers]
        kept = [each for each in offers if each.durability == DurabilityPolicy.TRANSIENT_LOCAL]
        self._retains = bool(kept)
        # Fast DDS hands a late reader nothing from a best-effort publisher, transient-local or not.
        unreliable = any(each.reliability == ReliabilityPolicy.BEST_EFFORT for each in kept)
        mistyped = any(each.topic_type != "std_msgs/msg/Bool" for each in writers)
        self.advice = _MISTYPED if mistyped else _UNHEARD if unreliable and not self._heard else ""
        return bool(writers) and not self.advice

    def is_held_down(self) -> bool:
        """Whether a transient-local publisher stands by a last message of true."""
        self.is_present()
        self._says_pressed &= self._retains
        return self._says_pressed

    def _on_message(self, pressed: Bool) -> None:
        self._heard = True
        if pressed.data:
            self._on_press()

    def _on_retained(self, pressed: Bool) -> None:
        self._says_pressed = pressed.data
        self._on_message(pressed)
