"""Audio that another node publishes, such as audio_common's audio_capture."""

from mic_array_driver.drift import DriftCorrection
from mic_array_driver.settings import DriverSettings
from mic_array_driver.source import Captured, LiveCutter, Source
from wheelchair_core.pcm import PcmLayout

_JITTER_NS = 10_000_000


class Relay(Source):
    """Keeps the age that the other node's stamps give, so that a replayed bag moves nothing."""

    def __init__(self, settings: DriverSettings, channels: int) -> None:
        self.problem = "waiting for audio_info"
        self.layout: PcmLayout | None = None
        self._inputs, self._mapped = settings.inputs(channels), bool(settings.channel_map)
        self._end_ns: int | None = None
        self._ready: list[Captured] = []
        self._cutter: LiveCutter | None = None
        self._drift = DriftCorrection()

    def describe(self, layout: PcmLayout) -> None:
        if layout != self.layout:
            self.layout, self.problem = layout, layout.problem or self._mismatch(layout.channels)
            self._cutter = None if self.problem else LiveCutter(layout.sample_rate, self._inputs)

    def receive(self, data: bytes, stamp_ns: int, now_ns: int) -> None:
        """Take interleaved samples as they arrive. `stamp_ns` is the first one's ROS time."""
        if not (self._cutter and self.layout and len(samples := self.layout.decode(data))):
            return  # and the next stamp shows the loss
        lost = self._end_ns is not None and abs(stamp_ns - self._end_ns) > _JITTER_NS
        length_ns = len(samples) * 10**9 // self.layout.sample_rate
        self._end_ns = stamp_ns + length_ns
        end_ns = self._drift.corrected(self._end_ns, length_ns, now_ns)
        self._ready += self._cutter.push(samples, end_ns, lost)

    def read(self, now: float, ros_now_ns: int) -> list[Captured]:
        ready, self._ready = self._ready, []
        return ready

    def wait_s(self, now: float) -> float:
        return 0.25  # a message ends the wait sooner

    def close(self) -> None:
        self._cutter = None

    def _mismatch(self, found: int) -> str:
        needed = max(self._inputs) + 1
        if found == needed or (self._mapped and found > needed):
            return ""
        user = "channel_map" if self._mapped else "the array"
        return f"the audio has {found} channels, but {user} needs {needed}"
