"""The microphone driver's stamps and sources, without ROS."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from mic_array_driver.drift import DriftCorrection
from mic_array_driver.playback import Playback
from mic_array_driver.relay import Relay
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
        data = np.full((size, 8), scale / 4).astype(kind).tobytes()
        relay.receive(data, count * 10**7, (count + 5) * 10**7)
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
    relay.receive(bytes(48_000), 0, 0)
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
    relay.receive((audio := room()[:, :6]).tobytes(), 0, 0)
    np.testing.assert_array_equal(relay.read(0, 0)[0].block, audio[:, [4, 3, 2, 1]])


@pytest.mark.parametrize("text", ["1 2 3", "1 2 3 3", "1 2 3 -4", "1-4", "a b c d", "1 2 3 4 x"])
def test_a_bad_channel_map_is_refused(text):
    with pytest.raises(UserError, match="4 different channel numbers"):
        DriverSettings(channel_map=text).inputs(4)


def ages_s(drift, true_ns, stamps_ns, delays_ns=20_000_000):
    """How old messages of 200 ms seem on arrival, given when each really ended and its stamp."""
    arrivals = (true_ns + delays_ns).astype(int)
    pairs = zip(stamps_ns.astype(int).tolist(), arrivals.tolist(), strict=True)
    return (arrivals - [drift.corrected(end, SECOND_NS // 5, now) for end, now in pairs]) / 1e9


def hours(count, start_s=0):
    return start_s * SECOND_NS + np.arange(round(count * 18_000)) * SECOND_NS // 5


@pytest.mark.parametrize("ppm", [-200, 200])
def test_another_nodes_clock_is_followed_for_ten_hours_through_a_stall_and_a_restart(ppm):
    true_ns, drift = hours(10), DriftCorrection()
    delays_ns = 20e6 + np.random.default_rng(0).exponential(3e6, len(true_ns))
    delays_ns[[0, 90_000]] = 400e6
    ages = ages_s(drift, true_ns, true_ns * (1 + ppm / 1e6), delays_ns)
    assert np.abs(ages - delays_ns / 1e9).max() < 0.01
    restarted = hours(0.1, 36_010)
    assert ages_s(drift, restarted, restarted) == pytest.approx(0.02)


@pytest.mark.parametrize("live_first", [False, True])
def test_a_replayed_bag_stays_stale_and_live_audio_after_it_is_fresh(live_first):
    drift = DriftCorrection()
    if live_first:
        ages_s(drift, hours(0.1), hours(0.1) * 1.0002)
    assert ages_s(drift, hours(3, 400), hours(3, 340)).min() > 50
    assert ages_s(drift, hours(0.1, 12_000), hours(0.1, 12_000)) == pytest.approx(0.02)


def test_a_relay_corrects_the_drift_without_a_break():
    relay, stamper, stamps = Relay(DriverSettings(), 8), Stamper(), []
    relay.describe(PcmLayout(8))
    data = room(8 * 512).tobytes()
    for count in range(2000):
        now_ns = round((count + 1) * 8 * BLOCK_NS * (1 - 200e-6))
        relay.receive(data, count * 8 * BLOCK_NS, now_ns)
        stamps += [stamper.stamp(each.time_ns, each.after_loss) for each in relay.read(0, 0)]
    assert breaks(stamps) == []
    assert abs(now_ns - stamps[-1] - BLOCK_NS) < 2e6
