"""Short scenes of synthetic speech, and what the chain makes of them."""

import subprocess
from functools import cache
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.clips import read_clip
from wheelchair_core.geometry import load_array
from wheelchair_replay.chain import Chain
from wheelchair_sim import demo_scene
from wheelchair_sim.room import Room
from wheelchair_sim.scene import Scene
from wheelchair_sim.testing.processes import COMMAND

CLIPS = Path(__file__).with_name("clips")
PAPER = load_array("paper")
SEAT = (0.08, 0.02, 1.1)
BEHIND, BESIDE, SLUMPED, LEFT = (-0.6, 0.05, 1.6), (0.2, -0.8, 1.2), (0.1, 0.44, 1.0), (0.2, 1, 1.5)
FAN = (0.9, -0.7, 1.0)


def clip(word):
    path = CLIPS / f"{word}.flac"
    return read_clip(path) if path.exists() else demo_scene.clip("rider", word)


@cache
def response(place, array):
    return Room(array, 0.3, np.random.default_rng(0)).response(np.array(place))


def scene(*lines, array=PAPER, snr_db=15, start_s=1.0, pause_s=1.2):
    """A line is a word or a sound, or a tuple of that, its place and perhaps its level in dB."""
    turns, at_s = [], start_s
    for line in lines:
        sound, place, level_db = (*line, 0)[:3] if isinstance(line, tuple) else (line, SEAT, 0)
        sound = clip(sound) if isinstance(sound, str) else sound
        turns.append((sound, response(place, array), at_s, level_db))
        at_s += len(sound) / RATE + pause_s
    rng = np.random.default_rng(0)
    mixed = Scene(at_s + max(1 - pause_s, 0), array.channels, rng)
    fan = lfilter([1], [1, -0.9], rng.normal(size=len(mixed.field))).astype(np.float32)
    mixed.say(fan, response(FAN, array), 0, -snr_db)
    for turn in turns:
        mixed.say(*turn)
    return mixed.audio()


def blocks(audio):
    whole = audio[: len(audio) // BLOCK * BLOCK]
    return whole.astype(np.float32).reshape(-1, BLOCK, audio.shape[1])


def decisions(audio, **settings):
    chain = Chain(load_settings(None, settings))
    numbered = enumerate(blocks(audio), 1)
    return [(n * BLOCK_S, each) for n, block in numbered for each in chain.process(block)]


def commands(audio, **settings):
    return [each.command for _, each in decisions(audio, **settings) if each.command]


def tool(*words, **options):
    words = [COMMAND, *map(str, words)]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, **options)


def refusal(*words):
    """The one line with which the command fails."""
    done = tool(*words)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    return line
