"""Every setting does something, and none can switch a time-out off."""

from math import inf, nan, pi

import pytest

from wheel_controller.checks import check_commands
from wheel_controller.settings import DriveSettings
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.errors import UserError

DECLARED = DriveSettings.declared()
CHANGES = {
    "full_power_speed": 3.0,
    "swap_wheels": True,
    "reverse_left": True,
    "reverse_right": True,
    "dead_band": 0.1,
    "awake": False,
    "track_width": 0.6,
    "speed": 0.2,
    "max_speed": 0.4,
    "min_speed": 0.15,
    "speed_change": 0.15,
    "forward_s": 5.0,
    "backward_speed": 0.1,
    "backward_s": 1.0,
    "pivot_speed": 20.0,
    "pivot_angle": 30.0,
    "steer_angle": 10.0,
    "steer_radius": 3.0,
    "nudge_angle": 10.0,
    "veer": 1.0,
    "require_emergency_stop": True,
    "step_distance": 0.1,
    "step_angle": 5.0,
    "acceleration": 0.2,
    "jerk": 2.0,
    "braking": 1.0,
    "braking_jerk": 5.0,
    "startle": "shout",
    "startle_min_s": 0.5,
    "hearing_timeout_s": 0.1,
    "max_delay_s": 0.1,
    "require_enable": True,
}
# These do not show on this tour, and have tests of their own.
ELSEWHERE = {
    *("port", "protocol", "sabertooth_address", "sabertooth_baud"),
    *("cmd_vel", "publish_tf", "bench_test", "state_dir"),
    *(
        "wheels_fitted",
        "rehearsed",
        "sleep_after_s",
        "low_battery",
        "cmd_vel_in",
        "nav_vel",
        "places",
    ),
    *("scan", "ranges", "drop_ranges", "imu", "odometry", "mounts", "scan_view", "drop_depth"),
    *("chair_front", "chair_rear", "chair_width", "standoff", "push"),
    *("until_stop", "assist", "hold_heading"),
}


def tour(bench):
    bench.run(1.5)
    bench.say("forward", "faster", "faster", "left", then=6)
    bench.block(Decision(rejection=Rejection.UNSURE, lone=True, duration_s=0.3))
    bench.run(1)
    bench.say("backward", then=1.5)
    bench.block(age_s=0.2)
    bench.run(2)
    bench.say("left", then=1)
    bench.wait(0.1)
    bench.run(2)
    bench.say(*["slower"] * 3, "forward", then=3)
    bench.say("right", "nudge_right", then=3)
    return bench.chair.history


def test_each_setting_changes_what_the_wheels_do(make_bench):
    assert CHANGES.keys() | ELSEWHERE == DECLARED.keys()
    usual = tour(make_bench("roboteq"))
    assert tour(make_bench("roboteq")) == usual
    for name, value in CHANGES.items():
        assert tour(make_bench("roboteq", **{name: value})) != usual, name


@pytest.mark.parametrize("value", [0.0, -1.0, inf, nan, 1e9])
@pytest.mark.parametrize("name", ["hearing_timeout_s", "max_delay_s", "forward_s", "backward_s"])
def test_no_value_switches_a_timeout_off(name, value):
    with pytest.raises(UserError, match=name):
        DriveSettings(**{name: value})


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"max_speed": 0.9}, "needs a scanner"),
        ({"speed": 0.9}, "needs a scanner"),
        ({"max_speed": 0.9, "ranges": "sonar"}, "needs a scanner"),
        ({"scan": "front-scan"}, "no name for a ROS topic"),
        ({"scan": " "}, "must name a topic"),
        ({"scan": "a", "ranges": "b, a"}, "named twice"),
        ({"imu": "a, b"}, "one topic"),
        ({"mounts": "laser 0.5 0 0"}, "FRAME X Y Z YAW PITCH ROLL"),
        ({"places": "desk 1 2 nan", "nav_vel": "twist"}, "NAME X Y HEADING"),
        ({"places": "desk 1 2 3; desk 1 2 3", "nav_vel": "twist"}, "given twice"),
        ({"places": "desk 1 2 3"}, "need nav_vel"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, words):
    with pytest.raises(UserError, match=words):
        DriveSettings(**given)


def test_places_are_read_as_people_type_them():
    settings = DriveSettings(places="living room: 1, -2, 0\n 台所 3 4 180;\n", nav_vel="twist")
    assert settings.poses == {"living room": (1, -2, 0), "台所": (3, 4, pi)}


@pytest.mark.parametrize(
    ("commands", "remedy", "words"),
    [
        ({"forward", "stop"}, {"awake": True}, "sleep for ever"),
        ({"wake", "stop"}, {"cmd_vel_in": "twist"}, "no word that moves"),
        ({"wake", "place:desk"}, {"places": "desk 0 0 0", "nav_vel": "twist"}, "has no pose"),
    ],
)
def test_words_that_could_never_drive_are_refused(commands, remedy, words):
    with pytest.raises(UserError, match=words):
        check_commands(commands, DriveSettings())
    check_commands(commands, DriveSettings(**remedy))


def test_every_number_has_limits():
    numbers = [each for each in DECLARED.values() if type(each.default) in (int, float)]
    assert all(each.limits or each.choices for each in numbers)
