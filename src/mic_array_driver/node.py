"""a sound card, a recording or another node -> audio and audio_info"""

import time
from math import inf

import numpy as np
from audio_common_msgs.msg import AudioDataStamped, AudioInfo
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from wheelchair_voice.msg import Hearing

from mic_array_driver.playback import Playback
from mic_array_driver.relay import Relay
from mic_array_driver.screening import Screening
from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import SoundCard
from mic_array_driver.source import Captured, Source
from mic_array_driver.stamper import Stamper
from wheelchair_core.geometry import load_array
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.messages import header, pack_audio, stamp_of
from wheelchair_core.ros.names import BASE_FRAME, DRIVER, INPUTS, RECORDING_FRAME
from wheelchair_core.ros.node import ERROR, OK, QUEUE, WARN, BaseNode

_STALL_S = 0.5
_SETTLE_S = 0.5  # for the nodes to find each other, once this one has found them all
_DRAIN_S = 3.0  # the longest wait for the end of a recording to pass through the chain
_WAITING_POLL_S = 0.05
_OVERRUN_SHOWN_S = 2.0
_OTHER_AUDIO_TYPE = "audio_common_msgs/msg/AudioStamped"


class Node(BaseNode[DriverSettings]):
    """Withholds audio that fails the screening, so that the drive's watchdog stops the chair."""

    def __init__(self) -> None:
        super().__init__(DRIVER, DriverSettings)
        channels = load_array(self.settings.array).channels
        self._info = AudioInfo(**PcmLayout(channels)._asdict())
        # Kept for the recorder, which may join a moment after the others.
        kept = QoSProfile(depth=QUEUE, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._audio = self.create_publisher(AudioDataStamped, "audio", kept)
        self._infos = self.create_publisher(AudioInfo, "audio_info", 1)
        self._stamper, self._screening = Stamper(), Screening(self.settings)
        self._fault = ""
        self._sent_ns = self._heard_ns = self._overruns = self._withheld = 0
        self._overrun_at = -inf
        self._last_block = self._next_info = time.monotonic()
        self._start_at: float | None = 0.0
        self._frame = BASE_FRAME
        self._source = self._open(channels)

    def poll(self) -> float:
        now = time.monotonic()
        if self._start_at is None or now < self._start_at:
            self._await_chain(now)
            return _WAITING_POLL_S
        if self._source.ended:
            self.finished = self._heard_ns == self._sent_ns or now > self._last_block + _DRAIN_S
            return _WAITING_POLL_S
        for captured in self._source.read(now, self.now_ns()):
            self._last_block = now
            self._publish(captured)
        if now >= self._next_info:
            self._next_info = now + 1.0
            self._infos.publish(self._info)
            self._look_for_the_other_audio_common()
        stalled = "no audio is arriving" if now > self._last_block + _STALL_S else ""
        if problem := self._source.problem or stalled or self._fault:
            self.report(ERROR, problem)
        elif now < self._overrun_at + _OVERRUN_SHOWN_S:
            self.report(WARN, "overrun: audio was lost before it could be read")
        else:
            self.report(OK, "listening")
        return self._source.wait_s(time.monotonic())

    def configure(self, settings: DriverSettings) -> None:
        self._screening.configure(settings)

    def readings(self) -> dict[str, object]:
        levels_db = 20 * np.log10(np.nan_to_num(self._screening.levels, nan=1.0).clip(1e-7, 1))
        arriving = not self._source.problem and time.monotonic() <= self._last_block + _STALL_S
        return {
            "levels_db": levels_db.round().astype(int).tolist() if arriving else [],
            "bad_channels": list(self._screening.bad_channels) if arriving else [],
            "overruns": self._overruns,
            "withheld_blocks": self._withheld,
        }

    def close(self) -> None:
        self._source.close()

    def _open(self, channels: int) -> Source:
        if path := self.settings.recording:
            self._frame, self._start_at = RECORDING_FRAME, None
            self.create_subscription(Hearing, "hearing", self._on_hearing, 1)
            return Playback(path, channels)
        if (namespace := self.settings.namespace) is None:
            return SoundCard(self.settings, channels)
        relay = Relay(self.settings, channels)

        def on_info(info: AudioInfo) -> None:
            relay.describe(PcmLayout.of(info))

        def on_audio(audio: AudioDataStamped) -> None:
            relay.receive(bytes(audio.audio.data), stamp_of(audio), self.now_ns())

        # Best effort matches every publisher. Only the second kind gets an info that was sent
        # once, before this node started.
        live = QoSProfile(depth=QUEUE, reliability=ReliabilityPolicy.BEST_EFFORT)
        for qos in (live, QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)):
            self.create_subscription(AudioInfo, f"{namespace}/audio_info", on_info, qos)
        self.create_subscription(AudioDataStamped, f"{namespace}/audio_stamped", on_audio, live)
        return relay

    def _look_for_the_other_audio_common(self) -> None:
        if isinstance(self._source, Relay) and not self._source.layout:
            for topic, types in self.get_topic_names_and_types():
                if _OTHER_AUDIO_TYPE in types:
                    self._source.problem = (
                        f"{topic} is AudioStamped, from another project's audio_common_msgs: use "
                        "audio_capture from ros-drivers/audio_common"
                    )

    def _await_chain(self, now: float) -> None:
        """A recording starts only when every node is ready, so that none misses a block."""
        self._last_block = now
        if self._start_at is None and all(
            any(reader.node_name == node for reader in self.get_subscriptions_info_by_topic(topic))
            for node, topics in INPUTS.items()
            for topic in map(self.resolve_topic_name, topics)
        ):
            self._start_at = now + _SETTLE_S
        self.report(OK, "waiting for the other nodes")

    def _publish(self, captured: Captured) -> None:
        stamp_ns = self._stamper.stamp(captured.time_ns, captured.after_loss)
        self._fault = self._screening.fault(captured.block)
        if captured.after_loss:
            self._overruns, self._overrun_at = self._overruns + 1, time.monotonic()
        if self._fault:
            self._withheld += 1
        else:
            self._audio.publish(pack_audio(captured.block, header(stamp_ns, self._frame)))
            self._sent_ns = stamp_ns

    def _on_hearing(self, hearing: Hearing) -> None:
        self._heard_ns = stamp_of(hearing)
