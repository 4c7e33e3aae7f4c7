"""A short recording from the sound card, without ROS."""

import time

import numpy as np

from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import SoundCard
from wheelchair_core.blocks import BLOCK, RATE, Real
from wheelchair_core.errors import UserError

_STALL_S = 3.0


def record(settings: DriverSettings, channels: int, seconds: float) -> Real:
    """Float32 (sample, microphone) at 16 kHz with no gap in it, or else a UserError."""
    samples, blocks = round(seconds * RATE), list[Real]()
    card, heard_at = SoundCard(settings, channels), time.monotonic()
    try:
        while len(blocks) * BLOCK < samples:
            captured = card.read(now := time.monotonic(), time.time_ns())
            if card.problem:
                raise UserError(card.problem)
            if blocks and any(each.after_loss for each in captured):
                raise UserError("audio was lost while recording: close other programs, and retry")
            if captured:
                heard_at = now
            elif now > heard_at + _STALL_S:
                raise UserError("no audio is arriving from the sound card")
            blocks += [each.block for each in captured]
            time.sleep(card.wait_s(time.monotonic()))
    finally:
        card.close()
    return np.concatenate(blocks)[:samples]
