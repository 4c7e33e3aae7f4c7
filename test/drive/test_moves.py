"""What each word does while nothing is wrong."""

from itertools import pairwise
from math import degrees

import pytest
from pytest import approx

from drive.bench import Seat
from wheel_controller.motion import REST
from wheel_controller.state import Halt, Hold, Outcome, Reason
from wheelchair_core.blocks import BLOCK_S


def test_it_starts_stopped():
    assert set(Seat().trace) == {REST}


def test_forward_cruises_and_lapses():
    seat = Seat()
    seat.say("forward", then=9.9)
    assert seat.velocity == (0.3, 0)
    assert seat.text == "moving forward (0.3 m/s)"
    seat.run(0.5)
    assert seat.velocity == REST


def test_forward_again_renews_and_never_speeds_up():
    seat = Seat()
    seat.say("forward", then=8)
    seat.say("forward", "forward", then=9.8)
    assert seat.velocity.linear == max(seat.trace).linear == 0.3


def test_faster_ends_at_the_limit_renews_nothing_and_is_forgotten_at_rest():
    seat = Seat()
    seat.say("forward", *["faster"] * 9, then=5)
    assert seat.velocity.linear == 0.8
    seat.say("faster", then=5.5)
    assert seat.velocity == REST
    seat.say("faster", then=1)
    assert seat.velocity == REST
    seat.say("forward", then=3)
    assert seat.velocity.linear == 0.3


def test_slower_is_remembered():
    seat = Seat()
    seat.say("forward", "slower", then=2)
    seat.say("stop", then=1)
    seat.say("forward", then=2)
    assert seat.velocity.linear == 0.2


@pytest.mark.parametrize(
    ("command", "metres", "angle"),
    [("forward", 0.15, 0), ("backward", -0.15, 0), ("left", 0, 10), ("right", 0, -10)],
)
def test_below_the_lowest_speed_each_word_is_one_step(command, metres, angle):
    seat = Seat()
    seat.say(*["slower"] * 4)
    seat.say(command, then=5)
    assert seat.text == "stopped (next: step mode)"
    assert seat.odometry.x == approx(metres, abs=0.003)
    assert degrees(seat.odometry.heading) == approx(angle, abs=0.7)


def test_entering_step_mode_stops_and_faster_leaves_it():
    seat = Seat()
    seat.say("forward", then=2)
    seat.say(*["slower"] * 3, then=0.5)
    assert seat.velocity == REST
    seat.say("faster", "forward", then=5)
    assert seat.velocity.linear == 0.1


def test_backward_is_slow_short_and_not_renewed():
    seat = Seat()
    seat.say("backward", "faster", then=2)
    seat.say("backward", then=0.8)
    assert seat.velocity.linear == min(seat.trace).linear == -0.2
    assert seat.text == "moving backward (0.2 m/s)"
    seat.run(0.16)
    assert seat.velocity.linear > -0.2
    seat.run(0.3)
    assert seat.velocity == REST


@pytest.mark.parametrize(
    ("first", "second"),
    [("forward", "backward"), ("backward", "forward"), ("left", "right"), ("forward", "sideways")],
)
def test_the_opposite_or_an_unknown_word_only_stops(first, second):
    seat = Seat()
    seat.say(first, then=1)
    seat.say(second, second, then=0.5)
    assert seat.velocity == REST
    seat.run(2)
    assert seat.velocity == REST


@pytest.mark.parametrize(("command", "angle"), [("left", 45), ("right", -45)])
def test_a_turn_at_rest_pivots(command, angle):
    seat = Seat()
    seat.say(command, then=4)
    assert degrees(seat.odometry.heading) == approx(angle, abs=1)
    assert {velocity.linear for velocity in seat.trace} == {0}


@pytest.mark.parametrize(("command", "sign"), [("left", 1), ("right", -1)])
def test_a_turn_while_moving_steers_an_arc_and_straightens(command, sign):
    seat = Seat()
    seat.say("forward", then=2)
    seat.say(command, then=1.3)
    assert seat.velocity.linear / seat.velocity.angular == approx(sign * 1.5)
    seat.run(3)
    assert seat.velocity == (0.3, 0)
    assert degrees(seat.odometry.heading) == approx(sign * 20, abs=1)


def test_a_turn_the_other_way_waits_for_the_last_to_die_away():
    seat = Seat()
    seat.say("forward", then=2)
    seat.say("left")
    while "left" in seat.text:
        seat.block()
    seat.say("right", then=1)
    turns = [velocity.angular for velocity in seat.trace]
    assert turns[-1] < 0
    assert all(before * after >= 0 for before, after in pairwise(turns))


@pytest.mark.parametrize("seconds", [0.2, 0.6, 3.0])
def test_stop_brakes_in_the_step_in_which_it_arrives_even_while_speeding_up(seconds):
    seat = Seat()
    seat.say("forward", then=seconds)
    before = seat.velocity.linear
    seat.say("stop")
    assert seat.velocity.linear < before


