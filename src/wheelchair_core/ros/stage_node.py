"""The base of the four nodes between the microphones and the drive."""

import time
from collections.abc import Callable
from math import inf

from wheelchair_core.ros.messages import Message, is_test_only, stamp_of
from wheelchair_core.ros.names import BASE_FRAME
from wheelchair_core.ros.node import OK, QUEUE, WARN, BaseNode
from wheelchair_core.ros.stamps import BLOCK_NS, Sequence
from wheelchair_core.settings import MethodSettings

_IDLE_S = 0.5
_BEHIND_NS = 500_000_000


class StageNode[M: MethodSettings, T](BaseNode[M]):
    """Gives one message for each block that it takes, with that block's stamp."""

    def __init__(
        self, name: str, kind: type[M], build: Callable[[M], T], output: type, topic: str
    ) -> None:
        super().__init__(name, kind)
        self.stage = build(self.settings)
        self.test_only = self.settings.follows_paper
        self._build = build
        self._output = self.create_publisher(output, topic, QUEUE)
        self._sequence = Sequence()
        self._rebuilt = False
        self._passed_at, self._delay_ns = -inf, 0

    def poll(self) -> float:
        if time.monotonic() > self._passed_at + _IDLE_S:
            self.report(OK if self._passed_at == -inf else WARN, "waiting for audio")
        return _IDLE_S

    def configure(self, settings: M) -> None:
        """A new stage has yet to learn the noise, and could miss a "stop". So its first result is
        withheld: the drive takes that for lost audio, and halts."""
        self.stage, self._rebuilt = self._build(settings), True

    def readings(self) -> dict[str, object]:
        return {"lost_blocks": self._sequence.lost, "delay_ms": self._delay_ns // 10**6}

    def follows_a_break(self, source: Message) -> bool:
        """Whether the stage has missed blocks before this one. Ask once for each block."""
        if broken := self._sequence.breaks_at(stamp_of(source)):
            self.get_logger().warning("blocks of audio were lost", throttle_duration_sec=1.0)
        return broken or self._rebuilt

    def pass_on(self, result: Message, source: Message, warning: str = "") -> None:
        result.header.stamp, result.header.frame_id = source.header.stamp, BASE_FRAME
        result.test_only = is_test_only(source) or self.test_only
        if not self._rebuilt:
            self._output.publish(result)
        self._rebuilt, self._passed_at = False, time.monotonic()
        self._delay_ns = self.now_ns() - stamp_of(source) - BLOCK_NS
        if self._delay_ns > _BEHIND_NS:
            warning = "running behind the audio"
        self.report(WARN if warning else OK, warning or "listening")
