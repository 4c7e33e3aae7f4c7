"""What the beamformer makes of a voice and of noise, measured once in many simulated rooms.

Speech convolved with one of these responses, plus one of these noises, sounds like the
beamformer's output, at a small fraction of the cost of simulating eight channels for each example.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import soxr

from beamformer.settings import BeamformerSettings
from beamformer.stage import Beamformer
from wheelchair_core.blocks import BLOCK, RATE, Localization, Real, Talker, Voice
from wheelchair_core.geometry import load_array
from wheelchair_sim.noise import noise_field
from wheelchair_sim.room import Room, rms

_NOISE = 250 * BLOCK
_SETTLING = 30 * BLOCK
_RESPONSE = 14 * BLOCK
_CLIPS = 8  # of noise, in one room
LEAD = 32  # samples of each response before its direct sound


def _through(beamformer: Beamformer, audio: Real, talker: Talker, aim: Real) -> Real:
    where = Localization(Voice(talker, 0.0, 0.0), aim, np.empty((0, 2)), ())
    blocks = audio.astype(np.float32).reshape(-1, BLOCK, audio.shape[1])
    return np.concatenate([beamformer.process(block, where).samples for block in blocks])


def _measure(clips: list[Real], directional: float, rng: np.random.Generator) -> tuple[Real, Real]:
    array = load_array("paper")
    misplaced = array.microphones + rng.normal(0, 0.005, (2, 3)).repeat(4, axis=0)
    reverberation_s = rng.uniform(0.15, 0.9) * (rng.random() > 0.2)
    room = Room(replace(array, microphones=misplaced), reverberation_s, rng)
    gains = 10 ** (rng.normal(0, 1.2, array.channels) / 20)
    mouth = room.rider() if rng.random() < 0.85 else room.bystander()
    aim = mouth + rng.normal(0, [0.03, 0.005, 0.03])
    response = room.response(mouth)
    if not array.outside_area(mouth) and rng.random() < 0.7:  # an echo from the lap or a tray
        echo = room.response(mouth * [1, 1, -1] + [0, 0, rng.uniform(1.26, 1.42)])[: len(response)]
        response[: len(echo)] += rng.uniform(0.1, 0.45) * echo
    response = np.pad(response, ((0, _RESPONSE + BLOCK), (0, 0)))[: _RESPONSE + BLOCK]
    noise = noise_field(clips, _SETTLING + _NOISE, room, directional, rng)
    noise += rng.normal(0, 10 ** rng.uniform(-2.2, -1), noise.shape)

    beamformer = Beamformer(BeamformerSettings(suppression_db=0))  # so that it is linear
    residue = _through(beamformer, noise * gains, Talker.NOBODY, aim)[_SETTLING:]
    _through(beamformer, np.zeros((BLOCK, array.channels)), Talker.RIDER, aim)
    beam = _through(beamformer, response * gains, Talker.RIDER, aim)
    start = np.abs(beam[: BLOCK + LEAD]).argmax() - LEAD
    return beam[start : start + _RESPONSE - LEAD] / np.linalg.norm(beam), residue / rms(residue)


def measure_rooms(noises: list[list[Real]], talk: list[Real], count: int, path: Path) -> None:
    """Save `count` responses and noises. `noises` has the clips of each kind; `talk` becomes
    babble, or one person who talks over the rider."""
    rng = np.random.default_rng(0)
    measured = []
    for _ in range(count):
        if rng.random() < 0.3:
            clips, directional = talk, rng.choice([0.2, 0.6, 0.99, 0.99])
        else:
            kind, directional = noises[rng.integers(len(noises))], rng.uniform(0, 0.7)
            rate = RATE * rng.integers(14, 27) / 20  # other engines, other voices, other keys
            chosen = rng.permutation(len(kind))[:_CLIPS]
            clips = [soxr.resample(kind[number], rate, RATE, "LQ") for number in chosen]
        measured.append(_measure(clips, directional, rng))
    responses, residues = zip(*measured, strict=True)
    np.savez(path, responses=np.array(responses), noises=np.array(residues))
