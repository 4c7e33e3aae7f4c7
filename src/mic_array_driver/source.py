"""What the driver needs from a source of audio."""

from typing import NamedTuple

from wheelchair_core.blocks import Real
from wheelchair_core.recording import BlockCutter
from wheelchair_core.ros.stamps import BLOCK_NS


class Captured(NamedTuple):
    """A block, the ROS time of its first sample, and whether audio was lost before it."""

    block: Real
    time_ns: int
    after_loss: bool = False


class Source:
    """`problem` says why no audio is coming, where the source knows."""

    problem = ""
    ended = False

    def read(self, now: float, ros_now_ns: int) -> list[Captured]:
        """The blocks that are ready. `now` is on the steady clock."""
        raise NotImplementedError

    def wait_s(self, now: float) -> float:
        """How long until it is worth reading again."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of the device and the resampler, whose library complains of one left at exit."""


class LiveCutter:
    """Cuts live audio of any rate into blocks, and keeps track of when each was taken.

    `inputs` has the channel of each microphone.
    """

    def __init__(self, rate: int, inputs: list[int]) -> None:
        self._cutter = BlockCutter(rate, len(inputs))
        self._rate, self._inputs = rate, inputs
        self._samples = self._blocks = 0
        self._lost = False

    def push(self, samples: Real, end_ns: int, after_loss: bool) -> list[Captured]:
        """The blocks that these samples complete. The last sample was taken at `end_ns`."""
        self._samples += len(samples)
        self._lost |= after_loss
        origin_ns = end_ns - self._samples * 10**9 // self._rate
        captured = []
        for block in self._cutter.push(samples.take(self._inputs, axis=1)):
            captured.append(Captured(block, origin_ns + self._blocks * BLOCK_NS, self._lost))
            self._blocks += 1
            self._lost = False
        return captured
