"""audio -> localization"""

from audio_common_msgs.msg import AudioDataStamped
from wheelchair_voice.msg import Localization

from sound_localizer.settings import LocalizerSettings
from sound_localizer.stage import make_localizer
from wheelchair_core.ros.messages import pack_localization, unpack_audio
from wheelchair_core.ros.node import QUEUE
from wheelchair_core.ros.stage_node import StageNode


class Node(StageNode[LocalizerSettings]):
    def __init__(self) -> None:
        super().__init__("sound_localizer", LocalizerSettings, Localization, "localization")
        self._localizer = make_localizer(self.settings)
        self.create_subscription(AudioDataStamped, "audio", self._on_audio, QUEUE)

    def _on_audio(self, audio: AudioDataStamped) -> None:
        self.follows_a_break(audio)
        where = self._localizer.process(unpack_audio(audio))
        failed = ", ".join(map(str, where.failed_microphones))
        self.pass_on(pack_localization(where), audio, failed and f"microphone {failed} has failed")
