"""The acoustics here are worked out by hand, and share no code with our steering vectors."""

import numpy as np
import pyroomacoustics as pra
import pytest
from scipy.signal import butter, lfilter

from beamformer.settings import BeamformerSettings
from beamformer.stage import Beamformer
from sound_localizer.music import DirectionFinder, Subspaces
from sound_localizer.settings import LocalizerSettings
from sound_localizer.stage import make_localizer
from sound_localizer.steered import SteeredPower
from spoken import BEHIND, BESIDE, PAPER, blocks, clip, scene
from wheelchair_core.blocks import BLOCK_S, RATE, Localization, Talker, Voice
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.stft import HERTZ, HOP, Analysis, band, correlation
from wheelchair_sim.testing.arrays import write_array

BOTH = pytest.mark.parametrize("method", ["neural", "paper"])
SECONDS = 4


def from_point(sound, point, microphones=PAPER.microphones):
    metres = np.linalg.norm(microphones - point, axis=1)
    late_s = (metres - metres.mean()) / 343
    turns = np.outer(np.fft.rfftfreq(len(sound), 1 / RATE), late_s)
    spectrum = np.fft.rfft(sound)[:, None] * np.exp(-2j * np.pi * turns)
    return np.fft.irfft(spectrum, axis=0) * metres.mean() / metres


def far(azimuth, elevation=20):
    azimuth, elevation = np.radians([azimuth, elevation])
    return 1000 * np.array([np.cos(azimuth), np.sin(azimuth), np.tan(elevation)])


def hiss(seed, channels=None):
    shape = (SECONDS * RATE, channels) if channels else SECONDS * RATE
    return np.random.default_rng(seed).normal(0, 0.01, shape)


def localize(audio, **settings):
    localizer = make_localizer(LocalizerSettings(**settings))
    return [localizer.process(block) for block in blocks(audio)]


def riders_blocks(audio, **settings):
    return [each for each in localize(audio, **settings) if each.voice.talker is Talker.RIDER]


@BOTH
@pytest.mark.parametrize("left_m", [0.1, -0.1])
def test_a_rider_who_leans_left_has_a_positive_y(method, left_m):
    word = np.pad(clip("backward") / 10, (2 * RATE, 2 * RATE))[: SECONDS * RATE]
    found = riders_blocks(from_point(word, [0.08, left_m, 1.1]) + hiss(1, 8) / 20, method=method)
    assert len(found) >= 12
    assert np.median([each.position[1] for each in found]) == pytest.approx(left_m, abs=0.025)


@BOTH
@pytest.mark.parametrize("azimuth", [60, -130])
def test_a_noise_on_the_left_has_a_positive_azimuth_and_it_holds_steady(method, azimuth):
    found = localize(from_point(hiss(0), far(azimuth)) + hiss(1, 8) / 10, method=method)[40:]
    assert all(each.voice.talker is not Talker.RIDER for each in found)
    for each in found:
        assert np.degrees(each.noise_directions[0]) == pytest.approx([azimuth, 20], abs=10)


def test_far_field_music_agrees_with_pyroomacoustics():
    array, used = load_array("respeaker"), band(1000, 3500)
    audio = sum(from_point(hiss(n), far(a, 0), array.microphones) for n, a in enumerate((35, -100)))
    analysis = Analysis(array.gains_db)
    spectra = np.concatenate([analysis.push(b) for b in blocks(audio + hiss(9, 4) / 10)], axis=2)
    finder = DirectionFinder(array, HERTZ[used])
    subspaces = Subspaces(correlation(spectra[used]), 0.5, sources=2)
    ours = finder.angles[finder.peaks(finder.spectrum(subspaces), 2)]
    theirs = pra.doa.NormMUSIC(array.microphones[:, :2].T, RATE, 512, num_src=2)
    theirs.locate_sources(spectra.swapaxes(0, 1), freq_range=[1000, 3500])
    expected = np.sort((np.degrees(theirs.azimuth_recon) + 180) % 360 - 180)
    assert expected == pytest.approx([-100, 35], abs=2)
    assert np.sort(np.degrees(ours[:, 0])) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("seed", range(3))
def test_steered_power_is_the_quadratic_form_of_the_steering_vectors(seed):
    rng, hertz = np.random.default_rng(seed), HERTZ[band(300, 4000)]
    points = rng.uniform([-1, -1, 0.9], [1, 1, 1.5], (20, 3))
    paths = PAPER.spherical_paths(points)
    waves = paths.steering(hertz)
    matrices, weights = correlation(waves[:, :2].mT), rng.random(len(hertz))
    exact = np.einsum("f,fwm,fmn,fwn->w", weights, waves.conj(), matrices, waves).real / 8
    quick = SteeredPower(paths, hertz)(matrices, weights)
    assert quick == pytest.approx(exact, abs=0.02 * exact.max())


