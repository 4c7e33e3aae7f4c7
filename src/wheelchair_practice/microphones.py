"""Where the rider's voice comes from: one channel of a sound card, or a recording."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from itertools import cycle, islice
from math import inf
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
import soundfile

from mic_array_driver.sound_card import SoundCard
from wheelchair_core.blocks import BLOCK, BLOCK_S, Real
from wheelchair_core.errors import UserError
from wheelchair_core.recording import BlockCutter
from wheelchair_core.sound_file import open_audio
from wheelchair_practice.meter import voice_level

_STALL_S = 0.5
LEAD_IN_S = 1.5  # of quiet before a recording, in which the hearing learns the room
_RUN_OUT_S = 2.5  # and after it, in which its last word takes effect
_PAUSE_BLOCKS = round(0.5 / BLOCK_S)
_PAUSE_POWER = 0.1  # A pause has at most this share of the power of the loudest such stretch.


class Heard(NamedTuple):
    """The next 32 ms. `samples` is None if nothing came, and `problem` may say why."""

    samples: Real | None
    problem: str = ""


def live(card: SoundCard, playing: Lock) -> Generator[Heard, None, None]:
    """It never ends: a microphone that is missing is tried again, and time passes meanwhile.

    Each try starts PortAudio afresh, so it waits while a loudspeaker holds `playing`.
    """
    heard_at = time.monotonic()
    try:
        while True:
            with playing if (now := time.monotonic()) > heard_at + _STALL_S else nullcontext():
                arrived = card.read(now, time.time_ns())
            for captured in arrived:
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


class Recording:
    """It is played between two stretches of its own background, since a noise that set in with the
    recording would be taken for a talker. `voice_db` is the level of its speech."""

    def __init__(self, path: Path) -> None:
        self._path, self._pause = path, _pause(_recorded(path))
        self.voice_db = voice_level(self._blocks())

    def play(self, in_real_time: bool) -> Generator[Heard, None, None]:
        due = time.monotonic()
        for block in self._blocks():
            due += BLOCK_S
            if in_real_time:
                time.sleep(max(due - time.monotonic(), 0))
            yield Heard(block)

    def _blocks(self) -> Iterator[Real]:
        # The pause runs to and fro, so that it has no join to click.
        background = cycle([*self._pause, *(block[::-1] for block in self._pause[::-1])])
        yield from islice(background, round(LEAD_IN_S / BLOCK_S))
        yield from _recorded(self._path, flush_s=4 * BLOCK_S)
        yield from islice(background, round(_RUN_OUT_S / BLOCK_S))


def _pause(blocks: Iterator[Real]) -> list[Real]:
    """The quietest half second, or silence for a recording that is trimmed to its speech."""
    stretch: deque[Real] = deque(maxlen=_PAUSE_BLOCKS)
    quietest, least, most = [], inf, 0.0
    for block in blocks:
        stretch.append(block)
        if len(stretch) == _PAUSE_BLOCKS:
            most = max(most, power := float(np.var(stretch)))
            if power < least:
                quietest, least = list(stretch), power
    return quietest if least < _PAUSE_POWER * most else [np.zeros(BLOCK, np.float32)]


def _recorded(path: Path, flush_s: float = 0.0) -> Iterator[Real]:
    """The blocks of a mono or stereo recording, of which little is in memory at a time. `flush_s`
    of silence after it push its last samples out of the resampler."""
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
        rest = np.zeros((round(sound.samplerate * flush_s), 1), np.float32)
        yield from (block[:, 0] for block in cutter.push(rest))


def _mono(samples: Real) -> Real:
    return samples.mean(axis=1, keepdims=True)
