"""Who else is on the drive's topics."""

import time
from math import inf

from wheel_controller.drive import Drive
from wheel_controller.motion import REST
from wheel_controller.ros.button import Button
from wheel_controller.ros.topics import DriveNode, other_type
from wheel_controller.state import Hold
from wheelchair_core.ros.messages import Message

_EVERY_S = 0.25
_UNKNOWN = "_NODE_NAME_UNKNOWN_"
_DISCOVERED_S = 1.5  # in which a publisher's node gets its name, and its messages reach us


class Survey:
    """`advice` is what to change, where a topic has the wrong type."""

    def __init__(self, node: DriveNode, drive: Drive, button: Button) -> None:
        self._node, self._drive, self._button = node, drive, button
        self._at, self._nameless_since, self._source_since = -inf, inf, inf
        self.advice: list[str] = []

    def update(self) -> None:
        if (now := time.monotonic()) < self._at + _EVERY_S:
            return
        self._at, settings, advice = now, self._node.settings, []
        self._drive.see_stop_button(self._button.is_present())
        if settings.cmd_vel != "none":
            topic = self._node.resolve_topic_name("cmd_vel")
            readers = self._node.get_subscriptions_info_by_topic(topic)
            self._drive.connected = bool(self._drive.link or readers)
            role = "a reader of cmd_vel expects"
            advice.append(other_type(settings.cmd_vel, readers, "cmd_vel", role))
            self._look_for_a_bypass(now)
        for topic, kind in (("cmd_vel_in", settings.cmd_vel_in), ("nav_vel", settings.nav_vel)):
            if kind != "none":
                role = f"a publisher of {topic} sends"
                advice.append(other_type(kind, self._writers(topic), topic, role))
        if settings.cmd_vel_in != "none":
            self._open_an_idle_source(now)
        self.advice = list(filter(None, [*advice, self._button.advice]))

    def _look_for_a_bypass(self, now: float) -> None:
        """A drive that was killed lingers in the graph, so our own name never counts."""
        ours = self._node.get_namespace(), self._node.get_name()
        writers = {(each.node_namespace, each.node_name) for each in self._writers("cmd_vel")}
        names = {name for _, name in writers - {ours}}
        self._nameless_since = min(self._nameless_since, now) if _UNKNOWN in names else inf
        if now < self._nameless_since + _DISCOVERED_S:
            names.discard(_UNKNOWN)
        self._drive.hold(Hold.BYPASSED, bool(names), ", ".join(sorted(names)))

    def _open_an_idle_source(self, now: float) -> None:
        """A publisher that has been there a while, and has never said anything, is at zero."""
        if not self._drive.guard.pilot.other_source.heard:
            present = self._writers("cmd_vel_in")
            self._source_since = min(self._source_since, now) if present else inf
            if now >= self._source_since + _DISCOVERED_S:
                self._drive.guard.take_velocity(REST, now)

    def _writers(self, topic: str) -> list[Message]:
        return self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(topic))
