"""The tones: one pitch, in rhythms that differ."""

from enum import Enum

import numpy as np

from wheelchair_core.blocks import TONE_HZ, Real

PITCH_HZ = TONE_HZ  # which the localiser leaves out
_FADE_S = 0.05  # a sharper edge would click, and count as a voice
_GAP_S = 0.07


class Tone(Enum):
    """The seconds of each beep."""

    HEARD = (0.15,)
    AWAKE = (0.13, 0.13)
    ASLEEP = (0.5,)
    FAULT = (0.25, 0.25, 0.25, 0.25)
    AGAIN = (0.13, 0.4)  # like a question: please say that once more
    HALT = (0.4, 0.13)
    LAPSING = (0.13, 0.13, 0.13)
    OBSTACLE = (0.1, 0.1, 0.1, 0.1, 0.1, 0.1)
    STEP_MODE = (0.13, 0.4, 0.13)
    LOW_BATTERY = (0.6, 0.6)


def waveform(tone: Tone, rate: int) -> Real:
    """Float32 samples, at full scale."""
    parts = []
    for seconds in tone.value:
        times = np.arange(round((seconds + _GAP_S) * rate)) / rate
        fade = (np.minimum(times, seconds - times) / _FADE_S).clip(0, 1)
        parts.append(np.sin(np.pi / 2 * fade) ** 2 * np.sin(2 * np.pi * PITCH_HZ * times))
    return np.concatenate(parts, dtype=np.float32)
