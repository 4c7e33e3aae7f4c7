"""Audio in, the wheels' velocity out: the whole chair without ROS, a serial line or a disk."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mic_array_driver.screening import Screening
from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat
from wheel_controller.motion import Velocity
from wheel_controller.state import DriveState
from wheel_controller.wording import describe
from wheelchair_core.blocks import BLOCK_S, Decision, Real
from wheelchair_core.recording import read_blocks
from wheelchair_core.ros.names import CONTROLLER, DRIVER
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_replay.chain import Chain, NodeSettings, channels


@dataclass(frozen=True)
class Moment:
    """The chair after one block. `audio_fault` is why the driver withheld that block, if it did."""

    time_s: float
    audio_fault: str
    decisions: tuple[Decision, ...]
    state: DriveState
    velocity: Velocity


class Ride:
    """The driver's screening, the hearing and the drive, as the graph joins them.

    Its clock is the audio: each block takes 32 ms, and the hearing takes no time. It opens no port
    and keeps no latch, whatever the settings name.
    """

    def __init__(self, settings: NodeSettings) -> None:
        self._screening = Screening(settings[DRIVER])
        self.chain = Chain(settings)
        self._blocks = 0
        self.drive = Drive(settings[CONTROLLER], lambda: self.now)

    @property
    def now(self) -> float:
        return self._blocks * BLOCK_S

    def process(self, audio: Real) -> Moment:
        stamp_ns = self._blocks * BLOCK_NS
        self._blocks += 1
        decisions: tuple[Decision, ...] = ()
        if fault := self._screening.fault(audio):
            self.chain.interrupt()
        else:
            decisions = tuple(self.chain.process(audio))
            self.drive.hear(Heartbeat(stamp_ns, BLOCK_S, decisions), test_only=False)
        self.drive.step()
        drive = self.drive
        return Moment(round(self.now, 3), fault, decisions, drive.state, drive.velocity)


def changes(path: Path, settings: NodeSettings) -> list[Moment]:
    """The moments of a recording at which something was heard, or anything changed."""
    return list(_changes(Ride(settings), read_blocks(path, channels(settings))))


def _changes(ride: Ride, blocks: Iterator[Real]) -> Iterator[Moment]:
    before = None
    for moment in map(ride.process, blocks):
        after = (moment.audio_fault, describe(moment.state), moment.velocity)
        if moment.decisions or after != before:
            yield moment
        before = after
