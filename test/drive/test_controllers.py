"""One suite for every make of controller, over a real terminal, and then each make's quirks."""

import os
import termios
from contextlib import suppress
from dataclasses import replace

import pytest
import serial
from pytest import approx

from wheel_controller import link
from wheel_controller.guard import Hold
from wheel_controller.motion import REST, STILL

ANSWERING = ["whill", "roboteq"]


def assert_stays_still(bench):
    assert bench.chair.wheels == STILL
    changes = len(bench.chair.history)
    bench.run(3)
    assert len(bench.chair.history) == changes


def assert_needs_a_new_command(bench):
    assert_stays_still(bench)
    changes = len(bench.chair.history)
    bench.get_moving()
    assert max(bench.chair.history[changes][1]) < 0.02


@pytest.mark.parametrize(
    ("command", "left", "right"),
    [
        ("forward", 0.3, 0.3),
        ("backward", -0.2, -0.2),
        ("left", -0.13, 0.13),
        ("right", 0.13, -0.13),
    ],
)
def test_each_word_turns_the_wheels_and_stop_stops_them(bench, command, left, right):
    bench.run(2)
    bench.say(command, then=1.3)
    assert bench.chair.wheels == approx((left, right), abs=0.01)
    bench.say("stop", then=0.4)
    assert_stays_still(bench)
    assert bench.chair.timeouts == 0


@pytest.mark.parametrize(
    ("protocol", "baud", "two_stop_bits"),
    [
        ("whill", termios.B38400, True),
        ("roboteq", termios.B115200, False),
        ("sabertooth", termios.B9600, False),
    ],
)
def test_baud_and_stop_bits(make_bench, protocol, baud, two_stop_bits):
    bench = make_bench(protocol)
    bench.run(0.1)
    terminal = os.open(bench.chair.port, os.O_RDONLY | os.O_NOCTTY)
    _, _, control, _, *speeds, _ = termios.tcgetattr(terminal)
    os.close(terminal)
    assert (speeds, bool(control & termios.CSTOPB)) == ([baud, baud], two_stop_bits)


@pytest.mark.parametrize("rebooted", [False, True])
def test_the_controllers_own_timeout_halts_when_the_drive_is_suspended(bench, rebooted):
    if rebooted:
        bench.run(2)
        bench.chair.reboot()
        bench.chair.powered = True  # a WHILL is switched on again by hand
    bench.get_moving()
    bench.wait(0.21)
    assert bench.chair.timeouts == 1
    assert_needs_a_new_command(bench)


def test_a_frame_made_before_a_suspension_is_not_sent_after_it(bench):
    bench.get_moving()
    made_at, wheels = bench.now, bench.chair.wheels
    bench.wait(1)
    bench.drive.link.drive(wheels, made_at)
    bench.wait(0.01)
    assert_stays_still(bench)


def test_a_restarted_drive_needs_a_new_command(bench):
    bench.get_moving()
    bench.wait(0.5)
    bench.restart()
    assert_needs_a_new_command(bench)


def test_a_replugged_port_is_found_under_its_new_name_and_the_chair_stays_stopped(bench):
    bench.get_moving()
    old_name = bench.chair.port.resolve()
    with open(old_name, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NOCTTY)):
        bench.chair.unplug()
        bench.run(0.25)
        assert bench.drive.guard.hold is Hold.LINK
        bench.chair.plug()
    assert bench.chair.port.resolve() != old_name
    assert_needs_a_new_command(bench)


def test_a_numbered_port_is_followed_by_its_id(tmp_path):
    (by_id := tmp_path / "by-id").mkdir()
    (by_id / "usb-adapter").symlink_to(tmp_path / "ttyUSB0")
    assert link.stable_name(str(tmp_path / "ttyUSB0"), by_id) == str(by_id / "usb-adapter")
    assert link.stable_name("/dev/ttyS0", by_id) == "/dev/ttyS0"


