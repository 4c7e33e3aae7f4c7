"""It goes where it was pointed: a held heading, corridors and doorways."""

from math import degrees, radians

import pytest
from pytest import approx

from drive.world import outing, wall_at
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Assist, Halt
from wheelchair_sim.outing import Outing
from wheelchair_sim.world import tasks
from wheelchair_sim.world.chassis import Chair
from wheelchair_sim.world.shapes import Pose, box
from wheelchair_sim.world.things import Kind, Thing, room, walls

CORRIDOR = room(-2, -0.9, 40, 0.9)
VEERING = Chair(veer=0.05, slip=0.0)


@pytest.mark.parametrize("command", ["forward", "backward"])
@pytest.mark.parametrize(
    ("settings", "held"),
    [
        ({"imu": "imu"}, True),
        ({"odometry": "wheels"}, True),
        ({"veer": degrees(VEERING.veer)}, True),
        ({"imu": "imu", "hold_heading": False}, False),
        ({}, False),
    ],
)
def test_a_chair_that_veers_goes_straight_when_measured_or_trimmed(command, settings, held):
    ride = outing(wall_at(50), chair=VEERING, scan="", backward_speed=0.3, **settings)
    ride.say(command, then=9)
    assert (abs(degrees(ride.world.pose.heading)) < 1.5) == held


def test_a_turn_sets_the_heading_that_is_then_held():
    ride = outing(wall_at(50), chair=VEERING, scan="", imu="imu", speed=0.8)
    ride.say("forward", then=2)
    ride.say("right", "right", then=8)
    assert degrees(ride.world.pose.heading) == approx(-40, abs=2)
    assert ride.drive.state.assist is Assist.HEADING


def test_a_gyroscopes_bias_is_learnt_at_rest():
    ride = outing(wall_at(50), chair=Chair(gyro_bias=0.02, slip=0.0), scan="", imu="imu")
    ride.run(20)
    ride.say("forward", then=9)
    assert abs(degrees(ride.world.pose.heading)) < 1


def test_a_sensor_with_the_wrong_sign_halts_the_chair_before_it_spins():
    ride = outing(wall_at(50), chair=VEERING, scan="", imu="imu", forward_s=30.0)
    take = ride.drive.senses.yaw_rate
    ride.drive.senses.yaw_rate = lambda topic, rate, *times: take(topic, -rate, *times)
    ride.say("forward", then=15)
    assert ride.drive.state.halt is Halt.OFF_COURSE and abs(degrees(ride.world.pose.heading)) < 55


@pytest.mark.parametrize(("y", "angle"), [(0, 8), (0, -14), (0.3, 4), (-0.4, 0)])
def test_it_keeps_to_a_corridor_at_full_speed(y, angle):
    start = 0, y, radians(angle)
    ride = outing(CORRIDOR, start=start, chair=VEERING, speed=0.8, max_speed=1.4, speed_change=0.3)
    ride.say("forward", "faster", "faster", then=9)
    assert (ride.drive.state.assist, ride.drive.velocity.linear) == (Assist.CORRIDOR, 1.4)
    assert abs(ride.world.pose.y) < 0.25 and abs(degrees(ride.world.pose.heading)) < 2


def test_where_the_corridor_ends_its_heading_is_kept():
    sides = [walls((-2, side), (3, side)) for side in (0.9, -0.9)]
    ride = outing(*sides, start=(0, 0, radians(10)), chair=Chair(slip=0.0), speed=0.8)
    ride.say("forward", then=8)
    assert ride.drive.state.assist is Assist.HEADING and ride.world.pose.x > 5
    assert abs(degrees(ride.world.pose.heading)) < 3


def test_the_help_can_be_switched_off_and_the_wall_still_stops_it():
    ride = outing(CORRIDOR, start=(0, 0, radians(8)), assist=False, speed=0.8)
    ride.say("forward", then=10)
    assert ride.drive.state.halt is Halt.OBSTACLE and not ride.world.contacts
    assert degrees(ride.world.pose.heading) == approx(8, abs=3)


def test_the_riders_turn_is_not_undone_and_a_nudge_changes_lane():
    for command, angle, least_y in (("left", 20, 0.5), ("nudge_left", 0, 0.15)):
        ride = outing(room(-2, -1.6, 40, 1.6), chair=Chair(slip=0.0), speed=0.5)
        ride.say("forward", then=2)
        ride.say(command, then=10)
        assert degrees(ride.world.pose.heading) == approx(angle, abs=3)
        assert ride.world.pose.y > least_y


@pytest.mark.parametrize("angle", [-10, 0, 10])
@pytest.mark.parametrize("y", [0.0, 0.25])
@pytest.mark.parametrize("speed", [0.3, 0.8])
def test_it_passes_a_doorway_that_it_roughly_faces_on_one_word(speed, y, angle):
    world = tasks.door(0).world()
    world.pose = Pose(-2.2, y, radians(angle))
    ride = Outing(world, DriveSettings(awake=True, scan="scan", speed=speed))
    ride.say("forward", then=0.3)
    assert ride.drive.state.assist is Assist.DOORWAY
    while ride.drive.state.driver and world.pose.x < 0.6:
        ride.run(0.2)
    assert world.pose.x >= 0.6 and not world.contacts


@pytest.mark.parametrize("y", [0.0, 0.45, 0.9])
def test_it_does_not_dodge_what_the_rider_is_pointing_at(y):
    table = Thing(Kind.FURNITURE, box(3, 0, 0.8, 1.4))
    ride = outing(room(-2, -2.3, 6, 2.3), table, start=(0, y, 0), speed=0.6)
    ride.say("forward", then=7)
    assert ride.drive.state.halt is Halt.OBSTACLE and ride.world.pose.y == approx(y, abs=0.1)
