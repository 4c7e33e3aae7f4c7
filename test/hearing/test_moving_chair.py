"""The whole chain among the sounds of a chair that moves, and with voices from awkward places."""

import numpy as np
import pytest

from sound_localizer.zone_model import ZoneModel
from spoken import PAPER, SEAT, clip, commands, decisions, scene
from wheelchair_core.blocks import RATE, Rejection
from wheelchair_core.geometry import load_array
from wheelchair_core.zones import Zone
from wheelchair_sim import chair, sounds
from wheelchair_sim.room import Room, rms

RAISED = load_array("raised")
RECLINED, UNDER = (-0.17, 0.04, 1.02), (0.05, 0.1, 0.4)
ELSEWHERE = {"shoulder": (-0.2, 0.2, 1.45), "front": (0.55, 0.1, 1.4), "ceiling": (0.3, 0.3, 2.3)}
SEEDS = pytest.mark.parametrize("seed", range(3))


def voice_level(audio):
    return rms(audio[RATE : RATE + RATE // 2])


def halts(audio, **settings):
    """The times of whatever would halt a moving chair."""
    alarms = (Rejection.SHOUT, Rejection.URGENT)
    return [
        time_s
        for time_s, each in decisions(audio, **settings)
        if each.command == "stop" or each.rejection in alarms or (each.rejection and each.lone)
    ]


@SEEDS
def test_words_are_heard_over_motors_that_start_with_the_move(seed):
    audio, rng = scene("forward", "left", "stop", snr_db=20, pause_s=2), np.random.default_rng(seed)
    pace = chair.ride_pace(len(audio), 2, np.inf, rng)
    motors = chair.drive_noise(Room(PAPER, 0.3, rng), pace, rng) * voice_level(audio) / 2.5
    heard = [each for _, each in decisions(audio + motors) if each.command or each.lone]
    assert [each.command for each in heard] == ["forward", "left", "stop"]


@SEEDS
def test_breaths_and_knocks_halt_nothing(seed):
    rng = np.random.default_rng(seed)
    lines = (sounds.breath(rng), SEAT, -12), (sounds.knock(rng), UNDER, 5)
    assert not halts(scene("forward", *lines, snr_db=20))


def test_a_sentence_halts_nothing():
    talk = np.concatenate([clip(each) for each in ("all-right-then", "banana", "go-ahead")])
    assert not halts(scene("forward", talk))


@pytest.mark.parametrize("margin", [0.1, 0.95])
@pytest.mark.parametrize("place", [SEAT, (-0.04, 0.14, 1.24)])
@pytest.mark.parametrize("word", ["ah", "hello"])
def test_a_cry_or_a_lone_word_halts_from_anywhere_in_the_area(word, place, margin):
    assert halts(scene((word, place)), rider_margin=margin)


@pytest.mark.parametrize("word", ["four", "mae", "coffee"])
def test_any_sound_that_is_repeated_is_urgent_within_a_second_and_a_half(word):
    repeated = np.tile(np.pad(clip(word)[: RATE // 2], (0, 800)), 7)
    urgent = [t for t, each in decisions(scene(repeated)) if each.rejection is Rejection.URGENT]
    assert urgent and urgent[0] < 1 + 1.5


def test_a_vowel_that_is_held_steadily_is_urgent():
    grain = clip("ah")[len(clip("ah")) // 3 :][:2400] * np.hanning(2400)
    held = np.tile(grain[:1200] + grain[1200:], 50)
    assert halts(scene(held))[0] < 1 + 1.5


def test_a_rider_who_reclines_is_obeyed_four_times_in_five_and_else_asked_again():
    words = "left", "forward", "right", "backward", "left"
    heard = [each for _, each in decisions(scene(*((word, RECLINED) for word in words)))]
    assert [each.word for each in heard] == [*words]
    assert [each.rejection for each in heard if not each.command] in ([], [Rejection.UNSURE])


@pytest.mark.parametrize("place", ELSEWHERE)
def test_a_carer_who_leans_in_and_a_ceiling_loudspeaker_move_nothing(place):
    assert commands(scene(("left", ELSEWHERE[place]), ("forward", ELSEWHERE[place]))) == []


def test_the_raised_array_also_ignores_a_loudspeaker_under_the_seat():
    audio = scene(("left", UNDER), "right", ("forward", UNDER), array=RAISED)
    assert commands(audio, array="raised") == ["right"]


def test_only_a_level_array_is_known_to_confuse_below_with_the_rider():
    level, raised = (ZoneModel(array).confusions()[Zone.BELOW] for array in (PAPER, RAISED))
    assert level > 0.3 and raised < 0.02


@pytest.mark.parametrize("level", [0.2, 1])
def test_playback_that_leaks_into_every_input_is_no_voice_and_hides_none(level):
    audio = scene(("stop", (0.08, 0.08, 1.1)), start_s=3.2, snr_db=20)
    leak = np.concatenate([np.zeros(RATE), clip("left"), np.zeros(RATE), np.tile(clip("hello"), 5)])
    leak *= level * rms(audio[round(3.2 * RATE) :][: RATE // 2]) / rms(clip("left"))
    assert commands(audio + np.resize(leak, len(audio))[:, None]) == ["stop"]


def test_an_unsure_command_is_obeyed_when_it_is_said_again():
    """The rider is made unsure by asking for more confidence than one try gives."""
    audio = scene("right", "right", snr_db=5)
    tries = (decisions(audio, move_confidence=each) for each in (0.99, 0.995, 0.998, 0.999))
    heard = next(each for each in tries if not each[0][1].command)
    assert [each.command or each.rejection for _, each in heard] == [Rejection.UNSURE, "right"]
