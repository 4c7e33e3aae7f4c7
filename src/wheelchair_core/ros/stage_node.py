"""The base of the four nodes between the microphones and the drive."""

from typing import TypeVar

from wheelchair_core.ros.messages import Message, header, is_test_only, stamp_of
from wheelchair_core.ros.node import OK, QUEUE, WARN, BaseNode
from wheelchair_core.ros.stamps import Sequence
from wheelchair_core.settings import MethodSettings

M = TypeVar("M", bound=MethodSettings)


class StageNode(BaseNode[M]):
    """Gives one message for each block that it takes, with that block's stamp."""

    def __init__(self, name: str, kind: type[M], output: type, topic: str) -> None:
        super().__init__(name, kind)
        self._output = self.create_publisher(output, topic, QUEUE)
        self._sequence = Sequence()
        self._breaks = 0

    def follows_a_break(self, source: Message) -> bool:
        """Whether blocks were lost before this one. Ask once for each block."""
        broken = self._sequence.breaks_at(stamp_of(source))
        if broken:
            self._breaks += 1
            self.get_logger().warning("blocks of audio were lost", throttle_duration_sec=1.0)
        return broken

    def pass_on(self, result: Message, source: Message, warning: str = "") -> None:
        result.header = header(stamp_of(source))
        result.test_only = is_test_only(source) or self.settings.follows_paper
        self._output.publish(result)
        self.report(WARN if warning else OK, warning or "listening", {"breaks": self._breaks})
