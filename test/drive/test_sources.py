"""A joystick's and Nav2's velocity, on their way through the guard."""

from math import inf, nan, radians

import pytest
from pytest import approx

from drive.bench import Seat, spoken
from wheel_controller.motion import REST, Velocity
from wheel_controller.state import Driver, Halt, Hold, Outcome, Reason
from wheel_controller.trip import Trip
from wheelchair_core.blocks import BLOCK_S, Decision, Rejection

AHEAD = Velocity(0.5, 0.0)
EXECUTING, SUCCEEDED, CANCELED, ABORTED = 2, 4, 5, 6


def push(seat, velocity, seconds):
    for _ in range(round(seconds / BLOCK_S) or 1):
        seat.guard.take_velocity(velocity, seat.now)
        seat.block()


def driven(**settings):
    seat = Seat(awake=False, **settings)
    push(seat, REST, 0)
    push(seat, AHEAD, 2)
    assert (seat.velocity, seat.state.driver) == (AHEAD, Driver.OTHER_SOURCE)
    return seat


def latch_briefly(seat, hold):
    seat.drive.latch(hold, True)
    push(seat, REST, 0)
    push(seat, AHEAD, 0.1)
    seat.drive.latch(hold, False)


def fall_silent_unseen(seat):
    seat.run(0.25)
    seat.wait(0.03)


@pytest.mark.parametrize(
    "halt",
    [
        lambda seat: seat.say("stop"),
        lambda seat: seat.say("backward"),
        lambda seat: seat.say("wake", "left"),
        lambda seat: seat.block(Decision(rejection=Rejection.URGENT)),
        lambda seat: seat.guard.stop(Halt.BUTTON, seat.now),
        lambda seat: latch_briefly(seat, Hold.LOCK),
        lambda seat: latch_briefly(seat, Hold.EMERGENCY_STOP),
        lambda seat: seat.silence(0.24),
        lambda seat: seat.run(0.3),
        fall_silent_unseen,
        lambda seat: push(seat, Velocity(nan, 0), 0),
        lambda seat: push(seat, Velocity(0, inf), 0),
    ],
)
def test_whatever_halts_it_keeps_it_out_until_it_has_returned_to_zero(halt):
    seat = driven()
    halt(seat)
    push(seat, AHEAD, 0.5)
    mark = len(seat.trace)
    push(seat, AHEAD, 3)
    assert set(seat.trace[mark:]) == {REST} and seat.state.source_waiting
    push(seat, REST, 0)
    push(seat, AHEAD, 2)
    assert seat.velocity == AHEAD


def test_a_source_that_is_not_at_zero_when_the_drive_starts_moves_nothing():
    seat = Seat()
    push(seat, AHEAD, 2)
    assert set(seat.trace) == {REST}


@pytest.mark.parametrize(
    ("words", "asked", "given"),
    [
        ("", (5, 1), (0.8, 0.16)),
        ("", (-1, 0), (-0.2, 0)),
        ("", (0, -9), (0, -radians(30))),
        ("", (1e308, 1e308), (0, 0)),
        ("slower", (5, 0), (0.2, 0)),
        ("step_mode", (5, 0), (0.1, 0)),
    ],
)
def test_it_keeps_to_the_same_limits_and_to_its_own_curve(words, asked, given):
    seat = Seat()
    seat.say(*words.split())
    push(seat, REST, 0)
    push(seat, Velocity(*asked), 0.1)
    assert abs(seat.velocity.linear) < 0.01
    push(seat, Velocity(*asked), 3)
    assert seat.velocity == approx(given)


def test_it_takes_over_from_the_voice_which_does_not_come_back():
    seat = Seat()
    push(seat, REST, 0)
    seat.say("forward", then=2)
    push(seat, REST, 1)
    assert seat.velocity.linear == 0.3
    push(seat, Velocity(-0.1, 0), 1.5)
    assert seat.velocity.linear == -0.1
    push(seat, REST, 0.3)
    seat.block(spoken("left"))
    seat.run(1)
    assert (seat.velocity, seat.verdict) == (REST, (Outcome.REFUSED, Reason.MOVE_ENDED))


