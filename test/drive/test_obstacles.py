"""The chair stops short of what it sees, and the rider can still get where they are going."""

from math import degrees, pi, radians

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from drive.world import before_a_wall, outing, wall_at
from wheel_controller.governor import Governor
from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import Surroundings
from wheel_controller.plan import Plan
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Driver, Halt, Limit, Outcome, Reason, Way
from wheel_controller.sweep import MARGIN, Course
from wheel_controller.wishes import wish_of
from wheelchair_core.blocks import Decision
from wheelchair_sim.outing import Outing
from wheelchair_sim.world import tasks
from wheelchair_sim.world.random_worlds import random_world
from wheelchair_sim.world.scanner import FEET, Scanner
from wheelchair_sim.world.shapes import Outline, Pose, disc, line
from wheelchair_sim.world.things import Kind, Person, Thing, room
from wheelchair_sim.world.things import Plan as Layout
from wheelchair_sim.world.world import World

OUTLINE = DriveSettings().outline


def verdict(ride):
    latest = ride.drive.state.verdicts[-1]
    return latest.outcome, latest.reason


@pytest.mark.parametrize("braking", [1.0, 3.0])
@pytest.mark.parametrize("speed", [0.1, 0.8, 1.4])
def test_it_stops_at_its_standoff_from_any_speed(speed, braking):
    ride = before_a_wall(5 * speed, speed=speed, braking=braking)
    ride.say("forward")
    speeds, limits = [], set()
    while ride.drive.state.driver:
        ride.run(0.1)
        speeds.append(ride.drive.velocity.linear)
        limits.add(ride.drive.state.limit)
    ride.run(1)
    state = ride.drive.state
    assert max(speeds) == approx(speed) and Limit.OBSTACLE in limits
    assert ride.world.clearance() == approx(0.2 + MARGIN, abs=0.06)
    assert (state.halt, state.halts) == (Halt.OBSTACLE, 1)
    assert state.limit_point[0] == approx(0.7 + ride.world.clearance(), abs=0.05)


@pytest.mark.parametrize(
    ("words", "pole"),
    [
        ("backward", (-0.8, 0.2)),
        ("left", (0.45, 0.6)),
        ("turn_around", None),
        ("left", (-0.15, -0.47)),
        ("forward left left left left", (1.75, 1.4)),
        ("backward left left", (-0.8, -0.2)),
    ],
)
def test_it_stops_short_in_reverse_in_pivots_and_on_arcs(words, pole):
    poles = [disc(*pole, 0.02)] if pole else [disc(0, side, 0.02) for side in (0.6, -0.6)]
    ride = outing(Thing(Kind.FURNITURE, np.concatenate(poles)))
    ride.say(*words.split(), then=10)
    assert ride.drive.state.halt in (Halt.OBSTACLE, Halt.ARRIVED)
    assert not ride.world.contacts and ride.world.clearance() < 0.3


def test_turn_around_goes_the_way_that_is_free():
    ride = outing(Thing(Kind.FURNITURE, disc(0.35, 0.6, 0.02)))
    ride.say("turn_around", then=9)
    assert degrees(ride.world.pose.heading) == approx(-180, abs=5)


def test_an_obstacle_that_clears_restarts_nothing_nor_does_a_word_begun_before_the_halt():
    ride = before_a_wall(0.6)
    ride.say("forward")
    while ride.drive.state.driver:
        ride.block()
    ride.world.pose = Pose(-5.0)  # to the chair, it is the wall that has gone
    ride.run(0.5)
    ride.block(Decision("forward", onset_s=0.8))
    stopped_at = ride.world.pose.x
    ride.run(3)
    assert verdict(ride) == (Outcome.REFUSED, Reason.MOVE_ENDED)
    assert ride.world.pose.x == approx(stopped_at, abs=0.005)
    ride.say("resume", then=1)
    assert ride.drive.velocity.linear > 0.2


@pytest.mark.parametrize("ahead", [1.8, 2.0, 2.2, 2.4, 2.8])
def test_someone_who_crosses_slows_the_chair_or_halts_it_but_never_makes_it_wait(ahead):
    crossing = Person((ahead, -1.2), (ahead, 2.0), 0.4, berth=0.0, foresight_s=0.0)
    world = World(Layout((room(-2, -3, 30, 3),), people=(crossing,)), Pose())
    ride = Outing(world, DriveSettings(awake=True, scan="scan", speed=0.8))
    ride.say("forward", then=0.5)
    while ride.drive.guard.pilot.plan.driver and world.now < 9:
        assert ride.drive.velocity.linear > 0.03
        ride.block()
    assert not world.contacts


