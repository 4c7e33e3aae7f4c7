"""A labelled scene: people take turns to say clips, in a random room and in noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.clips import read_clip, trimmed
from wheelchair_core.geometry import MicArray
from wheelchair_replay.evaluation.labels import Label
from wheelchair_sim.noise import noise_field
from wheelchair_sim.room import Room
from wheelchair_sim.scene import Scene

_LEAD_S = 2.0
_PAUSE_S = (1.3, 2.2)
_OUTDOORS = 0.25  # of all scenes
_DIRECTIONAL = 0.3  # of the noise power
_NOISE_CLIPS = 12  # in one scene


@dataclass(frozen=True)
class Turn:
    """`text` is the label. Without a `place`, the rider speaks."""

    clip: Path
    text: str
    place: Real | None = None
    level_db: float = 0.0


def draw_room(array: MicArray, rng: np.random.Generator) -> Room:
    return Room(array, 0 if rng.random() < _OUTDOORS else rng.uniform(0.2, 0.7), rng)


def play(
    turns: Sequence[Turn],
    room: Room,
    noises: Sequence[Path],
    snr_db: float,
    rng: np.random.Generator,
) -> tuple[Scene, list[Label]]:
    """The SNR is that of equations 21 and 22, with the speech power taken over the word alone."""
    clips = [trimmed(read_clip(turn.clip)) for turn in turns]
    labels, at_s = [], _LEAD_S
    for turn, clip in zip(turns, clips, strict=True):
        take = "/".join(turn.clip.parts[-2:])
        labels.append(Label(at_s, at_s + len(clip) / RATE, turn.text, take))
        at_s = labels[-1].end_s + rng.uniform(*_PAUSE_S)
    scene = Scene(at_s, room.array.channels, rng)
    postures = [room.response(room.rider()) for _ in range(3)]
    for turn, clip, label in zip(turns, clips, labels, strict=True):
        response = postures[rng.integers(3)] if turn.place is None else room.response(turn.place)
        scene.say(clip, response, label.start_s, turn.level_db)
    if np.isfinite(snr_db):
        chosen = rng.permutation(len(noises))[:_NOISE_CLIPS].tolist()
        sounds = [read_clip(noises[number]) for number in chosen]
        scene.add(noise_field(sounds, len(scene.field), room, _DIRECTIONAL, rng), -snr_db)
    return scene, labels
