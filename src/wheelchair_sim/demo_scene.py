"""The built-in scene: a rider, a bystander who gives commands too, and a fan."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.clips import read_clip
from wheelchair_core.geometry import load_array
from wheelchair_sim.room import Room
from wheelchair_sim.scene import Scene

_PLACES = {"rider": (0.08, 0.02, 1.1), "bystander": (0.3, 0.85, 1.55), "fan": (0.6, -0.8, 1.1)}
_FAN_DB = -15.0
_SHOUT_DB = 18.0


@dataclass(frozen=True)
class Line:
    """`talker` is rider or bystander. Both know the five commands; the rider also "wheelchair",
    "faster", "slower", "sleep", "hello", and "shout" for a loud cry."""

    start_s: float
    talker: str
    word: str


DEMO_SCRIPT = (
    Line(1.5, "rider", "right"),  # asleep, so nothing moves
    Line(3.5, "rider", "wheelchair"),
    Line(4.3, "rider", "forward"),
    Line(6.0, "bystander", "backward"),
    Line(7.5, "rider", "faster"),
    Line(9.3, "rider", "left"),
    Line(11.0, "rider", "slower"),
    Line(12.8, "rider", "stop"),
    Line(14.2, "bystander", "forward"),
    Line(15.7, "rider", "hello"),
    Line(17.5, "rider", "wheelchair"),
    Line(19.3, "rider", "backward"),
    Line(21.3, "rider", "stop"),
    Line(23.0, "rider", "sleep"),
)


def clip(talker: str, word: str) -> Real:
    return read_clip(Path(__file__).with_name("demo_clips") / f"{talker}-{word}.flac")


def render_scene(script: Sequence[Line] = DEMO_SCRIPT, seconds: float | None = None) -> Scene:
    """Without `seconds`, the scene ends 2.5 s after its last word begins."""
    rng = np.random.default_rng(0)
    room = Room(load_array("paper"), 0.3, rng)
    responses = {name: room.response(np.array(place)) for name, place in _PLACES.items()}
    seconds = seconds or max(line.start_s for line in script) + 2.5
    scene = Scene(seconds, room.array.channels, rng)
    fan = lfilter([1], [1, -0.9], rng.normal(size=round(seconds * RATE))).astype(np.float32)
    scene.say(fan, responses["fan"], 0.0, _FAN_DB)
    for line in script:
        word, level_db = ("ah", _SHOUT_DB) if line.word == "shout" else (line.word, 0.0)
        scene.say(clip(line.talker, word), responses[line.talker], line.start_s, level_db)
    return scene


def write_scene(
    path: Path, script: Sequence[Line] = DEMO_SCRIPT, seconds: float | None = None
) -> None:
    render_scene(script, seconds).write(path)