def test_acceleration_and_jerk_are_limited_and_braking_is_harder():
    seat = Seat()
    seat.say("forward", *["faster"] * 5, then=4)
    seat.say("stop", then=1)
    rates = _rates([velocity.linear for velocity in seat.trace])
    assert (max(rates), min(rates)) == approx((0.4, -1.5))
    top = [velocity.linear for velocity in seat.trace].index(0.8) + 5
    slack = 0.1  # for the last 0.1 mm/s, which is taken at once
    assert max(map(abs, _rates(rates[:top]))) <= 1.0 + slack
    assert max(map(abs, _rates(rates[top:]))) <= 15.0 + slack


def _rates(values):
    return [(after - before) / BLOCK_S for before, after in pairwise(values)]


def test_a_ride_that_the_fitter_made_slow_stays_slow():
    seat = Seat(speed=0.1)
    seat.say("forward", *["faster"] * 7, then=3)
    assert seat.verdict == (Outcome.REFUSED, Reason.AT_LIMIT)
    seat.say("stop", then=1)
    seat.say("left", then=3)
    assert max(max(velocity.wheels(0.496)) for velocity in seat.trace) == approx(0.1)


@pytest.mark.parametrize("command", ["forward", "backward", "turn_around"])
def test_slower_slows_every_kind_of_move(command):
    seat = Seat()
    seat.say(command, then=1.5)
    before = max(map(abs, seat.velocity))
    seat.say("slower", then=0.5)
    assert 0 < max(map(abs, seat.velocity)) < 0.7 * before


@pytest.mark.parametrize(
    ("words", "angle"),
    [
        ("nudge_left", 5),
        ("nudge_right", -5),
        ("turn_around", 180),
        ("left left", 90),
        ("right " * 9, -180),
        ("step_mode right right nudge_right", -25),
        ("slower slower turn_around", 180),
        ("forward left left nudge_left", 45),
    ],
)
def test_turns_add_up(words, angle):
    seat = Seat()
    seat.say(*words.split(), then=21)
    assert degrees(seat.odometry.heading) == approx(angle, abs=1)


@pytest.mark.parametrize(("travel", "second"), [("forward", "right"), ("backward", "backward")])
def test_the_opposite_turn_or_the_same_travel_straightens(travel, second):
    seat = Seat()
    seat.say(travel, then=1)
    seat.say("left", then=0.6)
    seat.say(second, then=0.5)
    assert seat.velocity.linear != 0 == seat.velocity.angular
    assert 1 < degrees(seat.odometry.heading) < 10


@pytest.mark.parametrize(("travel", "lasts_s"), [("forward", 12), ("backward", 3)])
def test_steering_renews_forward_only(travel, lasts_s):
    seat = Seat()
    seat.say(travel, then=2)
    seat.say("nudge_left", then=lasts_s - 2.2)
    assert seat.state.travel == travel
    seat.run(0.3)
    assert seat.state.halt is Halt.LAPSED


def test_the_rider_is_warned_in_time_to_renew():
    seat = Seat()
    seat.say("forward", then=6.9)
    assert not seat.state.lapsing
    seat.run(0.2)
    assert seat.state.lapsing and seat.state.remaining_s == approx(2.9, abs=0.05)


def test_one_word_enters_step_mode_and_one_leaves_it():
    seat = Seat()
    seat.say("forward", then=2)
    seat.say("step_mode", then=1)
    assert (seat.velocity, seat.state.step_mode) == (REST, True)
    seat.say("travel_mode", "travel_mode", then=1)
    assert (seat.velocity, seat.verdict) == (REST, (Outcome.REFUSED, Reason.AT_LIMIT))
    seat.say("forward", then=3)
    assert seat.velocity.linear == 0.3


@pytest.mark.parametrize(
    ("between", "wait_s", "speed"),
    [
        ((), 1, 0.6),
        (("forward",), 1, 0.6),
        (("nudge_left",), 3, 0.6),
        ((), 61, 0),
        *(((command,), 1, 0) for command in ("stop", "slower", "step_mode")),
    ],
)
def test_resume_brings_back_the_pace_after_a_halt_that_was_not_asked_for(between, wait_s, speed):
    seat = Seat()
    seat.say("forward", *["faster"] * 3, then=3)
    seat.silence(0.3)
    seat.run(1)
    seat.say(*between, then=wait_s)
    seat.say("resume", then=3)
    assert (seat.velocity.linear, seat.state.halts) == (speed, 1)


def test_resume_during_another_move_only_stops():
    seat = Seat()
    seat.say("forward", then=11)
    seat.say("backward", "resume")
    assert seat.verdict == (Outcome.ONLY_STOPPED, Reason.CONTRADICTS)


def test_an_action_needs_the_wake_word_and_no_hold_and_leaves_the_move_alone():
    seat = Seat(awake=False)
    seat.say("action:tilt", "wake", "forward", "action:lights", then=2)
    assert seat.velocity.linear == 0.3
    seat.drive.latch(Hold.LOCK, True)
    seat.say("action:horn")
    assert (list(seat.guard.actions), seat.verdict) == (["lights"], (Outcome.REFUSED, Reason.HELD))
