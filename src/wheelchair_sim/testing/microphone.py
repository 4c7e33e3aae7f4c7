"""A live microphone array that hears a fan, and the rider when a test says so."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from audio_common_msgs.msg import AudioDataStamped, AudioInfo
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rosgraph_msgs.msg import Clock

from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE, Real
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.messages import header, pack_audio
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.demo_scene import Line, render_scene

CHANNELS = 8
CLIP_BLOCKS = 40  # This holds a word and its echo.
_FAN_BLOCKS = 112


@cache
def sound_of(word: str = "") -> Real:
    """The rider's word over the fan, or else the fan alone, as (block, sample, microphone)."""
    lead, count = 16, CLIP_BLOCKS if word else _FAN_BLOCKS  # The fan's echo builds up in the lead.
    script = [Line(lead * BLOCK_S, "rider", word)] if word else []
    audio = render_scene(script, (lead + count + 1) * BLOCK / RATE).audio()
    return audio[lead * BLOCK : (lead + count) * BLOCK].reshape(count, BLOCK, CHANNELS)


class Sound:
    """The endless stream of blocks. `queued` holds those that will be heard instead of the fan."""

    def __init__(self) -> None:
        self.queued: deque[Real] = deque()
        self.count = 0
        self._fan, self._rng = sound_of(), np.random.default_rng(0)

    def say(self, word: str) -> None:
        """Have the rider say one of the words that `demo_scene.Line` lists."""
        self.play(list(sound_of(word)))

    def play(self, blocks: Sequence[Real]) -> None:
        self.queued = deque(blocks)

    def next_block(self) -> Real:
        queued, self.count = self.queued, self.count + 1
        block = queued.popleft() if queued else self._fan[self.count % len(self._fan)]
        # Live audio never repeats exactly, and the driver refuses audio that does.
        return block + self._rng.normal(0, 1e-5, block.shape).astype(np.float32)


class Microphone(Sound):
    """Publishes on /mic as a capture node does. `spoil` changes each block, or drops it with None.

    `clock`, if set, turns the real time in nanoseconds into one to publish on /clock.
    """

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.spoil: Callable[[Real], Real | None] | None = None
        self.clock: Callable[[int], int] | None = None
        self.stamp_offset_ns = 0
        self._audio = node.create_publisher(AudioDataStamped, "/mic/audio_stamped", 64)
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._info = node.create_publisher(AudioInfo, "/mic/audio_info", latched)
        self._clock = node.create_publisher(Clock, "/clock", 1)
        self._origin, self._origin_ns = time.monotonic(), time.time_ns()

    def publish_due(self) -> float:
        """Returns the seconds until the next block."""
        while (wait_s := self._origin + (self.count + 1) * BLOCK_S - time.monotonic()) <= 0:
            stamp_ns = self._origin_ns + self.count * BLOCK_NS + self.stamp_offset_ns
            if self.count % 8 == 0:
                self._info.publish(AudioInfo(**PcmLayout(CHANNELS)._asdict()))
            if clock := self.clock:
                self._clock.publish(Clock(clock=header(clock(time.time_ns())).stamp))
            if (block := (self.spoil or np.asarray)(self.next_block())) is not None:
                self._audio.publish(pack_audio(block, header(stamp_ns, "")))
        return wait_s
