"""The driver's checks on the audio: what must halt the chair, and what must not."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import soxr
from scipy.signal import butter, lfilter

from mic_array_driver.screening import NO_ARRAY, Screening
from mic_array_driver.settings import DriverSettings
from spoken import PAPER, blocks, clip, scene
from wheelchair_core.blocks import BLOCK_S, RATE

STEP = 2**-15
STEREO = np.array([[1, 0, 1, 0, 0.5, 0.5, 1, 0], [0, 1, 0, 1, 0.5, 0.5, 0, 1]])
LEFT_BAR = slice(4)


def hiss(samples=512, seed=0, channels=8):
    return np.random.default_rng(seed).normal(0, 0.01, (samples, channels)).astype(np.float32)


@cache
def _ride(snr_db):
    return scene("forward", "stop", snr_db=snr_db, pause_s=2.0)


def ride(snr_db=15):
    """ "Forward" at 1 s, and "stop" at about 3.7 s."""
    return _ride(snr_db).copy()


def faults(audio, **settings):
    screening = Screening(DriverSettings(**settings))
    return [screening.fault(block) for block in blocks(audio)]


def first_s(found):
    return BLOCK_S * next(number for number, fault in enumerate(found) if fault)


@pytest.mark.parametrize(
    ("value", "kind"),
    [(0, "muted"), (0.2, "muted"), (np.nan, "garbled"), (np.inf, "garbled"), ("noise", "garbled")],
)
def test_one_bad_microphone_passes_and_two_do_not(value, kind):
    audio, screening = ride(), Screening(DriverSettings())
    bad = np.random.default_rng(1).uniform(-1, 1, len(audio)) if value == "noise" else value
    audio[:, 3] = bad
    assert not any(faults(audio))
    audio[:, 5] = bad
    assert screening.fault(audio[:512]) == f"microphones 3, 5 are {kind}"
    assert screening.bad_channels == (3, 5)


def test_a_looping_buffer_does_not_pass():
    looped = np.concatenate([hiss(seed=count % 4) for count in range(6)])
    assert faults(looped) == [""] * 4 + ["the audio repeats itself"] * 2


@pytest.mark.parametrize("change", [{"muted_db": -40.0}, {"overload_db": -30.0}])
def test_the_levels_are_settings(change):
    block = hiss() * (0.5 if "muted_db" in change else 5)
    assert faults(block) == [""] and faults(block, **change) != [""]


def upmix(kind, dither):
    rng, stereo = np.random.default_rng(0), ride()[:, [0, 5]]
    mixes = {"stereo": STEREO, "mono": STEREO * [[1], [0]] + STEREO[::-1] * [[1], [0]]}
    audio = stereo @ mixes.get(kind, rng.uniform(-1, 1, (2, 8)))
    if kind == "surround":  # with a filtered subwoofer, and late rear channels
        audio = stereo @ STEREO
        audio[:, 5] = lfilter(*butter(2, 150, fs=RATE), audio[:, 5])
        audio[:, 2:4] = np.roll(audio[:, 2:4], 192, axis=0)
    audio = soxr.resample(audio * 10 ** (rng.uniform(-6, 6, 8) / 20), RATE, 44_100)
    audio += dither * rng.triangular(-1, 0, 1, audio.shape)
    return soxr.resample(np.round(audio / STEP) * STEP if dither else audio, 44_100, RATE)


@pytest.mark.parametrize(
    ("kind", "dither"),
    [*product(["mono", "stereo", "mixed"], [0, STEP, 10 * STEP]), ("surround", STEP)],
)
def test_an_input_that_is_no_array_is_refused_by_its_cause(kind, dither):
    assert set(faults(upmix(kind, dither))[3:]) == {NO_ARRAY}


def test_stereo_under_noise_as_loud_as_its_background_is_refused_from_its_first_word():
    audio = ride(60)[:, [0, 5]] @ STEREO
    found = faults(audio + hiss(len(audio)) / 30)
    assert first_s(found) < 1.4 and found[-1] == NO_ARRAY


def test_stereo_beside_silent_channels_is_named():
    assert "no array" in faults(ride() * [1, 1, 0, 0, 0, 0, 0, 0])[0]


def test_a_sound_server_that_falls_back_from_the_array_to_stereo_is_noticed_at_once():
    real = blocks(ride()).reshape(-1, 8)
    found = faults(np.concatenate([real, upmix("stereo", STEP)]))
    assert (
        first_s(found) == pytest.approx(len(real) / RATE + 0.1, abs=0.05) and found[-1] == NO_ARRAY
    )


@pytest.mark.parametrize("snr_db", [0, 15, 60])
@pytest.mark.parametrize("gain", [0.12, 1])
def test_a_leak_of_playback_and_a_loud_tone_halt_nothing(snr_db, gain):
    audio, music = ride(snr_db), np.tile(clip("all-right-then"), 9)
    audio[RATE // 2 :] += 0.02 * music[: len(audio) - RATE // 2, None] / music.std()
    phases = np.add.outer(2 * np.pi * 3000 / RATE * np.arange(RATE // 2), np.arange(8))
    audio[: RATE // 2] += 0.05 * np.sin(phases) * np.hanning(RATE // 2)[:, None]
    assert not any(faults(audio * gain))


def covered(audio, channels, depth_db, start_s):
    """A cover takes nothing from the microphones' own hiss."""
    after = audio[round(start_s * RATE) :]
    muffled = lfilter(*butter(1, 1500, fs=RATE), after[:, channels], axis=0)
    after[:, channels] = muffled * 10 ** (-depth_db / 20)
    return audio + hiss(len(audio)) / 100