def test_asking_again_creeps_up_and_only_a_repeat_after_a_refusal_pushes():
    ride = before_a_wall(0.6)
    ride.say("forward", then=4)
    while Way.FORWARD not in ride.drive.state.blocked:
        before = ride.world.clearance()
        ride.say("resume" if before > 0.15 else "forward", "forward", "left")
        assert (ride.drive.state.limit, ride.drive.state.pace) == (Limit.CREEPING, 0.1)
        ride.run(3)
        assert before - ride.world.clearance() < 0.16
    assert 0.01 < ride.world.clearance() < 0.09
    for wait_s in (16, 1):
        ride.say("forward", then=wait_s)
        assert verdict(ride) == (Outcome.REFUSED, Reason.BLOCKED) and not ride.world.contacts
    ride.say("forward", then=3)
    assert [contact.speed < 0.11 for contact in ride.world.contacts] == [True]


def test_pushing_can_be_forbidden():
    ride = before_a_wall(0.04, push=False)
    for _ in range(3):
        ride.say("forward", then=1)
    assert ride.world.pose.x == 0


def test_a_shut_door_is_pushed_open_in_steps():
    task = tasks.door(0, shut=True)
    world = task.world()
    world.pose = Pose(-1.5)
    ride = Outing(world, DriveSettings(awake=True, scan="scan"))
    for _ in range(25):
        ride.say("forward", then=2.6)
        if world.pose.x > 0.6:
            break
    assert world.pose.x > 0.6
    assert {contact.kind for contact in world.contacts} == {Kind.DOOR}


def test_what_is_pushed_into_the_outline_is_still_taken_in_steps():
    ride = before_a_wall(0.05, chair_front=0.73)
    for _ in range(4):
        ride.say("forward", then=3)
    ride.world.scanner = Scanner(noise=0.001)
    ride.say("forward", then=3)
    ride.say("forward")
    assert ride.drive.state.limit is Limit.PUSHING


@pytest.mark.parametrize("gap", [0.0, 0.01, 0.03])
@pytest.mark.parametrize("where", ["ahead", "behind", "beside"])
def test_the_rider_can_always_move_away(where, gap):
    wall, command = {
        "ahead": (line((0.7 + gap, -2), (0.7 + gap, 2)), "backward"),
        "behind": (line((-0.4 - gap, -2), (-0.4 - gap, 2)), "forward"),
        "beside": (line((-2, 0.326 + gap), (0.7, 0.326 + gap)), "forward"),
    }[where]
    ride = outing(Thing(Kind.WALL, wall))
    for _ in range(3):
        ride.say(command, then=3.5)
    assert abs(ride.world.pose.x) > 0.25


def test_the_chairs_own_parts_are_no_obstacle_and_a_mount_is_allowed_for():
    for scanner in (
        Scanner(chair_parts=FEET),
        Scanner(mount=Pose(0.68, 0.2, 0.3), field_of_view=4),
    ):
        ride = outing(wall_at(2.0), scanner=scanner)
        ride.say("forward", then=9)
        assert ride.world.clearance() == approx(0.2 + MARGIN, abs=0.06)


def test_forward_lasts_until_stop_only_while_the_way_ahead_is_in_view():
    ride = outing(room(-2, -5, 40, 5), speed=0.8, max_speed=1.4, speed_change=0.3, forward_s=2.0)
    ride.say("forward", "faster", "faster", then=5)
    assert (ride.drive.velocity.linear, ride.drive.state.remaining_s) == (1.4, np.inf)
    ride.world.scanner = Scanner(chair_parts=line((0.6, -0.3), (0.6, 0.3)))
    ride.run(1.5)
    assert (ride.drive.velocity.linear, ride.drive.state.limit) == (approx(0.8), Limit.BLIND)
    ride.run(1)
    assert ride.drive.state.halt is Halt.LAPSED


@pytest.mark.parametrize("range_max", [1.0, 1.4])
def test_it_goes_no_faster_than_a_short_sighted_scanner_allows(range_max):
    brisk = {"speed": 0.8, "max_speed": 1.4, "speed_change": 0.3}
    ride = outing(wall_at(5.0), scanner=Scanner(range_max=range_max), **brisk)
    ride.say("forward", "faster", "faster", then=3)
    assert ride.drive.state.limit is Limit.BLIND
    ride.run(7)
    assert ride.drive.state.halt is Halt.OBSTACLE and not ride.world.contacts


def test_until_stop_can_be_switched_off():
    ride = outing(room(-2, -5, 40, 5), until_stop=False, forward_s=1.0)
    ride.say("forward", then=1.1)
    assert ride.drive.state.halt is Halt.LAPSED


