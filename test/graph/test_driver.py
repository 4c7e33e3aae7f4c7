"""The microphone driver's stamps, screening and sources, without ROS."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from mic_array_driver.playback import Playback
from mic_array_driver.relay import Relay
from mic_array_driver.screening import Screening
from mic_array_driver.settings import DriverSettings
from mic_array_driver.stamper import Stamper
from wheelchair_core.errors import UserError
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.stamps import BLOCK_NS, Sequence

SECOND_NS = 10**9


def room(samples=512, seed=0):
    return np.random.default_rng(seed).normal(0, 0.01, (samples, 8)).astype(np.float32)


def breaks(stamps):
    sequence = Sequence()
    return [index for index, stamp in enumerate(stamps) if sequence.breaks_at(stamp)]


@pytest.mark.parametrize("drift", [-300e-6, 0, 300e-6])
def test_stamps_follow_a_drifting_jittery_card_for_an_hour_without_a_break(drift):
    true_ns = np.arange(112_500) * BLOCK_NS * (1 + drift)
    seen_ns = true_ns + np.random.default_rng(0).exponential(3e6, len(true_ns))
    stamper = Stamper()
    stamps = [stamper.stamp(round(each), False) for each in seen_ns]
    assert breaks(stamps) == []
    assert np.abs(stamps - true_ns).max() < 10e6


@given(shift_ns=st.integers(-3600 * SECOND_NS, 3600 * SECOND_NS), after_loss=st.booleans())
def test_every_loss_and_every_jump_of_the_clock_shows_as_a_break(shift_ns, after_loss):
    stamper = Stamper()
    stamps = [stamper.stamp(0, False), stamper.stamp(BLOCK_NS + shift_ns, after_loss)]
    assert bool(breaks(stamps)) == (after_loss or abs(shift_ns) > 0.15 * SECOND_NS)


@pytest.mark.parametrize(
    ("value", "kind"),
    [(0, "muted"), (0.2, "muted"), (np.nan, "garbled"), (np.inf, "garbled"), ("noise", "garbled")],
)
def test_one_bad_microphone_passes_and_two_do_not(value, kind):
    block, screening = room(), Screening(DriverSettings())
    bad = np.random.default_rng(1).uniform(-1, 1, 512) if value == "noise" else value
    block[:, 3] = bad
    assert screening.fault(block) == ""
    block[:, 5] = bad
    assert screening.fault(block) == f"microphones 3, 5 are {kind}"


def test_a_looping_buffer_and_an_upmix_do_not_pass():
    screening = Screening(DriverSettings())
    faults = [screening.fault(room(seed=count % 4)) for count in range(6)]
    assert faults == [""] * 4 + ["the audio repeats itself"] * 2
    assert "same sound" in screening.fault(room()[:, [0] * 8])


@pytest.mark.parametrize("change", [{"muted_db": -40.0}, {"overload_db": -30.0}])
def test_the_levels_are_settings(change):
    block = room() * (0.5 if "muted_db" in change else 5)
    assert not Screening(DriverSettings()).fault(block)
    assert Screening(DriverSettings(**change)).fault(block)


@pytest.mark.parametrize(
    ("text", "recording", "namespace"),
    [
        ("", None, None),
        ("hw:1,0", None, None),
        ("USB Audio 2.0", None, None),
        ("ride.flac", Path("ride.flac"), None),
        ("takes/ride", Path("takes/ride"), None),
        ("topic:/audio", None, "/audio"),
    ],
)
def test_the_input_is_told_by_its_spelling(text, recording, namespace):
    settings = DriverSettings(input=text)
    assert (settings.recording, settings.namespace) == (recording, namespace)


def test_playback_keeps_time_and_a_late_block_keeps_its_age(tmp_path):
    soundfile.write(tmp_path / "room.wav", audio := room(3 * 512), 16_000, "FLOAT")
    playback = Playback(tmp_path / "room.wav", 8)
    assert playback.read(5.0, 5 * SECOND_NS) == playback.read(5.03, 5 * SECOND_NS) == []
    assert playback.wait_s(5.03) == pytest.approx(0.002)
    captured = [each for _ in range(4) for each in playback.read(9.0, 9 * SECOND_NS)]
    assert [each.time_ns for each in captured] == [5 * SECOND_NS + n * BLOCK_NS for n in range(3)]
    np.testing.assert_array_equal(np.concatenate([each.block for each in captured]), audio)
    assert playback.ended


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
@pytest.mark.parametrize(
    ("name", "kind", "scale"),
    [("S16LE", "<i2", 2**15), ("S32LE", "<i4", 2**31), ("F32LE", "<f4", 1)],
)
def test_a_relay_recuts_any_format_keeps_its_age_and_marks_a_loss(rate, name, kind, scale):
    relay, size = Relay(DriverSettings(), 8), rate // 100
    relay.describe(PcmLayout(8, rate, name))
    for count in [*range(50), *range(52, 100)]:
        relay.receive(np.full((size, 8), scale / 4).astype(kind).tobytes(), count * 10**7)
    captured = relay.read(0, 0)
    assert captured[0].time_ns == 0
    assert captured[-1].block == pytest.approx(0.25, abs=1e-3)
    gaps = [after.time_ns - before.time_ns - BLOCK_NS for before, after in pairwise(captured)]
    assert [gap for gap, each in zip(gaps, captured[1:], strict=True) if each.after_loss] == [2e7]
    assert sum(gaps) == 2e7


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ((8, 16_000, "S16LE", "mp3"), "mp3"),
        ((8, 16_000, "U8", "wave"), "U8"),
        ((6, 16_000, "S16LE", "wave"), "6 channels, but the array needs 8"),
        ((8, 0, "S16LE", "wave"), "0 Hz"),
    ],
)
def test_a_relay_names_what_it_cannot_take(layout, words):
    relay = Relay(DriverSettings(), 8)
    relay.describe(PcmLayout(*layout))
    relay.receive(bytes(48_000), 0)
    assert words in relay.problem
    assert relay.read(0, 0) == []


def test_packed_24_bit_samples_keep_their_sign():
    data = bytes.fromhex("000040 0000c0 ffffff 010000")
    assert PcmLayout(2, sample_format="S24LE").decode(data).tolist() == [
        [0.5, -0.5],
        [-(2**-23), 2**-23],
    ]


def test_a_channel_map_picks_and_orders_the_microphones():
    relay = Relay(DriverSettings(channel_map="4, 3 2 1"), 4)
    relay.describe(PcmLayout(6))
    relay.receive((audio := room()[:, :6]).tobytes(), 0)
    np.testing.assert_array_equal(relay.read(0, 0)[0].block, audio[:, [4, 3, 2, 1]])


@pytest.mark.parametrize("text", ["1 2 3", "1 2 3 3", "1 2 3 -4", "1-4", "a b c d", "1 2 3 4 x"])
def test_a_bad_channel_map_is_refused(text):
    with pytest.raises(UserError, match="4 different channel numbers"):
        DriverSettings(channel_map=text).inputs(4)
