"""A word means what it meant when it began, and one utterance has one effect."""

import pytest

from drive.bench import HANGOVER_S, WORD_S, Seat, spoken, word
from wheel_controller.motion import REST
from wheel_controller.state import Halt, Outcome, Reason
from wheelchair_core.blocks import Decision, Rejection

SHOUT = Decision(rejection=Rejection.SHOUT)


def assert_stays_at_rest(seat):
    mark = len(seat.trace)
    seat.run(3)
    assert set(seat.trace[mark:]) == {REST}


@pytest.mark.parametrize("command", ["backward", "left", "forward", "resume", "action:tilt"])
@pytest.mark.parametrize("rejection", [Rejection.SHOUT, Rejection.URGENT])
def test_a_cry_that_halted_the_chair_is_not_then_obeyed(command, rejection):
    seat = Seat()
    seat.say("forward", then=2)
    seat.block(Decision(rejection=rejection))
    assert seat.verdict == (Outcome.ONLY_STOPPED, None)
    seat.run(0.55)
    seat.block(spoken(command))
    assert seat.verdict == (Outcome.REFUSED, Reason.SAME_UTTERANCE)
    assert not seat.guard.actions
    assert_stays_at_rest(seat)
    seat.block(spoken(command))
    assert seat.verdict == (Outcome.OBEYED, None)


def test_a_shout_at_rest_starts_no_move_but_may_call_for_help():
    seat = Seat()
    for command in ("forward", "action:help"):
        seat.block(SHOUT)
        seat.run(0.5)
        seat.block(spoken(command))
        assert_stays_at_rest(seat)
    assert list(seat.guard.actions) == ["help"]


@pytest.mark.parametrize("command", ["backward", "left", "nudge_right", "turn_around"])
def test_a_word_begun_just_before_a_lapse_neither_reverses_nor_pivots(command):
    seat = Seat()
    seat.say("forward", then=9.9 + WORD_S + HANGOVER_S)
    assert (seat.velocity, seat.state.halt) == (REST, Halt.LAPSED)
    seat.block(spoken(command))
    assert seat.verdict == (Outcome.REFUSED, Reason.MOVE_ENDED)
    assert_stays_at_rest(seat)


def test_the_chains_delay_counts_towards_when_a_word_began():
    seat = Seat()
    seat.say("forward", then=10.1 + WORD_S + HANGOVER_S)
    seat.block(spoken("backward"), age_s=0.29)
    assert_stays_at_rest(seat)


@pytest.mark.parametrize("late_s", [0.1, 0.6])
def test_forward_begun_just_before_a_lapse_carries_on(late_s):
    seat = Seat()
    seat.say("forward", then=10 + late_s)
    seat.block(spoken("forward"))
    seat.run(2)
    assert seat.velocity == (0.3, 0)


def test_a_word_begun_before_someone_elses_stop_is_void_unless_it_calms():
    seat = Seat()
    for command, outcome in (("forward", Outcome.REFUSED), ("slower", Outcome.OBEYED)):
        seat.say("stop", then=0.2)
        seat.block(spoken(command))
        assert seat.verdict[0] is outcome
        assert_stays_at_rest(seat)


def test_the_opposite_word_is_not_obeyed_when_it_is_reported_twice():
    seat = Seat()
    seat.say("forward", then=2)
    seat.block(spoken("backward"))
    assert seat.verdict == (Outcome.ONLY_STOPPED, Reason.CONTRADICTS)
    seat.run(0.5)
    seat.block(word("backward", 0.7))
    assert_stays_at_rest(seat)


def test_the_wake_word_and_a_command_share_one_breath_but_two_commands_do_not():
    seat = Seat(awake=False)
    seat.run(1)
    seat.block(spoken("wake"), spoken("forward"), spoken("left"))
    assert (seat.state.travel, seat.state.turn) == ("forward", None)


def test_a_word_meant_to_straighten_does_not_turn_the_other_way_once_the_turn_is_over():
    seat = Seat()
    seat.say("forward", then=2)
    seat.say("left")
    while seat.state.turn:
        seat.block()
    seat.block(spoken("right"))
    assert (seat.state.travel, seat.state.turn) == ("forward", None)
    seat.block(word("backward", 0.01, 0.3))
    assert seat.verdict == (Outcome.ONLY_STOPPED, Reason.CONTRADICTS)
