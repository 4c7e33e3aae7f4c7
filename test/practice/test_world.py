"""The flat world, against answers worked out by hand."""

from math import atan2, dist, inf, pi, radians, remainder, tau
from random import Random

import numpy as np
import pytest

from wheel_controller.motion import REST, Velocity
from wheelchair_sim.world import tasks
from wheelchair_sim.world.chassis import Chair
from wheelchair_sim.world.random_worlds import random_world
from wheelchair_sim.world.scanner import FEET, Scanner
from wheelchair_sim.world.shapes import Pose, line
from wheelchair_sim.world.things import Kind, Person, Plan, Thing, room
from wheelchair_sim.world.world import World

HALL = room(-3, -2, 5, 4)
TRUE_CHAIR = Chair(slip=0.0)
TRUE_SCANNER = {"noise": 0.0, "dropout": 0.0}


def drive(world, linear, angular, seconds):
    world.advance(Velocity(linear, angular), world.now + seconds)


def hall(*things, chair=TRUE_CHAIR, heading=0.0, people=(), **scanner):
    plan = Plan((HALL, *things), people=people)
    return World(plan, Pose(heading=heading), chair, Scanner(**TRUE_SCANNER | scanner))


def test_the_motors_lag_by_their_time_constant_and_come_to_rest():
    world = hall()
    drive(world, 1.0, 0, 0.15)
    assert world.velocity.linear == pytest.approx(1 - 1 / np.e)
    drive(world, 1.0, 0, 1.85)
    drive(world, 0, 0, 2)
    assert world.still
    assert world.pose == pytest.approx((2, 0, 0), abs=0.002)


def test_the_encoders_see_veer_and_only_the_gyroscope_sees_slip():
    veering, slipping = hall(chair=Chair(veer=0.02, slip=0)), hall(chair=Chair(slip=0.05))
    for world in (veering, slipping):
        drive(world, 0.5, 0, 6)
    assert veering.pose.heading == pytest.approx(0.02 * veering.pose.x, rel=0.01)
    assert veering.odometry == pytest.approx(veering.pose)
    assert slipping.odometry.heading == 0 != slipping.pose.heading
    assert slipping.yaw_rate == slipping.velocity.angular != 0


@pytest.mark.parametrize(("speed", "ends_at"), [(1.4, 5 - 0.7), (-0.3, -3 + 0.4)])
def test_a_wall_stops_the_outline_and_leaning_on_it_counts_once(speed, ends_at):
    world = hall()
    drive(world, speed, 0, 20)
    assert world.pose.x == pytest.approx(ends_at, abs=0.01)
    [contact] = world.contacts
    assert (contact.kind, contact.speed) == (Kind.WALL, pytest.approx(abs(speed)))
    drive(world, -speed, 0, 1)
    drive(world, speed, 0, 3)
    assert len(world.contacts) == 2


def test_a_glancing_chair_scrapes_along_the_wall():
    world = World(Plan((room(-2, -0.5, 20, 0.5),)), Pose(heading=radians(8)), TRUE_CHAIR)
    drive(world, 0.5, 0, 10)
    assert world.pose.x > 4.5
    assert len(world.contacts) == 1


def test_the_footrest_swings_into_a_wall_in_a_pivot():
    world = hall(Thing(Kind.WALL, line((-2, 0.6), (2, 0.6))))
    drive(world, 0, 0.5, 5)
    corner = atan2(0.325, 0.7)
    assert world.pose.heading == pytest.approx(np.arcsin(0.6 / 0.7718) - corner, abs=0.02)


@pytest.mark.parametrize("seed", range(12))
def test_wild_driving_passes_through_nothing(seed):
    world, random = random_world(seed), Random(seed)
    assert world.clearance() >= 0.3
    for _ in range(6):
        command = random.uniform(-1, 1.4), random.uniform(-1, 1)
        for _ in range(25):
            drive(world, *command, 0.1)
            assert world.clearance() > 0


def test_a_seed_gives_the_same_run():
    first, second = random_world(3), random_world(3)
    for world in (first, second):
        drive(world, 0.5, 0.2, 5)
    assert first.pose == second.pose != random_world(4).pose
    np.testing.assert_array_equal(first.scan().ranges, second.scan().ranges)


