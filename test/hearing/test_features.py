"""Cepstra, their compensation, CTC and time warping, against plainer ways to the same answer."""

from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from command_recognizer.ctc import CtcScorer
from command_recognizer.lexicon import Lexicon, padded
from command_recognizer.warping import Templates, unit
from feature_compensator.compensation import Compensation
from spoken import clip
from wheelchair_core.cepstrum import (
    LogMelStream,
    frame_power,
    log_mel_frames,
    speech_level,
    to_cepstra,
    to_log_mel,
)
from wheelchair_core.hmm import load_hmm, static_features
from wheelchair_core.phones import PHONES

SEEDS = st.integers(0, 1000)


def test_streamed_cepstra_turn_back_into_the_log_mel_of_the_whole():
    samples, stream = clip("forward")[: 16 * 512], LogMelStream()
    streamed = np.concatenate([to_cepstra(stream.push(b)) for b in samples.reshape(-1, 512)])
    np.testing.assert_allclose(to_log_mel(streamed), log_mel_frames(samples), atol=1e-3)


def test_compensation_brings_noisy_speech_much_nearer_to_the_clean():
    rng, speech = np.random.default_rng(0), np.pad(clip("backward"), 3000)
    noise = (rng.normal(size=(2, len(speech))) * speech.std() / 2).astype(np.float32)
    clean, noisy = log_mel_frames(speech + noise[0] / 50), log_mel_frames(speech + noise[0])
    compensation, level = Compensation(load_hmm()), speech_level(frame_power(clean))
    compensation.adapt(log_mel_frames(noise[1]), level)

    def error(log_mel):
        return np.mean((static_features(log_mel - level) - static_features(clean - level)) ** 2)

    assert error(compensation.apply(noisy)) < error(noisy) / 4


@given(
    SEEDS,
    st.lists(
        st.lists(st.integers(1, 2), min_size=1, max_size=3).map(tuple), min_size=1, max_size=3
    ),
)
def test_ctc_sums_every_path_of_a_pronunciation(seed, pronunciations):
    chances = np.random.default_rng(seed).dirichlet([1, 1, 1], 5)
    totals = dict.fromkeys(pronunciations, 0.0)
    for path in product(range(3), repeat=5):
        if (pronunciation := tuple(phone for phone, _ in groupby(path) if phone)) in totals:
            totals[pronunciation] += chances[range(5), path].prod()
    assert CtcScorer(pronunciations).alone(chances) == pytest.approx(
        [totals[s] for s in pronunciations]
    )


@pytest.mark.parametrize(
    ("frames", "found", "under_way"),
    [([3, 1, 0, 2, 2, 3], 1, 0), ([1, 3, 2], 0, 0), ([1, 2, 0, 1, 2], 2, 0), ([3, 1, 0], 0, 1)],
)
def test_a_pronunciation_is_counted_inside_other_speech(frames, found, under_way):
    endings, begun = CtcScorer([(1, 2)]).anywhere(np.eye(4)[frames])
    assert (endings.sum(), begun) == (found, under_way)


@given(SEEDS, st.integers(1, 6), st.integers(1, 6))
def test_time_warping_finds_the_cheapest_path(seed, frames, length):
    rng = np.random.default_rng(seed)
    sound, template, other = (unit(rng.normal(size=(n, 3))) for n in (frames, length, 6))
    totals = np.full((frames + 1, length + 1), np.inf)
    totals[0, 0] = 0
    for i, j in product(range(frames), range(length)):
        cost = (1 - sound[i] @ template[j]) ** 2
        totals[i + 1, j + 1] = cost + min(totals[i, j] + cost, totals[i, j + 1], totals[i + 1, j])
    distance = Templates([template, other]).distances(sound)[0]
    assert distance**2 == pytest.approx(totals[-1, -1] / (frames + length))


@given(SEEDS)
def test_a_take_at_another_pace_is_warped_onto_the_same_frames(seed):
    rng = np.random.default_rng(seed)
    frames = unit(rng.normal(size=(5, 16)))
    one, other = (frames.repeat(rng.integers(1, 4, 5), axis=0) for _ in range(2))
    assert Templates([other]).at_pace_of(one)[0] == pytest.approx(one, abs=1e-5)


def test_the_shortlist_has_the_words_with_the_phones_that_were_heard():
    words = [(1, 2), (2, 1), (1, 2, 3), (4, 5), (1, 2, 1, 2)]
    chances = np.eye(len(PHONES))[[0, 1, 0, 2, 0]] + 1e-3
    rows, _ = Lexicon(padded(words), np.ones(5)).nearest(chances, 2)
    assert sorted(rows[:, :3].tolist()) == [[1, 2, 0], [2, 1, 0]]
