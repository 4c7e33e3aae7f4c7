"""The chair hears its own tones, and must make nothing of them."""

from functools import cache

import numpy as np
import pytest
from scipy.signal import lfilter

from sound_localizer.stage import make_localizer
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, RATE, Talker
from wheelchair_core.geometry import load_array
from wheelchair_display.tones import Tone, waveform
from wheelchair_replay.chain import Chain
from wheelchair_sim.demo_scene import clip
from wheelchair_sim.room import Room
from wheelchair_sim.scene import Scene

PLACES = {
    "rider": (0.08, 0.02, 1.1),
    "headrest": (-0.04, 0.05, 1.15),
    "armrest": (0.35, -0.25, 0.82),
    "fan": (0.6, -0.8, 1.1),
}
LOUDER_DB = 10  # than the rider, at the microphones


@cache
def response(place):
    room = Room(load_array("paper"), 0.3, np.random.default_rng(0))
    return room.response(np.array(PLACES[place]))


def blocks(seconds, fan_db, place, tones, words=()):
    rng = np.random.default_rng(0)
    scene = Scene(seconds, 8, rng)
    fan = lfilter([1], [1, -0.9], rng.normal(size=round(seconds * RATE))).astype(np.float32)
    scene.say(fan, response("fan"), 0, fan_db)
    for start_s, tone in tones:
        scene.say(waveform(tone, RATE), response(place), start_s, LOUDER_DB)
    for start_s, word in words:
        scene.say(clip("rider", word), response("rider"), start_s)
    audio = scene.audio()
    return audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK, 8)


@cache
def voiced(*scene):
    """The blocks in which the localiser finds a talker. Noise alone has a few."""
    localizer = make_localizer(load_settings(None, {})["sound_localizer"])
    talkers = [localizer.process(block).voice.talker for block in blocks(17, *scene)]
    return {(count, talker) for count, talker in enumerate(talkers) if talker is not Talker.NOBODY}


@pytest.mark.parametrize("place", ["headrest", "armrest"])
@pytest.mark.parametrize("fan_db", [-15, -60])
def test_no_tone_counts_as_anybodys_voice(place, fan_db):
    assert voiced(
        fan_db, place, tuple((1 + 1.5 * n, tone) for n, tone in enumerate(Tone))
    ) <= voiced(fan_db, "rider", ())


@pytest.mark.parametrize("place", ["headrest", "armrest"])
def test_the_rider_is_heard_right_after_a_tone_and_through_one(place):
    words = [(1.5, "forward"), (3.5, "stop")]
    tones = [(1.1, Tone.AWAKE), (2.6, Tone.HEARD), (3.3, Tone.FAULT)]
    chain = Chain(load_settings(None, {}))
    decisions = [each for b in blocks(5, -15, place, tones, words) for each in chain.process(b)]
    assert [each.command or each.rejection for each in decisions] == ["forward", "stop"]
