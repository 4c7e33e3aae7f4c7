"""From the one microphone to the array."""

from copy import deepcopy
from functools import cache

import numpy as np
import pytest
import soundfile
from scipy.signal import oaconvolve

from practice.voice import blocks, speech
from wheelchair_core.blocks import BLOCK, RATE
from wheelchair_core.geometry import load_array
from wheelchair_core.stft import HOP
from wheelchair_display.tones import Tone, waveform
from wheelchair_practice.bystander import bystander_words
from wheelchair_practice.choices import Ambience, Noise
from wheelchair_practice.denoiser import Denoiser
from wheelchair_practice.meter import Condition, Meter
from wheelchair_practice.microphones import Recording
from wheelchair_practice.soundscape import Convolver, Soundscape


def listen(audio):
    meter = Meter()
    return meter, [each for each in map(meter.push, blocks(audio)) if each is not None]


@pytest.mark.parametrize(
    ("levels", "condition"),
    [
        ({}, Condition.GOOD),
        ({"hiss_db": -200}, Condition.GOOD),  # a microphone with a noise gate
        ({"level_db": -60, "hiss_db": -85}, Condition.SOFT),
        ({"level_db": -30, "hiss_db": -35}, Condition.SOFT),
        ({"level_db": -2}, Condition.LOUD),
        ({"level_db": -200, "hiss_db": -200}, Condition.MUTED),
        ({"level_db": -200}, Condition.WAITING),
    ],
)
def test_the_meter_says_what_is_wrong_with_a_microphone(levels, condition):
    assert listen(speech(1, "forward", 1, "left", 1, **levels))[0].condition is condition


def test_the_meter_cuts_out_each_word_and_takes_no_tone_for_one():
    meter, utterances = listen(speech(1, "forward", 1, waveform(Tone.FAULT, RATE), 1, "left", 1))
    assert [round(len(each) / RATE) for each in utterances] == [1, 1]
    assert meter.voice_db == pytest.approx(-26, abs=3)


@pytest.mark.parametrize(("script", "background_db"), [(["left"], -200), ([1, "left", 1], -66)])
def test_a_recording_is_played_between_stretches_of_its_own_background(
    tmp_path, script, background_db
):
    soundfile.write(tmp_path / "voice.wav", speech(*script, level_db=-40), RATE)
    recording = Recording(tmp_path / "voice.wav")
    played = [heard.samples for heard in recording.play(in_real_time=False)]
    assert recording.voice_db == pytest.approx(-40, abs=3)
    for stretch in (played[:40], played[-40:]):
        assert 10 * np.log10(np.var(stretch) + 1e-20) == pytest.approx(background_db, abs=1)


def denoised(audio):
    """With the delay taken out."""
    return np.concatenate([*map(Denoiser().push, blocks(audio))])[HOP:]


def test_the_denoiser_removes_steady_noise_and_the_tones_and_keeps_the_voice():
    clean = speech(2, "forward", 1, hiss_db=-200)
    noisy, word = denoised(speech(2, "forward", 1, hiss_db=-46)), slice(2 * RATE, -RATE - BLOCK)
    assert noisy[RATE : 2 * RATE - BLOCK].std() < 10 ** ((-46 - 18) / 20)
    for heard, error in ((noisy, 0.1), (denoised(clean), 0.05)):
        assert (heard - clean[: len(heard)])[word].std() < error * clean[word].std()
    tone = np.pad(waveform(Tone.OBSTACLE, RATE), 2 * RATE)
    assert denoised(tone).std() < 0.05 * tone.std()


def test_the_hiss_of_a_microphone_that_is_unmuted_is_no_voice():
    meter, utterances = listen(np.append(np.zeros(5 * RATE, np.float32), speech(6)))
    assert (meter.condition, utterances) == (Condition.WAITING, [])


def test_block_by_block_convolution_is_exact_and_adds_no_delay():
    random = np.random.default_rng(0)
    response, dry = random.normal(size=(1300, 3)), random.normal(size=6 * BLOCK)
    convolver = Convolver(response)
    wet = np.concatenate([convolver.push(block) for block in blocks(dry)])
    np.testing.assert_allclose(wet, oaconvolve(dry[:, None], response)[: len(dry)], atol=1e-6)


@cache
def unused_room(voice_db):
    return Soundscape(load_array("paper"), bystander_words("en"), voice_db)


def level_db(audio, voice_db, ambience, speed=0.0):
    room = deepcopy(unused_room(voice_db))
    heard = [room.hear(block, voice_db, ambience, speed) for block in blocks(audio)]
    return 10 * np.log10(np.mean(np.square(heard)))


@pytest.mark.parametrize(
    ("noise", "voice_db"), [(noise, -20) for noise in [*Noise][1:]] + [(Noise.FAN, -45)]
)
def test_a_noise_is_as_far_below_the_voice_as_was_chosen_at_any_gain(noise, voice_db):
    words = speech("forward", "left", "right", "backward", level_db=voice_db, hiss_db=-200)
    quiet = np.zeros(8 * RATE, np.float32)
    snr_db = level_db(words, voice_db, Ambience()) - level_db(quiet, voice_db, Ambience(noise, 10))
    assert snr_db == pytest.approx(10, abs=2.5)


def test_the_motors_sound_only_while_the_wheels_turn():
    quiet, motors = np.zeros(RATE, np.float32), Ambience(motors=True)
    assert level_db(quiet, -26, motors, 0.4) > level_db(quiet, -26, motors, 0.0) + 15
