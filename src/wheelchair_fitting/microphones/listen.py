"""The audio that `check` and `calibrate` work on."""

from itertools import islice
from pathlib import Path

import numpy as np

from mic_array_driver.settings import DriverSettings
from wheelchair_core.blocks import BLOCK_S, Real
from wheelchair_core.errors import UserError
from wheelchair_core.recording import read_blocks
from wheelchair_fitting.live_audio import record

_SHORTEST_S, _LONGEST_S = 1, 90


def listen(driver: DriverSettings, channels: int, prompts: dict[str, float]) -> Real:
    """(sample, microphone): the start of the recording that is the input, or else so many seconds
    from the sound card after each prompt."""
    if path := driver.recording:
        return read_start(path, channels)
    parts = []
    for prompt, seconds in prompts.items():
        print(f"{prompt} ({seconds:g} s)", flush=True)
        parts.append(record(driver, channels, seconds))
    return np.concatenate(parts)


def read_start(path: Path, channels: int) -> Real:
    blocks = list(islice(read_blocks(path, channels), round(_LONGEST_S / BLOCK_S)))
    if len(blocks) * BLOCK_S < _SHORTEST_S:
        raise UserError(f"{path}: is shorter than {_SHORTEST_S} s")
    return np.nan_to_num(np.concatenate(blocks))