def test_a_joystick_is_stopped_short_too_and_must_return_to_zero():
    ride = before_a_wall(1.0)
    for velocity, blocks in ((REST, 1), (Velocity(0.8, 0.05), 200)):
        for _ in range(blocks):
            ride.drive.guard.take_velocity(velocity, ride.world.now)
            ride.block()
    assert ride.drive.state.source_waiting and 0.02 < ride.world.clearance() < 0.15


@pytest.mark.parametrize("seed", range(5000, 5008))
def test_random_words_in_a_random_room_touch_nothing(seed):
    drive = DriveSettings(awake=True, scan="scan", speed=0.8, max_speed=1.4, push=False)
    ride, random = Outing(random_world(seed), drive), np.random.default_rng(seed)
    words = ["forward"] * 4 + ["faster", "backward", "left", "right", "turn_around"]
    for command in random.choice(words, 10):
        ride.say(str(command), then=random.uniform(0.3, 2))
    assert not ride.world.contacts


@settings(max_examples=150)
@given(
    linear=st.floats(-0.3, 1.4),
    angular=st.floats(-1, 1),
    bearing=st.floats(-pi, pi),
    distance=st.floats(0.4, 2.5),
)
def test_the_allowed_speed_can_always_brake_short_of_a_point(linear, angular, bearing, distance):
    """The simulator's geometry, which shares no code with the drive's, is the judge."""
    point = distance * np.exp(1j * bearing)
    speck = line((point.real, point.imag), (point.real + 1e-4, point.imag))
    rate = abs(linear) + abs(angular) * Outline().reach
    if rate < 0.01 or Outline().gaps(Pose(), speck)[0] < 2 * MARGIN:
        return
    around = Surroundings(OUTLINE, 0.0, np.array([point]))
    course = Course.arc(Velocity(linear, angular), OUTLINE)
    allowed = min(around.allowance(course, rate, 1.0, 0.0).rate(0.0), rate)
    seconds, pose = (0.3 * allowed + allowed**2 / 2) / rate, Pose()
    for _ in range(50):
        pose = pose.after(linear * seconds / 50, angular * seconds / 50)
        assert Outline().gaps(pose, speck)[0] > 0.005


def test_clearance_is_reported_each_way():
    around = Surroundings(OUTLINE, 0.2, np.array([1.7 + 0.1j, 0.6j]))
    forward, backward, left, right = around.clearance
    assert (forward, backward, right) == (approx(1 - MARGIN), np.inf, np.inf)
    assert left == approx(np.arccos(0.35 / 0.6), abs=radians(1))


def aimed(point, present):
    """The target of a "forward" at 0.8 m/s, with one point in view."""
    plan, drive = Plan(0.8, driver=Driver.VOICE, travel=Way.FORWARD), DriveSettings()
    governor = Governor(Surroundings(OUTLINE, 0.2, np.array([point])))
    return governor.target(wish_of(plan, REST, None, present, drive), plan, present, drive)


def test_a_straight_course_is_slowed_while_the_arc_that_the_chair_is_on_leads_into_something():
    straight, turning = (aimed(0.95 + 0.55j, Velocity(0.8, turn)).velocity for turn in (0.0, 0.53))
    assert turning.linear < 0.7 < straight.linear


def test_a_chair_that_this_arc_brings_to_rest_has_halted_and_does_not_wait():
    assert aimed(0.65 + 0.352j, Velocity(0.1, 0.0)).halt is None
    assert aimed(0.65 + 0.352j, Velocity(0.1, 0.1)).halt is Halt.OBSTACLE


def test_between_slow_scans_it_counts_the_way_that_it_has_gone():
    brisk = {"speed": 0.8, "max_speed": 1.4, "speed_change": 0.3}
    ride = outing(wall_at(6.0), scanner=Scanner(period_s=0.25), **brisk)
    ride.say("forward", "faster", "faster", then=9)
    assert ride.world.clearance() == approx(0.2 + MARGIN, abs=0.06)


@pytest.mark.parametrize(
    ("view", "unknown"),
    [(360, []), (140, ["backward", "left", "right"]), (14, list(Way))],
)
def test_a_way_that_no_sensor_watches_is_not_reported_as_free(view, unknown):
    ride = outing(wall_at(20.0), scanner=Scanner(field_of_view=radians(view)))
    ride.say("forward")
    state = ride.drive.state
    assert [way for way in Way if np.isnan(getattr(state.clearance, way))] == unknown
    assert (state.remaining_s <= 10) == (Way.FORWARD in unknown)
