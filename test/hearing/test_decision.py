"""The one decision, on made-up evidence."""

from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from command_recognizer.decision import Costs, Evidence, decide
from command_recognizer.settings import RecognizerSettings
from wheelchair_core.blocks import Rejection

COSTS = Costs.of(RecognizerSettings())
CLEAR = Evidence("left", "left", correct=1, speech=1, rider=1, seat=1, isolated=1, single=1)
CHANCE = st.sampled_from([0.0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.0])
CHANCES = {each.name: CHANCE for each in fields(Evidence) if each.type is float}
EVIDENCE = st.builds(Evidence, command=st.just("left"), **CHANCES)
STRICTER = st.builds(
    RecognizerSettings, move_confidence=st.floats(0.6, 0.999), rider_margin=st.floats(0.1, 0.95)
)


def outcome(evidence, costs=COSTS):
    decision = decide(evidence, costs)
    return decision and (decision.command or decision.rejection)


def halts(decision):
    urgent = decision and decision.rejection in (Rejection.SHOUT, Rejection.URGENT)
    return bool(decision and (urgent or decision.command == "stop" or decision.lone))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "left"),
        ({"stop": 0.05}, "stop"),
        ({"shout": 0.9}, Rejection.SHOUT),
        ({"correct": 0, "protest": 0.9}, Rejection.URGENT),
        ({"correct": 0.5}, Rejection.UNSURE),
        ({"correct": 0.75}, "left"),
        ({"correct": 0.75, "other_command": 0.25}, Rejection.UNSURE),
        ({"correct": 0.01}, Rejection.NOT_COMMAND),
        ({"isolated": 0.01}, Rejection.NOT_COMMAND),
        ({"rider": 0.1, "seat": 0.1}, Rejection.NOT_RIDER),
        ({"correct": 0, "speech": 0.1, "seat": 0.1}, None),
    ],
)
def test_each_doubt_has_its_reason(change, expected):
    assert outcome(replace(CLEAR, **change)) == expected


def test_a_lone_word_is_marked_and_a_sentence_is_not():
    word = replace(CLEAR, correct=0)
    assert decide(word, COSTS).lone and not decide(replace(word, single=0.1), COSTS).lone


@given(EVIDENCE, STRICTER, CHANCE)
def test_what_makes_a_move_harder_makes_no_halt_harder(evidence, settings, share):
    evidence = replace(evidence, speech=1.0)
    usual = decide(evidence, COSTS)
    strict = decide(replace(evidence, rider=share * evidence.rider), Costs.of(settings))
    if usual.command != "left":
        assert strict.command != "left" and halts(strict) == halts(usual)


@given(EVIDENCE)
def test_a_move_is_likelier_right_than_wrong_in_every_respect(evidence):
    if outcome(evidence) == "left":
        assert min(evidence.correct, evidence.rider, evidence.isolated) > 0.5 > evidence.stop
