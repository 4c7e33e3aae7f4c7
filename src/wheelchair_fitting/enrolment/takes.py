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
from wheelchair_core.cepstrum import FRAME_RATE, frame_power, log_mel_frames
from wheelchair_core.clips import speech_span
from wheelchair_core.errors import UserError
from wheelchair_replay.chain import NodeSettings

_CONTRAST = 8.0  # of the loudest frames over the quietest
_VOICED = 0.4  # A voice has this autocorrelation at its pitch.
_PITCH_LAGS = slice(RATE // 400, RATE // 60)
_CLIPPED = 0.01  # of the samples
_RIDER_BLOCKS = 3
_LEAD_BLOCKS = 8  # So many are kept on both sides of the rider's voice.
_GAP_S = 0.3  # A longer pause would end the word when the chair hears it.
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
    def __init__(self, kind: Flaw) -> None:
        super().__init__(kind)
        self.kind = kind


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
    if np.mean(np.abs(audio) > 0.98) > _CLIPPED:
        raise BadTakeError(Flaw.CLIPS)
    if len(audio) < SHORTEST_S * RATE:
        raise BadTakeError(Flaw.SHORT)
    powers = frame_power(log_mel_frames(audio))
    if powers.max() < _CONTRAST * powers.min() and not _is_voiced(audio):
        raise BadTakeError(Flaw.SOFT)
    start, end = speech_span(audio)
    if end - start > LONGEST_S * RATE:
        raise BadTakeError(Flaw.LONG)
    powers = frame_power(log_mel_frames(audio[start:end]))
    if np.diff(np.flatnonzero(powers > powers.max() / 1000)).max(initial=0) > _GAP_S * FRAME_RATE:
        raise BadTakeError(Flaw.PAUSE)
    edge = min(_EDGE, (round(LONGEST_S * RATE) - end + start) // 2)
    return audio[max(start - edge, 0) : end + edge]


def _is_voiced(audio: Real) -> bool:
    """A held vowel that is trimmed tightly is as even as noise, but it has a pitch."""
    middle = np.diff(audio[max(len(audio) // 2 - BLOCK, 0) :][: 2 * BLOCK])
    likeness = correlate(middle, middle)[len(middle) - 1 :]
    return bool(likeness[_PITCH_LAGS].max() > _VOICED * likeness[0])
