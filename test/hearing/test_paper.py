"""The paper's methods, with the settings as they are shipped."""

import numpy as np
import pytest
import soxr
from scipy.signal import butter, lfilter

from beamformer.settings import BeamformerSettings
from beamformer.stage import Beamformer
from command_recognizer.vocal_tract import mel_warp
from feature_compensator.compensation import Compensation
from feature_compensator.paper import PaperCompensator
from feature_compensator.settings import CompensatorSettings
from sound_localizer.paper import PaperLocalizer
from sound_localizer.settings import LocalizerSettings
from spoken import PAPER, blocks, clip, commands, scene
from wheelchair_core.blocks import BLOCK, RATE, Enhanced, Localization, Talker, Voice
from wheelchair_core.cepstrum import BANDS, log_mel_frames
from wheelchair_core.hmm import load_hmm


def hiss(seed, shape=RATE):
    return np.random.default_rng(seed).normal(0, 0.01, shape).astype(np.float32)


def plane_wave(sound, azimuth):
    """From 20 degrees up, worked out without our steering vectors."""
    azimuth, elevation = np.radians([azimuth, 20])
    towards = np.cos(elevation) * np.array([np.cos(azimuth), np.sin(azimuth), np.tan(elevation)])
    turns = np.outer(np.fft.rfftfreq(len(sound), 1 / RATE), PAPER.microphones @ towards / 343)
    return np.fft.irfft(np.fft.rfft(sound)[:, None] * np.exp(2j * np.pi * turns), axis=0)


@pytest.mark.parametrize("sources", [1, 2, 3])
def test_each_of_up_to_three_noises_is_counted(sources):
    audio = sum(plane_wave(hiss(n), 70 + 110 * n) for n in range(sources)) + hiss(9, (RATE, 8)) / 30
    localizer = PaperLocalizer(LocalizerSettings(method="paper"))
    found = [localizer.process(block) for block in blocks(audio)]
    assert {len(each.noise_directions) for each in found[8:]} == {sources}


def test_the_nulls_deepen_two_noises_by_3_db_and_by_30_with_a_small_sigma():
    azimuths, above_500_hz = (50, -75), butter(4, 500, "highpass", fs=RATE)
    noise = sum(plane_wave(lfilter(*above_500_hz, hiss(n)), a) for n, a in enumerate(azimuths))

    def left_db(azimuths, **settings):
        beamformer = Beamformer(BeamformerSettings(method="paper", **settings))
        directions = np.radians([(azimuth, 20) for azimuth in azimuths]).reshape(-1, 2)
        where = Localization(Voice(Talker.NOBODY, 0, 0), np.array([0.1, 0.05, 1.1]), directions, ())
        heard = [beamformer.process(block, where).samples for block in blocks(noise)]
        return 10 * np.log10(np.var(heard) / noise.var())

    assert left_db(azimuths) == pytest.approx(-10, abs=1)
    assert left_db(azimuths) - left_db(()) == pytest.approx(-3, abs=1)
    assert left_db(azimuths, virtual_noise=0.01) - left_db(()) < -25


def test_equation_15_averages_every_frame_of_noise():
    noise, speech = np.full((50, BANDS), -20, np.float32), log_mel_frames(clip("left"))

    def compensated(noise):
        compensation = Compensation(load_hmm())
        compensation.adapt(noise, 0.0)
        return compensation.apply(speech - speech.max())

    with_clatter = [compensated(np.insert(noise, at, 0, axis=0)) for at in (0, 1, 27)]
    assert np.ptp(with_clatter, axis=0).max() < 1e-3
    assert np.abs(with_clatter[0] - compensated(noise)).max() > 0.05


def test_equation_18_counts_frames_from_the_start_of_each_utterance(monkeypatch):
    compensator, restarts = PaperCompensator(CompensatorSettings(method="paper")), []
    monkeypatch.setattr(Compensation, "restart", lambda _: restarts.append(number))
    for number in range(120):
        speaking = number in (*range(40, 48), *range(51, 55), *range(100, 105))
        voice = Voice(Talker.RIDER if speaking else Talker.NOBODY, 0, 2)
        compensator.process(Enhanced(voice, hiss(number, BLOCK)))
    assert restarts == [40, 100]


@pytest.mark.parametrize("factor", [0.85, 1.1])
def test_the_warp_moves_a_tone_to_where_the_warped_frequency_is(factor):
    def spectrum(hertz):
        return log_mel_frames(np.sin(2 * np.pi * hertz / RATE * np.arange(400)))[0]

    assert (spectrum(2000 * factor) @ mel_warp(factor)).argmax() == spectrum(2000).argmax()


def test_a_longer_and_a_shorter_vocal_tract_are_understood():
    words = ["forward", "left", "right", "stop"]
    said = [soxr.resample(clip(word), RATE * each, RATE) for each in (0.88, 1.1) for word in words]
    assert commands(scene(*said, snr_db=30), method="paper") == 2 * words
