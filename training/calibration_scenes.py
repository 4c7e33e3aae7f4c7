"""Scenes of commands, other words, talk and protests, as they leave the beamformer."""

import pickle
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.random import Generator

from beamformer.settings import BeamformerSettings
from beamformer.stage import Beamformer
from sound_localizer.neural import TalkerTracker
from training.hardware import batched, in_parallel
from training.talker_scenes import (
    SCENES_FOR_A_LAYOUT,
    SECONDS,
    Event,
    Script,
    Surroundings,
    surroundings,
)
from wheelchair_core.blocks import BLOCK, RATE, Enhanced, Localization, Real
from wheelchair_core.commands import COMMANDS, STOP
from wheelchair_core.geometry import MicArray
from wheelchair_core.inference import RecurrentModel
from wheelchair_core.zones import Zone
from wheelchair_sim import sounds

_FIRST_SEED = 1_000_000  # The talker model was trained on lower ones.
_KINDS = {"word": 0.72, "slow word": 0.05, "talk": 0.15, "repeated": 0.05, "cry": 0.03}
_GRAIN = 640  # samples


class DevSpeech:
    def __init__(self, words: Sequence[tuple[str, Real]], talk: Sequence[Real]) -> None:
        self.talk, self._takes = talk, dict[str, list[Real]]()
        for text, audio in words:
            self._takes.setdefault(text, []).append(audio)

    def word(self, rng: Generator, text: str = "") -> tuple[str, Real]:
        """A take of that word, or else of any: half of the time, of a command."""
        commands = [each for each in self._takes if each in COMMANDS]
        text = text or str(rng.choice(commands if rng.random() < 0.5 else [*self._takes]))
        return text, self._takes[text][rng.integers(len(self._takes[text]))]

    def utterance(self, rng: Generator) -> tuple[str, Real]:
        kind, (text, word) = rng.choice([*_KINDS], p=[*_KINDS.values()]), self.word(rng)
        if kind == "slow word":
            return text, _stretched(word, rng.uniform(1.3, 2))
        if kind == "talk":
            return "talk", self.talk[rng.integers(len(self.talk))][
                : rng.integers(1.3 * RATE, 7 * RATE)
            ]
        if kind == "repeated":
            word = self.word(rng, "no")[1] if "no" in self._takes and rng.random() < 0.4 else word
            tries = (_stretched(word, rng.uniform(0.8, 1.1)) for _ in range(rng.integers(4, 7)))
            return "repeated", np.concatenate([np.pad(e, (0, rng.integers(2500))) for e in tries])
        return ("cry", sounds.cry(rng)) if kind == "cry" else (text, word)


def render_scenes(
    count: int, speech: DevSpeech, noises: Sequence[Sequence[Real]], talkers: Path, path: Path
) -> None:
    """Save each scene's events, labels and enhanced blocks."""

    def render(seeds: range) -> list[tuple[list[Event], Real, list[Enhanced]]]:
        scenes = []
        for array, around, rng in surroundings(seeds, noises, speech.talk):
            script = _write_script(around, speech, rng)
            scenes.append((script.events, script.labels, _hear(array, script.record(), talkers)))
        return scenes

    runs = in_parallel(render, batched(count, SCENES_FOR_A_LAYOUT, _FIRST_SEED))
    path.write_bytes(pickle.dumps([*chain(*runs)]))


def _write_script(around: Surroundings, speech: DevSpeech, rng: Generator) -> Script:
    script = Script(around, rng)
    if talking_over := rng.random() < 0.1:
        script.talk_over(speech.talk)
    at_s = rng.uniform(1, 2)
    while at_s < SECONDS - 1.8:
        zone = Zone.SEATED if talking_over or rng.random() < 0.4 else script.speaker()
        (text, dry), level_db = speech.utterance(rng), script.level_db(zone)
        script.say(dry, zone, at_s, level_db, text)
        at_s += len(dry) / RATE
        if text == "talk" and at_s < SECONDS - 1.5 and rng.random() < 0.3:
            script.say(dry := speech.word(rng, STOP)[1], zone, at_s + 0.05, level_db, STOP)
            at_s += len(dry) / RATE
        at_s += rng.uniform(0.15, 0.7) if rng.random() < 0.1 else rng.uniform(0.9, 1.6)
    return script


def _hear(array: MicArray, audio: Real, talkers: Path) -> list[Enhanced]:
    tracker = TalkerTracker(array, RecurrentModel(talkers).push)
    beamformer, enhanced = Beamformer(BeamformerSettings(), array), []
    for block in audio.reshape(-1, BLOCK, array.channels):
        voice, position, failed = tracker.push(block)
        where = Localization(voice, position, np.empty((0, 2)), failed)
        enhanced.append(beamformer.process(block, where))
    return enhanced


def _stretched(audio: Real, factor: float) -> Real:
    """So many times as long at the same pitch, by waveform-similarity overlap-add."""
    hop, padded = _GRAIN // 2, np.pad(audio, (0, 3 * _GRAIN))
    stretched, start = np.zeros(round(len(audio) * factor) + _GRAIN, np.float32), 0
    for at in range(0, len(stretched) - _GRAIN, hop):
        stretched[at : at + _GRAIN] += padded[start : start + _GRAIN] * np.hanning(_GRAIN)
        due = round((at + hop) / factor)
        fits = np.correlate(padded[due : due + _GRAIN], padded[start + hop : start + _GRAIN])
        start = due + int(fits.argmax())
    return stretched[:-_GRAIN]
