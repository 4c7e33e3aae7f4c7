"""One suite for every make of controller, over a real terminal, and then each make's quirks."""

import os
import termios
from contextlib import suppress
from dataclasses import replace
from itertools import cycle

import pytest
import serial
from pytest import approx

from wheel_controller import link
from wheel_controller.motion import REST, STILL
from wheel_controller.state import Driver, Hold, LinkState
from wheelchair_sim.testing.processes import wait_for

ANSWERING = ["whill", "roboteq"]
RAMP_S = 0.11  # that a Roboteq's own ramp takes from 0.3 m/s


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
        assert bench.state.hold is Hold.LINK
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
    bench.drive.latch(hold, True)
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
    (tmp_path / "state").rename(tmp_path / "away")
    bench.drive.latch(Hold.EMERGENCY_STOP, True)
    wait_for(lambda: "cannot be written" in bench.drive.store.problem, 5, "the problem")
    assert bench.state.hold is Hold.EMERGENCY_STOP
    (tmp_path / "away").rename(tmp_path / "state")
    wait_for((tmp_path / "state" / "emergency_stop").exists, 5, "another try")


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
    assert "does not answer" in bench.fault and bench.velocities[-1] == REST
    bench.wait(RAMP_S)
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
        assert bench.state.hold is Hold.LINK
    assert len(bench.chair.history) == 1


@pytest.mark.parametrize(
    ("protocol", "name", "value", "words"),
    [
        ("whill", "error", 33, "error 33"),
        ("roboteq", "fault_flags", 0b101, "overheating, undervoltage"),
        ("roboteq", "mixing", 1, "MXMD"),
    ],
)
def test_what_a_controller_reports_halts_and_is_named(make_bench, protocol, name, value, words):
    bench = make_bench(protocol)
    bench.get_moving()
    setattr(bench.chair, name, value)
    bench.run(0.13)
    assert words in bench.fault and bench.velocities[-1] == REST
    setattr(bench.chair, name, 0)
    bench.wait(RAMP_S)
    assert_needs_a_new_command(bench)


def test_a_roboteq_that_reboots_is_halted_and_armed_again(make_bench):
    bench = make_bench("roboteq")
    bench.get_moving()
    bench.chair.reboot()
    bench.run(0.1)
    assert bench.velocities[-1] == REST
    bench.wait(RAMP_S)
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


def test_settings_that_another_program_changed_are_restored_and_the_chair_stays_stopped(bench):
    bench.get_moving()
    serial.Serial(str(bench.chair.port), 4800).close()
    bench.run(0.22)
    assert "another program changed its settings" in bench.fault
    assert_needs_a_new_command(bench)


@pytest.mark.parametrize("stuck", [False, True])
def test_an_unfinished_usb_write_is_no_fault_unless_it_stays_unfinished(bench, monkeypatch, stuck):
    bench.get_moving()
    counts = cycle([1280, 1280, 1280 * stuck])
    monkeypatch.setattr(serial.Serial, "out_waiting", property(lambda _port: next(counts)))
    bench.chair.answering = not stuck
    bench.run(0.4)
    assert (bench.state.link is LinkState.LOST, bench.chair.wheels == STILL) == (stuck, stuck)


@pytest.mark.parametrize(
    ("protocol", "slow"), [("roboteq", {"max_rpm": 3000}), ("sabertooth", {"ramp": 11})]
)
def test_a_controllers_own_ramp_does_not_lengthen_a_stop(make_bench, protocol, slow):
    bench = make_bench(protocol, speed=0.8)
    vars(bench.chair).update(slow)
    bench.run(2)
    bench.say("forward", then=3)
    bench.say("stop")
    while bench.velocities[-1] != REST:
        assert bench.chair.wheels.left < bench.velocities[-2].linear + 0.02
        bench.block()
    bench.block()
    assert bench.chair.wheels == STILL


def test_a_roboteq_whose_ramp_cannot_be_made_steep_enough_is_refused(make_bench):
    bench = make_bench("roboteq")
    bench.chair.max_rpm = 65000
    bench.run(1)
    assert "MDEC" in bench.fault


def test_a_sabertooths_eeprom_is_not_worn(make_bench):
    bench = make_bench("sabertooth")
    for _ in range(3):
        bench.get_moving()
        bench.say("stop")
    assert bench.chair.eeprom_writes == 2


def test_a_whill_that_is_already_on_connects_though_it_answers_no_power_on(make_bench):
    bench = make_bench("whill")
    bench.chair.powered = True
    bench.get_moving()


def test_a_whills_joystick_ends_the_move_and_is_named_as_the_driver(make_bench):
    bench = make_bench("whill")
    bench.get_moving()
    bench.chair.joystick = -40
    bench.run(0.3)
    state = bench.state
    assert (state.driver, state.hold, state.link) == (Driver.JOYSTICK, Hold.JOYSTICK, "ready")
    assert not bench.chair.joystick_locked
    bench.chair.joystick = 0
    assert_needs_a_new_command(bench)


def test_a_whills_battery_is_warned_of_and_is_unknown_once_it_falls_silent(make_bench):
    bench = make_bench("whill")
    seen = []
    for bench.chair.battery_percent, bench.chair.answering in ((31, True), (30, True), (19, False)):
        bench.run(1)
        seen.append((bench.state.battery_percent, bench.state.battery_low))
    assert seen == [(31, False), (30, True), (None, False)]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_whill_goes_straight_whichever_way_its_left_speed_counts(make_bench, sign):
    bench = make_bench("whill")
    bench.chair.left_sign = sign
    bench.get_moving()
    bench.run(3)
    assert bench.chair.wheels == approx((0.3, 0.3), abs=0.003)
    assert (bench.drive.odometry.heading, bench.drive.odometry.x) == approx((0, 1.2), abs=0.03)
