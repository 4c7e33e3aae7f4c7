"""The bytes of audio_common_msgs, on a topic or in a bag, as samples."""

from typing import Any, NamedTuple, Self

import numpy as np

from wheelchair_core.blocks import RATE, Real

LOWEST_RATE, HIGHEST_RATE = 8_000, 384_000
_WIDTHS = {"S16LE": 2, "S24LE": 3, "S32LE": 4, "F32LE": 4}


class PcmLayout(NamedTuple):
    """The fields of an AudioInfo that matter. The defaults are those of the topic `audio`."""

    channels: int
    sample_rate: int = RATE
    sample_format: str = "F32LE"
    coding_format: str = "wave"

    @classmethod
    def of(cls, info: Any) -> Self:
        return cls(*(getattr(info, name) for name in cls._fields))

    @property
    def problem(self) -> str:
        """Why such audio cannot be used, if it cannot."""
        if self.coding_format.lower() != "wave":
            return f"the audio is {self.coding_format}: start audio_capture with format:=wave"
        if self.sample_format not in _WIDTHS:
            return f"the samples are {self.sample_format}, not {' or '.join(_WIDTHS)}"
        if not LOWEST_RATE <= self.sample_rate <= HIGHEST_RATE:
            return f"the rate of {self.sample_rate} Hz is not from {LOWEST_RATE} to {HIGHEST_RATE}"
        return ""

    def decode(self, data: bytes) -> Real:
        """Float32 (sample, channel). There are none unless the data are whole samples."""
        width = _WIDTHS[self.sample_format]
        if len(data) % (width * self.channels):
            data = b""
        if self.sample_format == "F32LE":
            return np.frombuffer(data, "<f4").reshape(-1, self.channels)
        widened = np.zeros((len(data) // width, 4), np.uint8)
        widened[:, -width:] = np.frombuffer(data, np.uint8).reshape(-1, width)
        return widened.view("<i4").reshape(-1, self.channels).astype(np.float32) / 2**31
