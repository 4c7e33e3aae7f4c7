"""Live audio from a sound card, which may go away and come back under another index."""

import ctypes
import sys
from types import ModuleType
from typing import Any

from mic_array_driver.settings import DriverSettings
from mic_array_driver.source import Captured, LiveCutter, Source
from wheelchair_core.blocks import BLOCK_S, RATE
from wheelchair_core.errors import UserError

_RETRY_S = 1.0  # of silence, after which the card is opened afresh
_PERIOD_S = 0.008
_PERIODS = 20  # Short periods keep the delay low, and many of them ride out a late read.


def _portaudio() -> ModuleType:
    try:
        import sounddevice  # here, so that recordings play on a machine without PortAudio
    except OSError as error:
        raise UserError(f"a sound card needs libportaudio2 to be installed: {error}") from error
    return sounddevice


def find_card(settings: DriverSettings, microphones: int) -> dict[str, Any]:
    """PortAudio's description of the one input whose name contains `input`, or of the default."""
    sounddevice, name = _portaudio(), settings.input
    needed = max(settings.inputs(microphones)) + 1
    try:
        card = sounddevice.query_devices(name or None, "input")
    except (ValueError, sounddevice.PortAudioError) as error:
        cards = [each["name"] for each in sounddevice.query_devices() if each["max_input_channels"]]
        wanted = f"one sound card with {name!r} in its name" if name else "a default sound card"
        raise UserError(f"expected {wanted}; there are: {', '.join(cards) or 'none'}") from error
    if (found := card["max_input_channels"]) < needed:
        raise UserError(f"{card['name']} has {found} inputs, but the array needs {needed}")
    return card


class SoundCard(Source):
    """Reads only what has arrived, so a card that dies silently cannot hang the node."""

    def __init__(self, settings: DriverSettings, microphones: int) -> None:
        self._sounddevice = _portaudio()
        self._settings, self._inputs = settings, settings.inputs(microphones)
        self._stream: Any = None
        self._reopen_at = self._block_due = 0.0
        self._lost = False

    def read(self, now: float, ros_now_ns: int) -> list[Captured]:
        try:
            if now >= self._reopen_at:
                self._reopen_at = now + _RETRY_S
                self._lost = self._block_due > 0  # whatever came while it was being opened again
                self._open()
            if self._stream is None or (waiting := self._stream.read_available) <= 0:
                return []
            samples, overflowed = self._stream.read(waiting)
        except (UserError, self._sounddevice.PortAudioError) as error:
            self.problem = str(error)
            self.close()
            return []
        self._reopen_at = now + _RETRY_S
        captured = self._cutter.push(samples, ros_now_ns, overflowed or self._lost)
        self._lost = False
        if captured:
            self._block_due = now + (captured[-1].time_ns - ros_now_ns) / 1e9 + 2 * BLOCK_S
        return captured

    def wait_s(self, now: float) -> float:
        return max(self._block_due - now, _PERIOD_S / 2) if self._stream else _RETRY_S / 4

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close()
            self._stream = None
            del self._cutter

    def _open(self) -> None:
        self.close()
        # PortAudio lists the cards only when it starts, and has no public way to start again.
        self._sounddevice._terminate()
        self._sounddevice._initialize()
        card = find_card(self._settings, len(self._inputs))
        wanted = {"device": card["index"], "channels": max(self._inputs) + 1, "dtype": "float32"}
        try:
            self._sounddevice.check_input_settings(samplerate=RATE, **wanted)
            rate = RATE
        except self._sounddevice.PortAudioError:
            rate = round(card["default_samplerate"])
        if sys.platform == "linux":  # where PortAudio would cut any buffer into four periods
            ctypes.CDLL(self._sounddevice._libname).PaAlsa_SetNumPeriods(_PERIODS)
        period, latency_s = round(rate * _PERIOD_S), (_PERIODS - 1) * _PERIOD_S
        self._stream = self._sounddevice.InputStream(rate, period, latency=latency_s, **wanted)
        self._cutter = LiveCutter(rate, self._inputs)
        self._stream.start()
        self.problem = ""