def test_a_blocked_port_is_a_fault_and_old_speeds_never_play_out(bench):
    bench.get_moving()
    bench.chair.block(True)
    bench.run(0.25)
    assert "takes no more data" in bench.fault
    bench.chair.block(False)
    assert_needs_a_new_command(bench)


def test_a_port_that_nobody_reads_fills_up_and_is_a_fault(bench):
    bench.get_moving()
    filler = os.open(bench.chair.port, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
    for _ in range(20):
        with suppress(BlockingIOError):
            while os.write(filler, bytes(1)):
                pass
        bench.now += 0.03
        bench.drive.step()
        if "takes no more data" in bench.fault:
            break
    else:
        pytest.fail("the full port went unnoticed")
    os.close(filler)
    bench.run(0.3)
    assert_needs_a_new_command(bench)


def test_a_port_in_use_is_left_alone(bench):
    with serial.Serial(str(bench.chair.port), exclusive=True):
        bench.run(0.1)
        assert bench.fault.endswith("in use")


def test_closing_brakes_gently_and_ends_stopped(bench):
    bench.get_moving()
    changes = len(bench.chair.history)
    bench.drive.close(bench.wait)
    bench.wait(0.01)
    assert len(bench.chair.history) > changes + 3
    assert (bench.chair.wheels, bench.chair.timeouts) == (STILL, 0)


@pytest.mark.parametrize("hold", [Hold.EMERGENCY_STOP, Hold.LOCK])
def test_a_latch_outlasts_a_restart(bench, hold):
    bench.get_moving()
    assert bench.drive.latch(hold, True) == ""
    bench.run(0.4)
    bench.restart()
    bench.run(2)
    bench.say("forward", then=0.5)
    assert_stays_still(bench)
    bench.drive.latch(hold, False)
    bench.restart()
    assert_needs_a_new_command(bench)


def test_a_latch_that_cannot_be_stored_still_holds(make_bench, tmp_path):
    bench = make_bench("sabertooth", state_dir=str(tmp_path / "state"))
    bench.get_moving()
    (tmp_path / "state").rmdir()
    assert "cannot be written" in bench.drive.latch(Hold.EMERGENCY_STOP, True)
    assert bench.drive.guard.hold is Hold.EMERGENCY_STOP


@pytest.mark.parametrize("bench_test", [False, True])
@pytest.mark.parametrize("output", ["terminal", "real port", "cmd_vel"])
def test_a_recording_drives_nothing_real_unless_told_to(
    make_bench, monkeypatch, output, bench_test
):
    monkeypatch.setattr(link, "is_emulated", lambda _port: output != "real port")
    cmd_vel = "twist" if output == "cmd_vel" else "none"
    bench = make_bench("sabertooth", bench_test=bench_test, cmd_vel=cmd_vel, wheels_fitted=True)
    bench.test_only = True
    bench.run(2)
    bench.say("forward", then=1)
    allowed = bench_test or output == "terminal"
    assert (bench.chair.wheels != STILL) == (bench.velocities[-1] != REST) == allowed


@pytest.mark.parametrize("fitted", [False, True])
@pytest.mark.parametrize("protocol", ["whill", "roboteq", "sabertooth"])
def test_a_real_controller_that_takes_power_is_held_until_its_wheels_are_fitted(
    make_bench, monkeypatch, protocol, fitted
):
    monkeypatch.setattr(link, "is_emulated", lambda _port: False)
    bench = make_bench(protocol, wheels_fitted=fitted, bench_test=True)
    bench.run(2)
    bench.say("forward", then=1)
    assert (bench.chair.wheels != STILL) == (fitted or protocol == "whill")


def test_odometry_is_measured_only_on_a_whill(bench):
    bench.get_moving()
    start = bench.drive.odometry.x
    bench.run(3.2)
    assert bench.drive.odometry.x - start == approx(0.96, abs=0.01)
    assert bench.drive.odometry.measured == (bench.settings.protocol == "whill")


@pytest.mark.parametrize("protocol", ANSWERING)
def test_a_controller_that_stops_answering_gets_zero(make_bench, protocol):
    bench = make_bench(protocol)
    bench.get_moving()
    bench.chair.answering = False
    bench.run(0.29)
    assert "does not answer" in bench.fault
    assert (bench.chair.wheels, bench.chair.timeouts) == (STILL, 0)
    assert bench.drive.odometry.velocity == REST
    bench.chair.answering = True
    assert_needs_a_new_command(bench)


@pytest.mark.parametrize("protocol", ANSWERING)
def test_a_controller_that_never_answered_is_never_ready(make_bench, protocol):
    bench = make_bench(protocol)
    bench.chair.answering = False
    for _ in range(60):
        bench.say("forward")
        assert bench.drive.guard.hold is Hold.LINK
    assert len(bench.chair.history) == 1


@pytest.mark.parametrize(
    ("protocol", "name", "value", "words"),
    [
        ("whill", "error", 33, "error 33"),
        ("whill", "joystick", -40, "joystick is in use"),
        ("roboteq", "fault_flags", 0b101, "overheating, undervoltage"),
        ("roboteq", "mixing", 1, "MXMD"),
    ],
)
def test_what_a_controller_reports_halts_and_is_named(make_bench, protocol, name, value, words):
    bench = make_bench(protocol)
    bench.get_moving()
    setattr(bench.chair, name, value)
    bench.run(0.13)
    assert words in bench.fault
    setattr(bench.chair, name, 0)
    assert_needs_a_new_command(bench)


def test_a_roboteq_that_reboots_is_halted_and_armed_again(make_bench):
    bench = make_bench("roboteq")
    bench.get_moving()
    bench.chair.reboot()
    bench.run(0.1)
    assert_needs_a_new_command(bench)


def test_a_sabertooth_is_armed_again_by_the_first_frame_after_a_brown_out(make_bench):
    bench = make_bench("sabertooth")
    bench.get_moving()
    bench.chair.reboot()
    bench.block()
    bench.wait(0.21)
    assert (bench.chair.wheels, bench.chair.timeouts) == (STILL, 1)


def test_a_whill_connects_though_it_ignores_the_first_power_on_and_crowded_frames(make_bench):
    bench = make_bench("whill")
    for _ in range(300):
        bench.drive.step()
        bench.wait(0.001)
    assert (bench.fault, bench.chair.dropped_frames) == ("", 0)


def test_a_whills_joystick_is_the_riders_whenever_we_are_idle_or_gone(make_bench):
    bench = make_bench("whill")
    bench.get_moving()
    assert bench.chair.joystick_locked
    bench.say("stop", then=0.5)
    assert not bench.chair.joystick_locked
    bench.get_moving()
    bench.restart()
    bench.run(0.3)
    assert not bench.chair.joystick_locked
    bench.get_moving()
    bench.drive.close(bench.wait)
    bench.wait(0.01)
    assert not bench.chair.joystick_locked


def test_a_whill_that_somebody_switched_off_stays_off(make_bench):
    bench = make_bench("whill")
    bench.get_moving()
    bench.chair.reboot()
    bench.run(3)
    assert (bench.fault, bench.chair.powered) == ("the WHILL is switched off", False)


@pytest.mark.parametrize(
    ("change", "on_the_chair"),
    [
        ({"sabertooth_baud": 38400}, {"baud": 38400}),
        ({"sabertooth_address": 130}, {"address": 130}),
    ],
)
def test_a_sabertooth_hears_only_its_own_baud_and_address(make_bench, change, on_the_chair):
    bench = make_bench("sabertooth")
    bench.settings = replace(bench.settings, **change)
    bench.start()
    bench.run(2)
    bench.say("forward", then=1)
    assert bench.chair.wheels == STILL
    vars(bench.chair).update(on_the_chair)
    bench.get_moving()