@pytest.mark.parametrize("channels", [[0, 1, 2, 3], [2, 6], [0, 1, 2, 3, 4, 5]])
@pytest.mark.parametrize("depth_db", [20, 60])
@pytest.mark.parametrize("start_s", [0, 2.5])
def test_covered_or_hissing_microphones_halt_within_half_a_second(channels, depth_db, start_s):
    found = faults(covered(ride(), channels, depth_db, start_s))
    assert start_s <= first_s(found) < start_s + 0.5
    assert found[-1] == f"microphones {', '.join(map(str, channels))} are covered or dead"


def test_in_a_silent_room_a_cover_shows_at_the_first_word():
    assert 1 < first_s(faults(covered(ride(80), LEFT_BAR, 25, 0.5))) < 1.5


def test_listening_resumes_when_the_cover_is_lifted():
    found = faults(np.concatenate([covered(ride(), LEFT_BAR, 30, 2), ride()]))
    assert any(found) and not any(found[len(found) // 2 + 45 :])


@pytest.mark.parametrize(("channels", "depth_db"), [([3], 60), (LEFT_BAR, 12)])
def test_one_covered_microphone_or_a_thin_cover_passes(channels, depth_db):
    assert not any(faults(covered(ride(), channels, depth_db, 2.5)))


@pytest.mark.parametrize("snr_db", [15, 30])
@pytest.mark.parametrize("channels", [[0, 1], [0, 1, 2, 3], [*range(8)]])
def test_gusts_of_wind_halt_nothing(channels, snr_db):
    audio = ride(snr_db)
    wind = lfilter(*butter(2, 150, fs=RATE), hiss(len(audio), channels=len(channels)), axis=0)
    gusts = np.sin(np.add.outer(np.arange(len(audio)) * 4 / RATE, np.array(channels) // 4)) ** 4
    audio[:, channels] += 0.08 * gusts * wind / wind.std()
    assert not any(faults(audio))


@pytest.mark.parametrize("snr_db", [15, 60])
def test_a_motor_that_starts_beside_one_bar_halts_nothing(snr_db):
    audio = ride(snr_db)
    whine = np.sign(np.sin(2 * np.pi * 210 / RATE * np.arange(len(audio) - 2 * RATE)))
    audio[2 * RATE :, LEFT_BAR] += 0.1 * whine[:, None]
    assert not any(faults(audio))


def test_the_array_files_gains_are_allowed_for(tmp_path):
    gains_db = np.repeat([12, -12], 4)
    area = f"user_area: {{min: {PAPER.area_min.tolist()}, max: {PAPER.area_max.tolist()}}}"
    (path := tmp_path / "array.yaml").write_text(
        f"microphones: {PAPER.microphones.tolist()}\ngains_db: {gains_db.tolist()}\n{area}"
    )
    audio = ride() * 10 ** (gains_db / 20)
    assert any(faults(audio)) and not any(faults(audio, array=str(path)))
