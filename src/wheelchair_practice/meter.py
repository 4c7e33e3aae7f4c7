"""What one microphone is giving: its level, the utterances in it, and whether it is of any use."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from math import log10
from statistics import median

import numpy as np

from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE, Real

# Levels are taken in this band, which leaves out hum and the chair's own tones.
_HERTZ = np.fft.rfftfreq(BLOCK, 1 / RATE)
_BAND = (_HERTZ > 100) & (_HERTZ < 2700)
_WINDOW = np.hanning(BLOCK)

SILENT_DB = -95.0  # no live microphone is this quiet
SOFT_DB = -52.0
_USUAL_DB = -28.0  # assumed of a voice until one has been heard
_ONSET_DB = 10.0  # above the background
_CLEAR_DB = 15.0  # of a whole utterance above the background
_BODY_DB = 20.0  # blocks this near an utterance's loudest give its level
_FULL_SCALE, _CLIPPED = 0.98, 0.01
_BACKGROUND, _MUTED = round(4 / BLOCK_S), round(3 / BLOCK_S)  # these and the next are in blocks
_SHORTEST, _MARGIN, _LONGEST = 4, 10, round(3.3 / BLOCK_S)
_REMEMBERED = 5  # utterances


class Condition(StrEnum):
    MISSING = "missing"
    MUTED = "muted"
    WAITING = "waiting"  # for a first word
    SOFT = "soft"
    LOUD = "loud"
    GOOD = "good"


class Meter:
    """An energy detector with a running minimum for its background. Levels are in dBFS.
    `known_db` is that of a recording's voice, whose silences are then no sign of muting."""

    def __init__(self, known_db: float | None = None) -> None:
        self._known_db = known_db
        self.level_db = SILENT_DB
        self._levels: deque[float] = deque(maxlen=_BACKGROUND)
        self._blocks: deque[Real] = deque(maxlen=_LONGEST + _MARGIN)
        self._spoken: list[float] = []  # the level of each block since an utterance began
        self._voices: deque[float] = deque(maxlen=_REMEMBERED)
        self._verdict = Condition.WAITING
        self._quiet_blocks = _LONGEST
        self._silent_blocks = 0

    @property
    def voice_db(self) -> float:
        """The level at which this rider usually speaks."""
        expected_db = _USUAL_DB if self._known_db is None else self._known_db
        return median(self._voices) if self._voices else expected_db

    @property
    def quiet_s(self) -> float:
        """How long ago the rider was last heard."""
        return self._quiet_blocks * BLOCK_S

    @property
    def condition(self) -> Condition:
        muted = self._silent_blocks >= _MUTED and self._known_db is None
        return Condition.MUTED if muted else self._verdict

    def push(self, block: Real) -> Real | None:
        """Take a block of one channel. Returns the utterance that it ends, with quiet around it."""
        spectrum = np.fft.rfft(block * _WINDOW)[_BAND]
        power = 2 * float(np.vdot(spectrum, spectrum).real) / (BLOCK * (_WINDOW**2).sum())
        self.level_db = max(10 * log10(power + 1e-20), SILENT_DB)
        self._silent_blocks = self._silent_blocks + 1 if self.level_db == SILENT_DB else 0
        self._levels.append(self.level_db)
        self._blocks.append(block)
        loud = self.level_db > self._background_db() + _ONSET_DB
        self._quiet_blocks = 0 if loud else self._quiet_blocks + 1
        if loud or self._spoken:
            self._spoken.append(self.level_db)
        return self._conclude() if self._spoken and self._quiet_blocks == _MARGIN else None

    def _background_db(self) -> float:
        """The lowest tenth is passed over, since a sound card may drop a block."""
        return sorted(self._levels)[len(self._levels) // 10]

    def _conclude(self) -> Real | None:
        levels, self._spoken = np.array(self._spoken), []
        if not _SHORTEST + _MARGIN <= len(levels) <= _LONGEST:
            return None  # It was a click, or a new background, as when a microphone is unmuted.
        body = levels[:-_MARGIN][levels[:-_MARGIN] > levels.max() - _BODY_DB]
        self._voices.append(10 * log10(np.mean(10 ** (body / 10))))
        audio = np.concatenate([*self._blocks][-len(levels) - _MARGIN :])
        if np.mean(abs(audio) > _FULL_SCALE) > _CLIPPED:
            self._verdict = Condition.LOUD
        elif self.voice_db < max(SOFT_DB, self._background_db() + _CLEAR_DB):
            self._verdict = Condition.SOFT
        else:
            self._verdict = Condition.GOOD
        return audio


def voice_level(blocks: Iterable[Real]) -> float | None:
    """The level at which the talker in a recording usually speaks, if there is one. The recording
    must begin and end with a pause."""
    meter = Meter()
    levels = [meter.voice_db for block in blocks if meter.push(block) is not None]
    return median(levels) if levels else None
