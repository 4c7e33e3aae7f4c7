"""When the guard stops the chair, and what it refuses."""

from dataclasses import replace
from math import inf, nan

import pytest

from drive.bench import HANGOVER_S, WORD_S, Seat, spoken, word
from wheel_controller.guard import SETTLE_S, Heartbeat
from wheel_controller.motion import REST
from wheel_controller.state import Hold
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.ros.stamps import BLOCK_NS

HOUR_S = 3600.0
SHOUT = Decision(rejection=Rejection.SHOUT)
URGENT = Decision(rejection=Rejection.URGENT)
UNSURE = Decision(rejection=Rejection.UNSURE, lone=True, duration_s=0.3)
MUMBLE = Decision(rejection=Rejection.NOT_COMMAND, lone=True, duration_s=0.3)


def moving(**settings):
    seat = Seat(**settings)
    seat.say("forward", then=2)
    assert seat.velocity.linear == 0.3
    return seat


def assert_halts_for_good(seat):
    assert seat.velocity.linear < 0.3
    seat.run(0.4)
    mark = len(seat.trace) - 1
    seat.run(3)
    assert set(seat.trace[mark:]) == {REST}


def test_silence_halts_after_200_ms_and_only_a_new_command_moves_from_zero():
    seat = moving()
    seat.silence(0.16)
    assert seat.velocity.linear == 0.3
    seat.wait(0.041)
    seat.step()
    assert seat.text == "held: nothing is being heard"
    assert_halts_for_good(seat)
    assert (seat.text, seat.guard.faults) == (
        "stopped: nothing is being heard (next: 0.3 m/s)",
        1,
    )
    seat.say("forward")
    assert 0 < seat.velocity.linear < 0.01


def test_a_heartbeat_does_not_hide_the_silence_before_it():
    seat = moving()
    seat.silence(0.16)
    seat.wait(0.02)
    seat.block()
    assert_halts_for_good(seat)


@pytest.mark.parametrize("age_s", [0.301, HOUR_S, -0.051, -HOUR_S, inf, -inf, nan])
def test_a_stale_or_future_stamp_halts_and_its_command_is_refused(age_s):
    seat = moving()
    seat.block(word("forward"), age_s=age_s)
    assert_halts_for_good(seat)


@pytest.mark.parametrize("age_s", [0.3, 0.0, -0.05])
def test_a_stamp_at_the_limit_is_taken(age_s):
    seat = Seat()
    seat.block(word("forward"), age_s=age_s)
    assert seat.velocity.linear > 0


@pytest.mark.parametrize("blocks", [0, -1, 2, 0.5], ids=["repeated", "reordered", "lost", "astray"])
def test_a_break_in_the_stamps_halts_and_its_command_is_refused(blocks):
    seat = moving()
    seat.stamp_ns += round((blocks - 1) * BLOCK_NS)
    seat.block(word("forward"))
    assert_halts_for_good(seat)


def test_a_backlog_is_never_obeyed_though_its_end_is_fresh():
    seat = Seat()
    seat.silence(3)
    for left in range(94, 0, -1):
        seat.stamp_ns += BLOCK_NS
        seat.deliver(Heartbeat(seat.stamp_ns, left * 0.032, (word("forward"),)))
    seat.run(2)
    assert set(seat.trace) == {REST}


@pytest.mark.parametrize("hold", [Hold.EMERGENCY_STOP, Hold.LOCK, Hold.LINK, Hold.BYPASSED])
def test_no_word_moves_during_a_hold_and_lifting_it_moves_nothing(hold):
    seat = moving()
    seat.guard.set_hold(hold, True, seat.now)
    seat.run(2)
    seat.say("forward", "left", "faster", then=1)
    assert seat.velocity == REST
    seat.guard.set_hold(hold, False, seat.now)
    assert_halts_for_good(seat)


@pytest.mark.parametrize(("margin_s", "moves"), [(-0.07, False), (0.0, True)])
def test_a_word_must_have_begun_well_after_the_last_trouble(margin_s, moves):
    seat = Seat()
    for active in (True, False):
        seat.guard.set_hold(Hold.LOCK, active, seat.now)
    seat.run(SETTLE_S + WORD_S + HANGOVER_S + margin_s)
    seat.block(spoken("forward"))
    assert (seat.velocity != REST) == moves


@pytest.mark.parametrize(
    "change",
    [
        {"duration_s": nan},
        {"duration_s": -1.0},
        {"onset_s": nan},
        {"onset_s": inf},
        {"rejection": Rejection.NOT_RIDER},
    ],
)
def test_a_command_that_makes_no_sense_moves_nothing(change):
    seat = Seat()
    seat.block(replace(word("forward"), **change))
    assert seat.velocity == REST


@pytest.mark.parametrize("commands", [("forward", "stop"), ("stop", "forward")])
def test_stop_beats_a_move_in_the_same_block(commands):
    seat = moving()
    seat.block(*map(word, commands))
    assert_halts_for_good(seat)


@pytest.mark.parametrize(
    ("settings", "decision", "stops"),
    [
        ({}, SHOUT, True),
        ({"startle": "shout", "startle_min_s": 1.0}, URGENT, True),
        ({}, UNSURE, True),
        ({}, MUMBLE, True),
        ({}, replace(MUMBLE, lone=False), False),
        ({}, replace(MUMBLE, rejection=Rejection.NOT_RIDER), False),
        ({"startle": "unsure"}, UNSURE, True),
        ({"startle": "unsure"}, MUMBLE, False),
        ({"startle": "shout"}, UNSURE, False),
        ({"startle": "shout", "startle_min_s": 1.0}, SHOUT, True),
        ({"startle_min_s": 0.3}, MUMBLE, True),
        ({"startle_min_s": 0.31}, MUMBLE, False),
    ],
)
def test_a_startled_rider_stops_the_chair(settings, decision, stops):
    seat = moving(**settings)
    seat.block(decision)
    seat.run(1)
    assert (seat.velocity == REST) == stops


def test_a_shouted_command_starts_nothing():
    seat = Seat()
    seat.block(SHOUT, word("forward"))
    assert seat.velocity == REST


@pytest.mark.parametrize("ending", ["opened", "silent"])
def test_the_enable_switch_must_keep_saying_yes(ending):
    seat = Seat(require_enable=True)
    seat.say("forward", then=1)
    assert seat.state.hold is Hold.NOT_ENABLED
    for count in range(40):
        seat.guard.enable(True, seat.now)
        seat.say(*["forward"] * (count == 20), then=0.064)
    assert seat.velocity.linear == 0.3
    if ending == "opened":
        seat.guard.enable(False, seat.now)
        seat.block()
    else:
        seat.run(0.16)
    assert_halts_for_good(seat)


@pytest.mark.parametrize("seconds", [0.19, 5.0, -1.0])
def test_after_a_pause_of_its_own_it_does_not_restart_the_wheels_to_brake_them(seconds):
    seat = moving()
    seat.wait(seconds)
    seat.step()
    assert seat.velocity == REST
    assert_halts_for_good(seat)
