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
from training.hardware import in_parallel
from wheelchair_core.blocks import BLOCK, RATE, Localization, Real, Talker, Voice
from wheelchair_core.geometry import load_array
from wheelchair_core.zones import Zone
from wheelchair_sim import chair, sounds
from wheelchair_sim.noise import noise_field
from wheelchair_sim.room import Room, rms

_NOISE = 200 * BLOCK
_SETTLING = 30 * BLOCK
_RESPONSE = 12 * BLOCK
_CLIPS = 8  # of noise, in one room
_ZONE_SHARES = (0.78, 0.1, 0.06, 0.06)
_MOVING, _WINDY = 0.3, 0.05  # shares of all rooms
LEAD = 32  # samples of each response before its direct sound


def _through(beamformer: Beamformer, audio: Real, talker: Talker, aim: Real) -> Real:
    where = Localization(Voice(talker, 0.0, 0.0), aim, np.empty((0, 2)), ())
    blocks = audio.astype(np.float32).reshape(-1, BLOCK, audio.shape[1])
    return np.concatenate([beamformer.process(block, where).samples for block in blocks])


def _measure(clips: list[Real], directional: float, rng: np.random.Generator) -> tuple[Real, Real]:
    array = load_array("paper")
    misplaced = array.microphones + rng.normal(0, 0.005, (2, 3)).repeat(4, axis=0)
    reverberation_s = rng.uniform(0.15, 0.9) * (rng.random() > 0.2)
    room = Room(replace(array, microphones=misplaced), reverberation_s, rng, rng.random() < 0.05)
    gains = 10 ** (rng.normal(0, 1.2, array.channels) / 20)
    zone = rng.choice([Zone.SEATED, Zone.RECLINED, Zone.BEHIND, Zone.BESIDE], p=_ZONE_SHARES)
    mouth = room.place(zone)
    aim = mouth + rng.normal(0, [0.03, 0.005, 0.03])
    response = np.pad(room.response(mouth), ((0, _RESPONSE + BLOCK), (0, 0)))[: _RESPONSE + BLOCK]
    length = _SETTLING + _NOISE
    noise = noise_field(clips, length, room, directional, rng)
    if rng.random() < _MOVING:
        noise = rng.uniform(0.1, 1) * noise + chair.drive_noise(room, np.ones(length, "f"), rng)
    if rng.random() < _WINDY:
        noise += sounds.wind(length, array.channels, rng) * rng.uniform(0.3, 2)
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

    def measure(seed: int) -> tuple[Real, Real]:
        rng = np.random.default_rng(seed)
        if rng.random() < 0.3:
            clips, directional = talk, rng.choice([0.2, 0.6, 0.99, 0.99])
        else:
            kind, directional = noises[rng.integers(len(noises))], rng.uniform(0, 0.7)
            rate = RATE * rng.integers(14, 27) / 20  # other engines, other voices, other keys
            chosen = rng.permutation(len(kind))[:_CLIPS]
            clips = [soxr.resample(kind[number], rate, RATE, "LQ") for number in chosen]
        return _measure(clips, directional, rng)

    responses, residues = zip(*in_parallel(measure, range(count)), strict=True)
    np.savez(path, responses=np.array(responses), noises=np.array(residues))