def test_it_does_not_wake_the_chair():
    seat = driven()
    push(seat, REST, 0.1)
    assert not seat.state.awake


def test_sources_outside_the_guard_are_locked_by_a_hold_and_from_a_stop_until_the_next_word():
    seat, locked = Seat(), []
    for act in (
        lambda: seat.drive.latch(Hold.LOCK, True),
        lambda: seat.drive.latch(Hold.LOCK, False),
        lambda: seat.say("stop"),
        lambda: seat.say("slower", "action:help"),
        lambda: seat.say("wake"),
    ):
        act()
        seat.run(1)
        locked.append(seat.guard.forbids_motion)
    assert locked == [True, False, True, True, False]


def navigate(seat, seconds):
    for _ in range(round(seconds / BLOCK_S)):
        seat.guard.pilot.navigate(AHEAD, seat.now)
        seat.block()


@pytest.fixture
def on_the_way():
    seat = Seat(places="desk 1 2 90", nav_vel="twist")
    navigate(seat, 1)
    seat.say("place:moon", then=1)
    assert (set(seat.trace), seat.verdict) == ({REST}, (Outcome.REFUSED, Reason.UNKNOWN))
    seat.say("place:desk")
    navigate(seat, 12)
    assert (seat.velocity.linear, seat.state.place) == (approx(0.3), "desk")
    return seat


@pytest.mark.parametrize("command", ["stop", "left", "place:desk"])
def test_nav2_drives_at_the_riders_pace_until_a_word_ends_that_for_good(on_the_way, command):
    on_the_way.say("faster")
    navigate(on_the_way, 1)
    assert on_the_way.velocity.linear == approx(0.4)
    on_the_way.say(command)
    on_the_way.guard.pilot.navigate(REST, on_the_way.now)
    navigate(on_the_way, 2)
    assert (on_the_way.velocity, on_the_way.state.place) == (REST, "")


def test_a_place_needs_the_wake_word():
    seat = Seat(places="desk 1 2 90", nav_vel="twist", awake=False)
    seat.say("place:desk")
    assert seat.verdict == (Outcome.REFUSED, Reason.ASLEEP)
    seat.say("wake", "place:desk")
    assert seat.state.place == "desk"


def test_nav2_may_pause_but_not_for_long(on_the_way):
    on_the_way.run(1)
    assert (on_the_way.velocity, on_the_way.state.place) == (REST, "desk")
    on_the_way.run(9.5)
    assert on_the_way.state.halt is Halt.NAVIGATION_FAILED


@pytest.mark.parametrize(
    ("status", "result"),
    [
        (SUCCEEDED, Halt.ARRIVED),
        (ABORTED, Halt.NAVIGATION_FAILED),
        (CANCELED, Halt.NAVIGATION_FAILED),
    ],
)
def test_a_trip_follows_its_own_goal_only(status, result):
    trip = Trip({b"old": EXECUTING})
    trip.see({b"old": SUCCEEDED}, 0)
    assert not trip.under_way and not trip.result
    trip.see({b"old": SUCCEEDED, b"ours": EXECUTING}, 1)
    assert trip.under_way and not trip.cancel_is_due(1)
    trip.see({b"ours": status, b"later": EXECUTING}, 2)
    trip.ended_at = 2
    assert (trip.result, trip.under_way, trip.cancel_is_due(3)) == (result, False, False)


def test_a_cancel_that_overtook_its_goal_is_repeated_until_that_is_over():
    trip = Trip({})
    trip.ended_at = 1
    assert [trip.cancel_is_due(now) for now in (1, 2)] == [True, False]
    trip.see({b"ours": EXECUTING}, 3)
    assert [trip.cancel_is_due(now) for now in (3, 3.1, 3.5)] == [True, False, True]
    trip.see({b"ours": CANCELED}, 4)
    assert not trip.cancel_is_due(5)
