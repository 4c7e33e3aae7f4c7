"""Cutting the stream into utterances, by the localiser's verdicts alone."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wheelchair_core.blocks import BLOCK_S, SCORE_SCALE, Cepstra, Real, Talker
from wheelchair_core.cepstrum import frame_power, to_log_mel

LEAD = 9  # So many blocks before the first flagged one may hold a soft first consonant.
_SHORTEST = 2  # Fewer flagged blocks are a click.
_FAINT = 0.25  # Below this share of the strongest block, a block is an echo or noise.
_REMEMBERED = 32  # blocks before an utterance in which earlier speech is looked for


@dataclass(frozen=True)
class Utterance:
    """`blocks` has a margin on both sides, and `spoken` has none. Of a very long utterance, both
    hold only the end. `before` is up to a second before `spoken`.

    `pause_s` is the time since the talker's last speech, or since the stream last broke, up to 1 s.
    """

    blocks: list[Cepstra]
    spoken: list[Cepstra]
    before: list[Cepstra]
    pause_s: float

    @property
    def duration_s(self) -> float:
        return len(self.spoken) * BLOCK_S

    @property
    def onset_s(self) -> float:
        """From the start of the speech to the end of `blocks`."""
        return (len(self.blocks) - self.blocks.index(self.spoken[0])) * BLOCK_S


class Segmenter:
    """Finds the utterances of `talkers`. One ends after `hangover` blocks without their voice.
    Those of up to `longest_s` are kept whole."""

    def __init__(self, talkers: Collection[Talker], hangover: int, longest_s: float) -> None:
        self._talkers, self._hangover = talkers, hangover
        length = _REMEMBERED + round(longest_s / BLOCK_S) + hangover
        self._recent: deque[Cepstra] = deque(maxlen=length)
        self._broken = False
        self._age = self._quiet = 0
        self._peak = 0.0

    def interrupt(self) -> None:
        """Blocks were lost, in which anything may have been said."""
        self._recent.clear()
        self._broken, self._age, self._peak = True, 0, 0.0

    def push(self, block: Cepstra) -> Utterance | None:
        self._recent.append(block)
        if self._strength(block) > _FAINT * self._peak:
            self._peak, self._quiet = max(self._peak, block.voice.strength), 0
        elif self._peak:
            self._quiet += 1
        else:
            return None
        self._age += 1
        if self._quiet < self._hangover:
            return None
        utterance = self._cut()
        self._age, self._peak = 0, 0.0
        return utterance

    def _strength(self, block: Cepstra) -> float:
        return block.voice.strength if block.voice.talker in self._talkers else 0.0

    def _cut(self) -> Utterance | None:
        recent = list(self._recent)
        voiced = np.flatnonzero([self._strength(block) > _FAINT * self._peak for block in recent])
        # Faint blocks may have bridged a gap before the utterance's strength was known.
        gaps = np.flatnonzero(np.diff(voiced) > self._hangover)
        first = max(np.searchsorted(voiced, len(recent) - self._age), *(gaps + 1), 0)
        earlier, own = voiced[:first], voiced[first:]
        if len(own) < _SHORTEST:
            return None
        if len(earlier) >= _SHORTEST:
            pause = own[0] - earlier[-_SHORTEST]
        else:
            pause = own[0] if self._broken and len(recent) != self._recent.maxlen else _REMEMBERED
        spoken = recent[own[0] : own[-1] + 1]
        before, pause_s = recent[: own[0]][-_REMEMBERED:], min(pause, _REMEMBERED) * BLOCK_S
        return Utterance(recent[max(own[0] - LEAD, 0) :], spoken, before, pause_s)


def noisy_log_mel(blocks: list[Cepstra]) -> Real:
    return to_log_mel(np.concatenate([block.noisy for block in blocks]))


def compensated_log_mel(blocks: list[Cepstra]) -> Real:
    return to_log_mel(np.concatenate([block.compensated for block in blocks]))


def block_power(block: Cepstra) -> float:
    return float(frame_power(to_log_mel(block.noisy)).mean())


def rider_log_odds(blocks: list[Cepstra]) -> Real:
    """For each block, that the rider is speaking."""
    scores = np.array([block.voice.rider_score for block in blocks])
    return SCORE_SCALE * np.arctanh(scores.clip(-0.97, 0.97))
