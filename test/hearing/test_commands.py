"""The whole chain, on synthetic voices."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import butter, lfilter

from command_recognizer.network import Heard
from spoken import (
    BEHIND,
    BESIDE,
    PAPER,
    SEAT,
    SLUMPED,
    blocks,
    clip,
    commands,
    decisions,
    scene,
)
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE, Rejection
from wheelchair_core.settings import PAPER_METHODS
from wheelchair_replay.chain import Chain
from wheelchair_sim.testing.arrays import write_array

FIVE = ["forward", "backward", "left", "right", "stop"]


def in_a_row(*words, gap_s):
    return np.concatenate([np.pad(clip(word), (0, round(gap_s * RATE))) for word in words])


@pytest.mark.parametrize("method", ["neural", *PAPER_METHODS])
def test_every_method_knows_the_five_commands(method):
    assert commands(scene(*FIVE, snr_db=30), method=method) == FIVE


def test_the_other_english_commands():
    said = scene("wheelchair", "faster", "slower", "sleep")
    assert commands(said) == ["wake", "faster", "slower", "sleep"]


def test_japanese():
    said = scene(
        "kurumaisu", "mae", "ushiro", "hidari", "migi", "teishi", "tomare", "namae", "left"
    )
    assert commands(said, language="ja") == ["wake", *FIVE, "stop"]


@pytest.mark.parametrize("gap_s", [0, 0.2, 0.45, 0.9])
def test_the_wake_word_and_a_command_work_with_any_pause_between(gap_s):
    assert commands(scene(in_a_row("wheelchair", "forward", gap_s=gap_s))) == ["wake", "forward"]


@pytest.mark.parametrize(
    "word",
    ["bright", "lift", "four", "leftover", "all-right-then", "don-t-go-left", "wheelchair-lift"],
)
def test_a_near_miss_is_rejected_with_its_reason(word):
    heard = [each for _, each in decisions(scene(word))]
    assert {each.rejection for each in heard} in ({Rejection.NOT_COMMAND}, {Rejection.UNSURE})


def cough(count):
    rng, shape = np.random.default_rng(0), np.exp(-np.arange(4000) / 1100)
    bursts = np.concatenate([rng.normal(size=4000) * shape for _ in range(count)])
    return lfilter(*butter(2, [300, 2500], "bandpass", fs=RATE), bursts)


def test_a_cough_moves_nothing():
    assert commands(scene(cough(2), (cough(2), SEAT, 10))) == []


@pytest.mark.parametrize("after_s", [-0.1, 0.25, 0.35])
def test_the_riders_cough_lends_their_place_to_no_attendants_word(after_s):
    word = scene(("forward", BEHIND, 3), snr_db=30)
    coughing = scene(cough(1), start_s=1 + after_s, pause_s=2, snr_db=30)
    assert commands(word + coughing[: len(word)]) == []


@pytest.mark.parametrize("gap_s", [0, 0.2, 0.42])
def test_a_move_word_after_other_speech_is_no_command(gap_s):
    assert commands(scene(in_a_row("hello", "right", gap_s=gap_s))) == []


@pytest.mark.parametrize(
    "words", ["forward-no-stop", "please-stop-the-chair-now", "stop-stop-stop"]
)
def test_stop_is_heard_anywhere_and_wins(words):
    assert set(commands(scene(words))) == {"stop"}


def test_stop_wins_over_a_move_that_follows_it_at_once():
    assert commands(scene(in_a_row("stop", "forward", gap_s=0.1))) == ["stop"]


@pytest.mark.parametrize("place", [BEHIND, BESIDE, SLUMPED])
def test_from_outside_the_area_only_stop_counts_and_a_setting_narrows_that(place):
    audio = scene(("forward", place, 5), ("left", place), ("stop", place))
    heard = [each.command or each.rejection for _, each in decisions(audio)]
    assert heard == [Rejection.NOT_RIDER, Rejection.NOT_RIDER, "stop"]
    assert commands(audio, stop_from="rider") == []


def test_a_shout_is_reported_while_it_lasts():
    heard = decisions(scene("forward", ("ah", SEAT, 18)))
    (time_s,) = (time_s for time_s, each in heard if each.rejection is Rejection.SHOUT)
    assert 0 < time_s - (1 + len(clip("forward")) / RATE + 1.2) < len(clip("ah")) / RATE


@pytest.mark.parametrize("method", ["neural", "paper"])
def test_no_command_depends_on_audio_after_its_time(method):
    audio, rng = scene("left", "stop", snr_db=25), np.random.default_rng(0)
    heard = [pair for pair in decisions(audio, method=method) if pair[1].command]
    assert len(heard) == 2
    for time_s, decision in heard:
        end = round(time_s * RATE)
        changed = np.concatenate([audio[:end], rng.uniform(-0.5, 0.5, (RATE // 4, 8))])
        assert (time_s, decision) in decisions(changed, method=method)


def test_a_word_with_lost_blocks_before_it_is_no_move():
    chain, heard = Chain(load_settings(None, {})), []
    for number, block in enumerate(blocks(scene("left", "right"))):
        if number == round(0.9 / BLOCK_S):
            chain._recognizer.interrupt()
        heard += [each.command for each in chain.process(block) if each.command]
    assert heard == ["right"]


@pytest.mark.parametrize("level_db", [-25, 15])
def test_the_input_level_changes_nothing(level_db):
    assert commands(scene("left", "stop") * 10 ** (level_db / 20)) == ["left", "stop"]


def test_a_word_in_the_first_second_is_heard():
    assert commands(scene("forward", start_s=0.5)) == ["forward"]


def test_a_word_just_after_the_noise_has_jumped_is_heard():
    audio = np.concatenate([scene("left", snr_db=35), scene("right", snr_db=10, start_s=0.6)])
    assert commands(audio) == ["left", "right"]


@pytest.mark.parametrize("fault", [0, 1])
def test_commands_are_heard_after_a_microphone_fails(fault):
    audio = scene("forward", "stop", "left")
    audio[2 * RATE :, 3] = fault * np.random.default_rng(0).uniform(-1, 1, len(audio) - 2 * RATE)
    assert commands(audio) == ["forward", "stop", "left"]


@pytest.mark.parametrize("method", ["neural", "paper"])
@pytest.mark.parametrize("kind", ["equal channels", "tone", "eight sources", "NaN", "zeros"])
def test_degenerate_audio_gives_no_command_and_the_next_one_works(method, kind):
    rng = np.random.default_rng(0)
    odd = rng.normal(0, 0.002, (30 * BLOCK, 8))
    if kind == "equal channels":
        odd[:, 1] = odd[:, 0]
    elif kind == "tone":
        odd[:] = 0.01 * np.sin(np.arange(len(odd)) * 0.4)[:, None]
    elif kind == "eight sources":
        odd = odd @ rng.normal(size=(8, 8))
    elif kind == "NaN":
        odd[9000, 2] = np.nan
    else:
        odd[:] = 0
    audio = np.concatenate([odd, scene("forward", snr_db=25, start_s=3)])
    assert commands(audio, method=method) == ["forward"]


@pytest.mark.parametrize("count", [4, 16])
def test_other_arrays_need_no_retraining(count, tmp_path):
    more = np.vstack([PAPER.microphones, PAPER.microphones - [0.12, 0, 0]])
    microphones = more if count == 16 else more[[0, 3, 4, 7]]
    array = replace(PAPER, microphones=microphones)
    assert array.tells_rider_apart
    audio = scene("left", ("right", BEHIND), "stop", array=array)
    assert commands(audio, array=write_array(microphones, tmp_path)) == ["left", "stop"]


def test_a_word_is_no_move_if_the_rider_talks_on_before_it_is_judged(monkeypatch):
    """In noise the network may take some blocks to find that the word is over."""
    audio = scene(in_a_row("left", "hello", gap_s=0.42))
    assert commands(audio) == ["left"]
    (time_s,) = (time_s for time_s, each in decisions(audio) if each.command)
    chain = Chain(load_settings(None, {}))
    monkeypatch.setattr(Heard, "is_whole", lambda _: number * BLOCK_S > time_s + 0.15)
    for number, block in enumerate(blocks(audio), 1):  # noqa: B007
        assert not any(each.command for each in chain.process(block))
