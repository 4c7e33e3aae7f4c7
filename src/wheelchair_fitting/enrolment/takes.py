"""Cutting takes out of a recording, or saying what is wrong with it."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise

import numpy as np
from scipy.signal import correlate

from beamformer.stage import Beamformer
from command_recognizer.profile import LONGEST_S, SHORTEST_S
from sound_localizer.stage import make_localizer
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE, Index, Real, Talker
from wheelchair_core.cepstrum import FRAME, FRAME_RATE, STEP, frame_power, log_mel_frames
from wheelchair_core.clips import speech_span
from wheelchair_core.errors import UserError
from wheelchair_replay.chain import NodeSettings

TAKES = 5  # So many of each command are asked for, unless another number is given.
FEWEST_TAKES = 3  # Fewer still work, but less well.

_CONTRAST = 8.0  # of the loudest frames over the quietest
_VOICED = 0.4  # A voice has this autocorrelation at its pitch.
_PITCH_LAGS = slice(RATE // 400, RATE // 60)
_CLIPPED = 0.01  # of the samples
_RIDER_BLOCKS = 3
_LEAD_BLOCKS = 8  # So many are kept on both sides of the rider's voice.
_GAP_S = 0.3  # A longer pause would end the word when the chair hears it.
_STRAY = 0.05  # A separate sound with less than this share of the word's energy is no part of it.
_APART_S = 0.6  # Sounds that are so far apart are different utterances.
_EDGE = RATE // 12  # So many samples are kept on both sides of a take, for its faint consonants.


class Flaw(StrEnum):
    NOT_RIDER = "nothing was heard from the rider's place"
    CLIPS = "it is so loud that it clips"
    SHORT = f"it is shorter than {SHORTEST_S} s"
    SOFT = "it is too soft against the noise"
    LONG = f"it is too long: a word may last {LONGEST_S} s"
    PAUSE = f"it has a pause of over {_GAP_S} s inside"


class BadTakeError(UserError):
    """`take` is the word all the same, where the flaw leaves it better than no take at all."""

    def __init__(self, kind: Flaw, take: Real | None = None) -> None:
        super().__init__(kind)
        self.kind, self.take = kind, take


def from_array(blocks: Iterable[Real], settings: NodeSettings) -> Real:
    """The rider's longest utterance, as the beamformer hears it."""
    if not (found := utterances(blocks, settings)):
        raise BadTakeError(Flaw.NOT_RIDER)
    return max(found, key=len)


def utterances(blocks: Iterable[Real], settings: NodeSettings) -> list[Real]:
    localizer = make_localizer(settings["sound_localizer"])
    beamformer = Beamformer(settings["beamformer"])
    heard = [beamformer.process(block, localizer.process(block)) for block in blocks]
    own = np.flatnonzero([each.voice.talker is Talker.RIDER for each in heard])
    runs: list[Index] = np.split(own, np.flatnonzero(np.diff(own) > _APART_S / BLOCK_S) + 1)
    kept = (
        heard[max(run[0] - _LEAD_BLOCKS, 0) : run[-1] + _LEAD_BLOCKS]
        for run in runs
        if len(run) >= _RIDER_BLOCKS
    )
    return [np.concatenate([each.samples for each in run]) for run in kept]


def pieces(talk: Real) -> list[Real]:
    """Talk, cut evenly into parts that are short enough to be takes."""
    count = -(-len(talk) // round(LONGEST_S * RATE - BLOCK))
    return [talk[a:b] for a, b in pairwise(np.linspace(0, len(talk), count + 1).astype(int))]


def cut_take(audio: Real) -> Real:
    """The word in a recording, which may be loose or already trimmed."""
    if len(audio) < SHORTEST_S * RATE:
        raise BadTakeError(Flaw.SHORT)
    powers = frame_power(log_mel_frames(audio))
    if powers.max() < _CONTRAST * powers.min() and not _is_voiced(audio):
        raise BadTakeError(Flaw.SOFT)
    sounds = _main_sounds(powers)
    start, end = sounds[0][0] * STEP, sounds[-1][-1] * STEP + FRAME
    if end - start > LONGEST_S * RATE:
        raise BadTakeError(Flaw.LONG)
    around = _widened(audio, start, end, round(_GAP_S * RATE))
    take = _widened(around, *speech_span(around), _EDGE)
    if np.mean(np.abs(audio) > 0.98) > _CLIPPED:
        raise BadTakeError(Flaw.CLIPS, take)
    powers = frame_power(log_mel_frames(take))
    if len(_runs(powers > powers.max() / 1000)) > 1:
        raise BadTakeError(Flaw.PAUSE, take)
    return take


def _main_sounds(powers: Real) -> list[Index]:
    """The frames of each sound above the background, without any click or breath beside them."""
    floor = np.clip(4 * np.percentile(powers, 10), powers.max() / 1000, powers.max() / 10)
    sounds = _runs(powers >= floor)
    least = _STRAY * max(powers[sound].sum() for sound in sounds)
    return [sound for sound in sounds if powers[sound].sum() >= least]


def _runs(sounding: np.ndarray) -> list[Index]:
    frames = np.flatnonzero(sounding)
    return np.split(frames, np.flatnonzero(np.diff(frames) > _GAP_S * FRAME_RATE) + 1)


def _widened(audio: Real, start: int, end: int, most: int) -> Real:
    """These samples, with up to `most` more on both sides, as far as a take has room for them."""
    edge = min(most, (round(LONGEST_S * RATE) - end + start) // 2)
    return audio[max(start - edge, 0) : end + edge]


def _is_voiced(audio: Real) -> bool:
    """A held vowel that is trimmed tightly is as even as noise, but it has a pitch."""
    middle = np.diff(audio[max(len(audio) // 2 - BLOCK, 0) :][: 2 * BLOCK])
    likeness = correlate(middle, middle)[len(middle) - 1 :]
    return bool(likeness[_PITCH_LAGS].max() > _VOICED * likeness[0])
