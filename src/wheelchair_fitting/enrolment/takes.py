"""Cutting one take out of a recording, or saying what is wrong with it."""

from collections.abc import Iterable

import numpy as np

from beamformer.stage import Beamformer
from command_recognizer.profile import LONGEST_S, SHORTEST_S
from sound_localizer.stage import make_localizer
from wheelchair_core.blocks import RATE, Real, Talker
from wheelchair_core.cepstrum import FRAME_RATE, frame_power, log_mel_frames
from wheelchair_core.clips import trimmed
from wheelchair_core.errors import UserError
from wheelchair_replay.chain import NodeSettings

_CONTRAST = 8.0  # of the loudest frames over the quietest
_CLIPPED = 0.01  # of the samples
_RIDER_BLOCKS = 3
_LEAD_BLOCKS = 8  # kept on both sides of the rider's voice
_FAINT = 0.25  # of the strongest block
_GAP_S = 0.3  # a longer pause would end the word when the chair hears it


def from_array(blocks: Iterable[Real], settings: NodeSettings) -> Real:
    """The rider's voice, as the beamformer hears it."""
    localizer = make_localizer(settings["sound_localizer"])
    beamformer = Beamformer(settings["beamformer"])
    heard = [beamformer.process(block, localizer.process(block)) for block in blocks]
    strengths = np.array(
        [each.voice.strength * (each.voice.talker is Talker.RIDER) for each in heard]
    )
    own = np.flatnonzero(strengths > _FAINT * strengths.max(initial=0))
    if len(own) < _RIDER_BLOCKS:
        raise UserError("nothing was heard from the rider's place")
    kept = heard[max(own[0] - _LEAD_BLOCKS, 0) : own[-1] + _LEAD_BLOCKS]
    return np.concatenate([each.samples for each in kept])


def cut_take(audio: Real) -> Real:
    if np.mean(np.abs(audio) > 0.98) > _CLIPPED:
        raise UserError("it is so loud that it clips")
    take = trimmed(audio)
    if len(take) < SHORTEST_S * RATE:
        raise UserError(f"it is shorter than {SHORTEST_S} s")
    powers = frame_power(log_mel_frames(audio))
    if powers.max() < _CONTRAST * powers.min():
        raise UserError("it is too soft against the noise")
    if len(take) > LONGEST_S * RATE:
        raise UserError(f"it lasts {len(take) / RATE:.1f} s, and a word may last {LONGEST_S} s")
    powers = frame_power(log_mel_frames(take))
    if np.diff(np.flatnonzero(powers > powers.max() / 1000)).max(initial=0) > _GAP_S * FRAME_RATE:
        raise UserError(f"it has a pause of over {_GAP_S} s inside")
    return take
