"""A rider's takes as evidence beside the phone model's."""

from itertools import product

import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st

from command_recognizer.conditions import hear_takes, in_condition
from command_recognizer.network import load_network
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import Take
from command_recognizer.warping import Templates, unit
from spoken import clip
from wheelchair_core.blocks import RATE

NO_WORD = {"left": 1e-6, "right": 1e-6, "stop": 1e-6}


def takes(command, word, pitches=(0.94, 1, 1.06)):
    return [Take(command, soxr.resample(clip(word), RATE * each, RATE)) for each in pitches]


def heard(word):
    (take,) = takes("", word, [1.03])
    return load_network()(in_condition(take.audio, 12, 0.2, np.random.default_rng(5)))


def own(enrolled, stock=NO_WORD):
    """The phone model is stood in for by what it says of every take."""
    return OwnWords(enrolled, load_network(), lambda _: stock)


def test_takes_lift_a_word_that_the_phone_model_doubts_and_it_can_still_veto_one():
    doubtful = NO_WORD | {"left": 0.1}
    words = own(takes("left", "left"), doubtful)
    assert not words.replaced
    assert words.posteriors(heard("left"), doubtful, {})["left"] > 0.9
    assert words.posteriors(heard("banana"), NO_WORD | {"left": 0.7}, {})["left"] < 0.4
    known = own(takes("left", "left"), NO_WORD | {"left": 0.95})
    assert known.posteriors(heard("left"), NO_WORD, {})["left"] < 0.1


def test_a_sound_that_is_a_little_like_a_stock_word_gains_nothing_when_that_word_is_said():
    faint, clear = NO_WORD | {"right": 0.4}, NO_WORD | {"right": 0.999}
    words = own(takes("left", "bright") + takes("right", "banana"), faint)
    left = [words.posteriors(heard("right"), stock, {})["left"] for stock in (faint, clear)]
    assert left[1] == pytest.approx(left[0], abs=0.01)


def test_takes_never_make_a_command_likelier_that_has_none():
    stock = NO_WORD | {"left": 0.45, "right": 0.5}
    assert own(takes("left", "banana")).posteriors(heard("right"), stock, {})["right"] <= 0.5


def test_a_match_counts_for_more_in_noise_and_quiet_never_makes_a_stop_harder():
    words = own(takes("left", "left") + takes("stop", "okay"))

    def odds(word, command):
        found = (words.posteriors(heard(word), NO_WORD, {}, snr) for snr in (3, 4.8, 6))
        return [each[command] / (1 - sum(each.values())) for each in found]

    noisy, usual, quiet = odds("lift", "left")
    assert noisy > 2 * usual > 4 * quiet
    noisy, usual, quiet = odds("coffee", "stop")
    assert noisy > 2 * usual and quiet == pytest.approx(usual)


def test_takes_that_differ_do_not_let_in_everything_between_them():
    mixed = [
        *takes("left", "lift", [1]),
        *takes("left", "bright", [1]),
        *takes("left", "right", [1]),
    ]
    words = own(takes("right", "banana") + takes("forward", "coffee") + mixed)
    assert words.log_ratios(heard("left"))[-1] > 3
    assert words.posteriors(heard("left"), NO_WORD, {})["left"] < 0.5


def test_a_sound_that_is_no_word_stands_alone_and_the_stock_stop_keeps_its_odds():
    words = own(takes("left", "banana") + takes("stop", "coffee"))
    assert words.replaced == {"left", "stop"}
    assert words.posteriors(heard("banana"), NO_WORD, {})["left"] > 0.9
    assert words.posteriors(heard("left"), NO_WORD | {"left": 0.99}, {})["left"] < 0.01
    assert words.posteriors(heard("stop"), NO_WORD | {"stop": 0.9}, {})["stop"] > 0.89


def test_a_stock_word_that_is_enrolled_for_another_command_means_that_command():
    stock = NO_WORD | {"left": 0.99}
    assert own(takes("right", "left"), stock).posteriors(heard("left"), stock, {})["right"] > 0.9


def test_a_word_to_ignore_makes_its_neighbour_harder_but_never_impossible():
    left = takes("left", "left") + takes("right", "banana")
    before, after = own(left), own(left + takes("ignore", "lift", [0.97]))
    assert before.posteriors(heard("lift"), NO_WORD, {})["left"] > 0.1
    assert after.posteriors(heard("lift"), NO_WORD, {})["left"] < 0.1
    assert after.posteriors(heard("left"), NO_WORD, {})["left"] > 0.6


def test_the_largest_profile_is_heard_only_once():
    largest = [Take("left", np.resize(clip("left"), round(2.5 * RATE)))] * 100
    assert {len(each) for each in hear_takes(largest, lambda _: None)} == {1}
    assert {len(each) for each in hear_takes(takes("left", "left"), lambda _: None)} == {3}


@given(st.integers(0, 1000), st.integers(1, 4), st.integers(1, 5))
def test_subsequence_warping_finds_the_cheapest_path_to_each_ending(seed, length, frames):
    rng = np.random.default_rng(seed)
    template, longer, sound = (unit(rng.normal(size=(n, 3))) for n in (length, 5, frames))
    costs, best = (1 - template @ sound.T) ** 2, np.full(frames, np.inf)
    for path in product(range(frames), repeat=length):
        if set(steps := np.diff(path)) <= {0, 1, 2}:
            total = costs[range(length), path].sum() + 0.1 * np.sum(steps == 0)
            best[path[-1]] = min(best[path[-1]], total)
    found = Templates([template, longer]).anywhere(sound)[0, length - 1]
    assert found**2 == pytest.approx(best / length)