def test_another_talker_is_turned_down_beyond_what_the_beam_does():
    burst = from_point(hiss(1), far(40)) * (np.arange(len(hiss(1))) > 3.8 * RATE)[:, None]
    where = Localization(Voice(Talker.NOBODY, 0, 0), PAPER.mouth, np.empty((0, 2)), ())
    powers = []
    for suppression_db in (0, 10):
        beamformer = Beamformer(BeamformerSettings(suppression_db=suppression_db))
        heard = [beamformer.process(b, where).samples for b in blocks(burst + hiss(2, 8) / 30)]
        powers.append(np.var(heard[-4:]))
    assert powers[1] < powers[0] / 1.5


@pytest.mark.parametrize("sources", [1, 2, 3])
def test_the_eigenvalues_give_the_number_of_sources(sources):
    audio = sum(from_point(hiss(n), far(70 + 110 * n)) for n in range(sources)) + hiss(9, 8) / 30
    analysis = Analysis(PAPER.gains_db)
    spectra = np.concatenate([analysis.push(block) for block in blocks(audio)], axis=2)
    assert np.median(Subspaces(correlation(spectra[band(1500, 6000)]), 0.5).sources) == sources


@pytest.mark.parametrize("method", ["neural", "array"])
def test_the_beamformer_passes_the_user_undistorted_and_nulls_two_noises(method):
    """As in the paper's figures 3 and 4."""
    mouth, azimuths = np.array([0.1, 0.05, 1.1]), (50, -75)
    above_500_hz = butter(4, 500, "highpass", fs=RATE)  # no array of this size has a null below
    noise = sum(
        from_point(lfilter(*above_500_hz, hiss(n)), far(azimuth))
        for n, azimuth in enumerate(azimuths)
    )
    beamformer = Beamformer(BeamformerSettings(method=method, virtual_noise=0.01))

    def through(audio, talker):
        directions = np.radians([(azimuth, 20) for azimuth in azimuths])
        where = Localization(Voice(talker, 0, 0), mouth, directions, ())
        return np.concatenate([beamformer.process(b, where).samples for b in blocks(audio)])

    assert 10 * np.log10(through(noise, Talker.NOBODY)[RATE:].var() / noise.var()) < -18
    voice = hiss(7)
    heard = through(from_point(voice, mouth)[: 2 * RATE], Talker.RIDER)[RATE // 4 + HOP :]
    error = heard - voice[RATE // 4 :][: len(heard)]
    assert 10 * np.log10(error.var() / voice.var()) < -25


@pytest.mark.parametrize("place", [BEHIND, BESIDE])
def test_someone_else_fits_the_outside_better_than_the_area(place):
    voices = [each.voice for each in localize(scene(("forward", place, 5)))]
    assert max(voices, key=lambda voice: voice.strength).rider_score < -0.1


def test_a_word_is_the_riders_even_while_someone_else_talks_as_loudly():
    talk = scene((np.tile(clip("all-right-then"), 4), BESIDE), start_s=0.3, pause_s=0)
    word = scene("left", start_s=1.6)
    voices = [each.voice for each in localize(word + talk[: len(word)])]
    riders = np.flatnonzero([voice.talker is Talker.RIDER for voice in voices]) * BLOCK_S
    assert len(riders) >= 5 and riders.min() > 1.55 and riders.max() < 2.5


def test_the_array_files_doubt_counts_against_the_rider_but_hides_no_voice(tmp_path):
    path = write_array(PAPER.microphones, tmp_path, more="doubt: 0.1")
    plain, wary = (
        [each.voice for each in localize(scene("left"), array=array)] for array in ("paper", path)
    )
    assert all(w.rider_score < p.rider_score for w, p in zip(wary[10:], plain[10:], strict=True))
    assert [(v.talker, v.strength) for v in wary] == [(v.talker, v.strength) for v in plain]
    with pytest.raises(UserError, match="doubt"):
        load_array(write_array(PAPER.microphones, tmp_path, more="doubt: -0.1"))


@BOTH
@pytest.mark.parametrize("kind", ["zeros", "hiss", "hum"])
def test_no_talker_is_found_where_there_is_none(method, kind):
    seconds = 60 if method == "neural" else 15
    audio = {
        "zeros": lambda: np.zeros((seconds * RATE, 8)),
        "hiss": lambda: np.random.default_rng(0).normal(0, 0.01, (seconds * RATE, 8)),
        "hum": lambda: np.outer(
            np.sin(2 * np.pi * 100 / RATE * np.arange(seconds * RATE)), [0.1] * 8
        ),
    }[kind]()
    assert not riders_blocks(audio, method=method)


@pytest.mark.parametrize("fault", [0, 1])
def test_a_dead_or_roaring_microphone_is_reported_by_number(fault):
    audio = hiss(0, 8)
    audio[2 * RATE :, 3] = fault * np.random.default_rng(1).uniform(-1, 1, 2 * RATE)
    found = localize(audio)
    assert (found[55].failed_microphones, found[72].failed_microphones) == ((), (3,))
