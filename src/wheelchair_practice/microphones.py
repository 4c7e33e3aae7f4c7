"""Where the rider's voice comes from: one channel of a sound card, or a recording."""

import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from mic_array_driver.sound_card import SoundCard
from wheelchair_core.blocks import BLOCK, BLOCK_S, Real
from wheelchair_core.errors import UserError
from wheelchair_core.recording import BlockCutter
from wheelchair_core.sound_file import open_audio

_STALL_S = 0.5
LEAD_IN_S = 1.5  # of quiet before a recording, in which the hearing learns the room
_RUN_OUT_S = 2.5  # and after it, in which its last word takes effect


class Heard(NamedTuple):
    """The next 32 ms. `samples` is None if nothing came, and `problem` may say why."""

    samples: Real | None
    problem: str = ""


def live(card: SoundCard) -> Generator[Heard, None, None]:
    """It never ends: a microphone that is missing is tried again, and time passes meanwhile."""
    heard_at = time.monotonic()
    try:
        while True:
            for captured in card.read(now := time.monotonic(), time.time_ns()):
                if captured.after_loss:
                    yield Heard(None)
                yield Heard(captured.block[:, 0])
                heard_at = now
            if card.problem or now > heard_at + _STALL_S:
                yield Heard(None, card.problem or "no audio is arriving from the sound card")
                time.sleep(BLOCK_S)
            else:
                time.sleep(card.wait_s(time.monotonic()))
    finally:
        card.close()


def recorded(path: Path) -> Iterator[Real]:
    """The blocks of a mono or stereo recording, of which little is in memory at a time."""
    with open_audio(path) as sound:
        if sound.channels > 2:
            raise UserError(
                f"{path}: has {sound.channels} channels, and practice takes one or two; "
                "for a recording from an array, use wheelchair-voice recognize --wheels"
            )
        cutter = BlockCutter(sound.samplerate, 1)
        try:
            for second in sound.blocks(sound.samplerate, dtype="float32", always_2d=True):
                if not np.isfinite(second).all():
                    raise UserError(f"{path}: the file is damaged: some samples are not numbers")
                yield from (block[:, 0] for block in cutter.push(_mono(second)))
        except soundfile.LibsndfileError as error:
            raise UserError(f"{path}: the file is damaged: {error.error_string}") from error
        rest = np.zeros((sound.samplerate // 8, 1), np.float32)  # to flush the resampler
        yield from (block[:, 0] for block in cutter.push(rest))


def played(path: Path, in_real_time: bool) -> Generator[Heard, None, None]:
    def quiet(seconds: float) -> list[Real]:
        return [np.zeros(BLOCK, np.float32)] * round(seconds / BLOCK_S)

    due = time.monotonic()
    for part in (quiet(LEAD_IN_S), recorded(path), quiet(_RUN_OUT_S)):
        for block in part:
            due += BLOCK_S
            if in_real_time:
                time.sleep(max(due - time.monotonic(), 0))
            yield Heard(block)


def _mono(samples: Real) -> Real:
    return samples.mean(axis=1, keepdims=True)