def test_a_scan_runs_anticlockwise_from_behind_and_follows_the_mount():
    scan = hall().scan()
    assert (scan.angle_min, scan.angle_increment) == pytest.approx((-pi, radians(1)))
    assert scan.ranges[[0, 90, 180, 270]] == pytest.approx([3, 2, 5, 4])
    mounted = hall(heading=pi / 2, mount=Pose(0.5, 0, pi / 2), rays=3, field_of_view=pi)
    assert mounted.scan().ranges == pytest.approx([3.5, 3, 2.5])


def test_a_scan_marks_far_near_and_failed_readings_and_misses_glass():
    glass = Thing(Kind.GLASS, line((1, -1), (1, 1)))
    world = hall(glass, range_min=2.5, range_max=4.5)
    assert list(world.scan().ranges[[90, 180]]) == [-inf, inf]
    drive(world, 0.3, 0, 3)
    assert [contact.kind for contact in world.contacts] == [Kind.GLASS]
    errors = hall(noise=0.01, dropout=0.1).scan().ranges - hall().scan().ranges
    assert np.isnan(errors).mean() == pytest.approx(0.1, abs=0.05)
    assert np.nanstd(errors) == pytest.approx(0.01, rel=0.2)
    assert hall(chair_parts=FEET).scan().ranges.min() == pytest.approx(0.56, abs=0.01)


def test_scans_come_ten_times_a_second_whatever_the_step():
    world, count = hall(), 0
    while world.now < 9.95:
        count += world.scan() is not None
        drive(world, 0, 0, 0.032)
    assert count == 100


def test_a_person_crosses_the_scan_and_does_not_walk_into_the_chair():
    world = hall(people=(Person((2, -1), (2, 1)), Person((0, 3), (0, -1))))
    drive(world, 0, 0, 1)
    assert world.scan().ranges[180] == pytest.approx(1.8, abs=0.02)
    places = []
    for _ in range(100):
        drive(world, 0, 0, 0.1)
        places.append(world.walkers[1].place[1])
    assert min(places) == pytest.approx(0.325 + 0.2 + 0.3, abs=0.05)
    assert max(places[50:]) > 2.9


def test_a_shut_door_is_seen_and_gives_way_to_a_push():
    task = tasks.door(shut=True)
    world = World(task.plan, Pose(-2, 0, 0), TRUE_CHAIR, Scanner(**TRUE_SCANNER))
    assert world.scan().ranges[180] == pytest.approx(2.12)
    drive(world, 0.2, 0, 16)
    drive(world, 0, 0, 2)
    assert task.done(world)
    assert {contact.kind for contact in world.contacts} == {Kind.DOOR}


def follow(task, waypoints):
    """A driver with a joystick: face each way-point and go there, then face the goal's way."""
    world = task.world()

    def error(heading):
        return remainder(heading - world.pose.heading, tau)

    for x, y in waypoints:
        while dist((x, y), world.pose[:2]) > 0.06 and world.now < 300:
            off = error(atan2(y - world.pose.y, x - world.pose.x))
            speed = min(0.8, dist((x, y), world.pose[:2])) * (abs(off) < 0.1)
            drive(world, speed, np.clip(2 * off, -0.6, 0.6), 0.1)
    while abs(off := error(task.goal.heading)) > task.goal.tolerance / 3 and world.now < 300:
        drive(world, 0, np.clip(2 * off, -0.6, 0.6), 0.1)
    assert not task.done(world), "the wheels are still turning"
    world.advance(REST, world.now + 2)
    return world


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", tasks.TASKS)
def test_each_tasks_waypoints_lead_to_its_goal_without_a_bump(name, seed):
    task = tasks.TASKS[name](seed)
    assert not task.done(task.world())
    world = follow(task, task.waypoints)
    assert task.done(world)
    assert not world.contacts


def test_going_round_the_slalom_does_not_count():
    task = tasks.slalom()
    world = follow(task, [(2, 1.2), (11.5, 1.2)])
    assert task.goal.holds(world.pose)
    assert (task.gates_passed(world), task.done(world)) == (1, False)
