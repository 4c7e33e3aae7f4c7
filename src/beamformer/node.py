"""audio and localization -> enhanced"""

from collections import deque

from audio_common_msgs.msg import AudioDataStamped
from wheelchair_voice.msg import Enhanced, Localization

from beamformer.settings import BeamformerSettings
from beamformer.stage import Beamformer
from wheelchair_core.ros.messages import (
    Message,
    pack_enhanced,
    stamp_of,
    unpack_audio,
    unpack_localization,
)
from wheelchair_core.ros.node import QUEUE
from wheelchair_core.ros.stage_node import StageNode


class Node(StageNode[BeamformerSettings, Beamformer]):
    """Pairs its inputs by stamp, so that the result does not depend on which arrives first."""

    def __init__(self) -> None:
        super().__init__("beamformer", BeamformerSettings, Beamformer, Enhanced, "enhanced")
        self._audio: deque[AudioDataStamped] = deque(maxlen=QUEUE)
        self._places: deque[Localization] = deque(maxlen=QUEUE)
        self.create_subscription(AudioDataStamped, "audio", self._on_audio, QUEUE)
        self.create_subscription(Localization, "localization", self._on_localization, QUEUE)

    def _on_audio(self, audio: AudioDataStamped) -> None:
        if where := _partner(audio, self._audio, self._places):
            self._process(audio, where)

    def _on_localization(self, where: Localization) -> None:
        if audio := _partner(where, self._places, self._audio):
            self._process(audio, where)

    def _process(self, audio: AudioDataStamped, where: Localization) -> None:
        self.follows_a_break(where)
        enhanced = self.stage.process(unpack_audio(audio), unpack_localization(where))
        self.pass_on(pack_enhanced(enhanced), where)


def _partner(message: Message, waiting: deque[Message], others: deque[Message]) -> Message | None:
    """Take from `others` the one with this message's stamp, or else leave the message `waiting`."""
    for index, other in enumerate(others):
        if stamp_of(other) == stamp_of(message):
            # Each topic keeps its order, so whatever came before these two will stay unpaired.
            waiting.clear()
            for _ in range(index + 1):
                others.popleft()
            return other
    waiting.append(message)
    return None
