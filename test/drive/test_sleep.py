"""The wake word, and settings that change while the drive runs."""

import pytest

from drive.bench import Seat, spoken, word
from wheel_controller.motion import REST
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Halt, Hold, Outcome, Reason
from wheel_controller.wording import pace
from wheelchair_core.errors import UserError


def ignores_forward(seat):
    seat.run(1)
    seat.say("forward", then=0.5)
    return seat.velocity == REST


def test_it_starts_asleep_and_no_word_then_does_anything():
    assert not DriveSettings().awake
    seat = Seat(awake=False)
    assert seat.text == "stopped (asleep)"
    for command in ("forward", "backward", "left", "right", "faster", "slower", "stop", "left"):
        seat.say(command, then=1)
    assert set(seat.trace) == {REST}
    assert seat.text == "stopped: told to (asleep)"
    assert seat.verdict == (Outcome.REFUSED, Reason.ASLEEP)
    assert pace(seat.state) == "0.3 m/s"


def test_the_wake_word_alone_moves_nothing_and_does_not_end_a_move():
    seat = Seat(awake=False)
    seat.say("wake", then=1)
    assert (set(seat.trace), seat.text) == ({REST}, "stopped (next: 0.3 m/s)")
    seat.say("forward", "wake", then=2)
    assert seat.velocity.linear == 0.3


@pytest.mark.parametrize(
    ("words", "moves"),
    [("wake forward", True), ("forward wake", False), ("wake forward stop", False)],
)
def test_in_one_breath(words, moves):
    seat = Seat(awake=False)
    seat.block(*map(word, words.split()))
    assert (seat.velocity != REST) == moves


@pytest.mark.parametrize("settings", [{}, {"sleep_after_s": 8.0}])
@pytest.mark.parametrize(("margin_s", "asleep"), [(-0.1, False), (0.1, True)])
def test_it_sleeps_after_its_time_at_rest_however_long_it_drove(settings, margin_s, asleep):
    seat = Seat(awake=False, **settings)
    seat.say("wake", "forward")
    while seat.velocity != REST:
        seat.block()
    seat.run(settings.get("sleep_after_s", 5.0) + margin_s - 1)
    assert ignores_forward(seat) == asleep


@pytest.mark.parametrize("awake", [False, True])
def test_the_sleep_word_stops_and_sleeps_unless_it_is_kept_awake(awake):
    seat = Seat(awake=awake)
    seat.say("wake", "forward", then=2)
    seat.block(word("sleep"), word("forward"))
    assert seat.velocity.linear < 0.3
    assert ignores_forward(seat) != awake


def test_a_wake_word_that_is_late_or_said_during_a_hold_does_not_wake():
    seat = Seat(awake=False)
    seat.block(word("wake"), age_s=1.0)
    assert ignores_forward(seat)
    seat.guard.set_hold(Hold.LOCK, True, seat.now)
    seat.say("wake")
    seat.guard.set_hold(Hold.LOCK, False, seat.now)
    assert ignores_forward(seat)


def test_the_stop_button_stops_voids_the_word_on_its_way_and_sleeps():
    seat = Seat(awake=False)
    seat.say("wake", "forward", then=2)
    seat.guard.stop(Halt.BUTTON, seat.now)
    seat.run(0.5)
    assert (seat.velocity, seat.text) == (REST, "stopped: the stop button (asleep)")
    seat.block(spoken("wake"), spoken("forward"))
    assert ignores_forward(seat)


def test_a_changed_setting_ends_the_move_and_holds_for_the_next():
    seat = Seat()
    seat.say("forward", then=2)
    seat.drive.configure(DriveSettings(awake=True, speed=0.5, acceleration=1.0, jerk=5.0))
    seat.run(1)
    assert seat.text == "stopped: a setting was changed (next: 0.5 m/s)"
    assert max(seat.trace).linear == 0.3
    seat.say("forward", then=0.9)
    assert seat.velocity.linear == 0.5


@pytest.mark.parametrize(("slowings", "words"), [(1, "0.2 m/s"), (3, "step mode")])
def test_a_changed_setting_never_undoes_the_riders_slower(slowings, words):
    seat = Seat()
    seat.say(*["slower"] * slowings)
    seat.drive.configure(DriveSettings(speed=0.5))
    assert pace(seat.state) == words


@pytest.mark.parametrize(
    "change", [{"bench_test": True}, {"wheels_fitted": True}, {"full_power_speed": 1.0}]
)
def test_what_keeps_a_real_chair_safe_cannot_be_changed_while_running(change):
    with pytest.raises(UserError, match="when the node starts"):
        DriveSettings().changed(change)
