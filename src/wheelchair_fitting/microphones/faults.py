"""Microphones that are dead, clipping or noisy."""

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_fitting.microphones.survey import Survey

_DEAD_DB = 18.0  # below the others
_SILENT_DBFS = -95.0
_NOISY_DB = 10.0  # more noise than the others, for the same speech
_FLAT = 0.0005  # the share of samples at a channel's very peak, from which it clips


def levels_dbfs(audio: Real) -> Real:
    return 10 * np.log10(audio.var(axis=0) + 1e-14)


def channel_faults(audio: Real, heard: Survey) -> list[str]:
    levels, sizes = levels_dbfs(audio), np.abs(audio)
    loudest = np.sort(levels)[-max(len(levels) // 4, 2)]
    peaks = sizes.max(axis=0)
    clipped = np.mean(sizes >= 0.97 * np.minimum(peaks, 1), axis=0)
    noise = heard.background_db - np.median(heard.background_db)
    if len(heard.levels_db):  # allow for each one's gain
        gains = np.median(heard.levels_db, axis=0)
        noise = noise - (gains - np.median(gains))
    faults = []
    for channel, level in enumerate(levels):
        twins = [n for n in range(channel) if np.array_equal(audio[:, n], audio[:, channel])]
        if level < max(min(loudest, np.median(levels) + 6) - _DEAD_DB, _SILENT_DBFS):
            faults.append(f"channel {channel} is dead ({level:.0f} dBFS)")
        elif twins:
            faults.append(f"channel {channel} is a copy of channel {twins[0]}")
        elif noise[channel] > _NOISY_DB:
            faults.append(f"channel {channel} is noisy ({noise[channel]:.0f} dB above the others)")
        elif clipped[channel] > _FLAT:
            faults.append(f"channel {channel} is clipping: lower its gain")
    return faults
