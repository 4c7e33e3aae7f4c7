"""audio -> localization"""

from typing import Any

from audio_common_msgs.msg import AudioDataStamped
from wheelchair_voice.msg import Localization

from sound_localizer.settings import LocalizerSettings
from sound_localizer.stage import make_localizer
from wheelchair_core.ros.messages import pack_localization, unpack_audio
from wheelchair_core.ros.node import QUEUE
from wheelchair_core.ros.stage_node import StageNode


class Node(StageNode[LocalizerSettings, Any]):
    def __init__(self) -> None:
        super().__init__(
            "sound_localizer", LocalizerSettings, make_localizer, Localization, "localization"
        )
        self._survey(self.settings)
        self.create_subscription(AudioDataStamped, "audio", self._on_audio, QUEUE)

    def configure(self, settings: LocalizerSettings) -> None:
        super().configure(settings)
        self._survey(settings)

    def readings(self) -> dict[str, object]:
        return super().readings() | self._area

    def _survey(self, settings: LocalizerSettings) -> None:
        array = settings.mic_array()
        self._area = {
            "area_min": array.area_min.round(3).tolist(),
            "area_max": array.area_max.round(3).tolist(),
        }
        self.test_only = settings.follows_paper or not array.tells_rider_apart

    def _on_audio(self, audio: AudioDataStamped) -> None:
        self.follows_a_break(audio)
        where = self.stage.process(unpack_audio(audio))
        failed = ", ".join(map(str, where.failed_microphones))
        self.pass_on(pack_localization(where), audio, failed and f"microphone {failed} has failed")
