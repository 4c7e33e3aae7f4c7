"""A recording, played at the pace at which it was made."""

from pathlib import Path

from mic_array_driver.source import Captured, Source
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.recording import read_blocks


class Playback(Source):
    """Starts when it is first read. A block that is read late is as old as live audio would be."""

    def __init__(self, path: Path, channels: int) -> None:
        self._blocks = read_blocks(path, channels)
        self._block = next(self._blocks, None)  # read ahead, since the first can take long
        self._next_start: float | None = None

    def read(self, now: float, ros_now_ns: int) -> list[Captured]:
        if self._next_start is None:
            self._next_start = now
        age_s = now - self._next_start
        if age_s < BLOCK_S:
            return []
        if (block := self._block) is None:
            self.ended = True
            return []
        self._block = next(self._blocks, None)
        self._next_start += BLOCK_S
        return [Captured(block, ros_now_ns - round(age_s * 1e9))]

    def wait_s(self, now: float) -> float:
        return 0.0 if self._next_start is None else max(self._next_start + BLOCK_S - now, 0.0)

    def close(self) -> None:
        self._blocks = iter(())
