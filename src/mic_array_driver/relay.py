"""Audio that another node publishes, such as audio_common's audio_capture."""

import numpy as np

from mic_array_driver.source import Captured, LiveCutter, Source
from wheelchair_core.recording import LOWEST_RATE

_FORMATS = {"S16LE": ("<i2", 2**15), "S32LE": ("<i4", 2**31), "F32LE": ("<f4", 1)}
_JITTER_NS = 10_000_000


class Relay(Source):
    """Keeps the age that the other node's stamps give, so that a replayed bag moves nothing."""

    def __init__(self, channels: int) -> None:
        self.problem = "waiting for audio_info"
        self._channels = channels
        self._layout: tuple[int, int, str, str] | None = None
        self._end_ns = 0
        self._ready: list[Captured] = []

    def describe(self, channels: int, rate: int, sample_format: str, coding: str) -> None:
        """Take the fields of an AudioInfo."""
        if self._layout == (layout := (channels, rate, sample_format, coding.lower())):
            return
        self._layout = layout
        if coding.lower() != "wave" or sample_format not in _FORMATS:
            self.problem = f"audio is {coding} {sample_format}, not wave {' or '.join(_FORMATS)}"
        elif channels != self._channels:
            self.problem = f"audio has {channels} channels, but the array has {self._channels}"
        elif rate < LOWEST_RATE:
            self.problem = f"the audio's rate of {rate} Hz is below {LOWEST_RATE} Hz"
        else:
            self.problem = ""
            self._cutter = LiveCutter(rate, channels)

    def receive(self, data: bytes, stamp_ns: int) -> None:
        """Take interleaved samples, the first of which was taken at that ROS time."""
        if self.problem or not self._layout:
            return
        channels, rate, sample_format, _ = self._layout
        kind, full_scale = _FORMATS[sample_format]
        if not data or len(data) % (np.dtype(kind).itemsize * channels):
            return  # and the next stamp shows the loss
        samples = np.frombuffer(data, kind).reshape(-1, channels).astype(np.float32) / full_scale
        lost = abs(stamp_ns - self._end_ns) > _JITTER_NS
        self._end_ns = stamp_ns + len(samples) * 10**9 // rate
        self._ready += self._cutter.push(samples, self._end_ns, lost)

    def read(self, now: float, ros_now_ns: int) -> list[Captured]:
        ready, self._ready = self._ready, []
        return ready

    def wait_s(self, now: float) -> float:
        return 0.25  # a message ends the wait sooner
