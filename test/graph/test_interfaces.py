"""The drive's topics and services, on the real graph."""

import os
import subprocess
import sys
import time

import pytest
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool
from tf2_msgs.msg import TFMessage

from wheel_controller.state import Hold
from wheelchair_sim.testing.faults import judge, use_sim_time
from wheelchair_sim.testing.processes import command, wait_for
from wheelchair_sim.testing.rig import PATIENT, Rig

CHAIR = "roboteq"


@pytest.fixture(scope="module")
def rig():
    drive = [*PATIENT, "cmd_vel: twist_stamped", "require_enable: true"]
    with Rig([CHAIR], drive, start=False) as rig:
        switch = rig.node.create_publisher(Bool, "enable", 1)
        rig.switch_timer = rig.node.create_timer(0.05, lambda: switch.publish(Bool(data=True)))
        rig.start()
        yield rig
        print(rig.log)


def remote(rig, request):
    # The user's shell may choose a middleware that the drive, started at boot, does not use.
    shell = {"ROS_DOMAIN_ID": rig.domain, "RMW_IMPLEMENTATION": "rmw_cyclonedds_cpp"}
    done = command(request, env=os.environ | shell)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def assert_deaf(rig):
    changes = len(rig.chairs[CHAIR].history)
    time.sleep(0.7)
    rig.microphone.say("forward")
    time.sleep(1.5)
    assert len(rig.chairs[CHAIR].history) == changes


def test_cmd_vel_odometry_and_tf_follow_a_move_and_cmd_vel_then_goes_quiet(rig):
    twists, poses = rig.listen(TwistStamped, "cmd_vel"), rig.listen(Odometry, "odom")
    frames = rig.listen(TFMessage, "/tf")
    wait_for(lambda: poses and frames, 5, "odometry")
    assert twists == []
    rig.get_moving()
    time.sleep(1.3)
    rig.microphone.say("stop")
    rig.await_still()
    time.sleep(0.6)
    count = len(twists)
    time.sleep(0.5)
    speeds = [each.twist.linear.x for each in twists]
    assert (len(twists), max(speeds), speeds[-3:]) == (count, 0.3, [0, 0, 0])
    (link,) = frames[-1].transforms
    assert (link.header.frame_id, link.child_frame_id) == ("odom", "base_link")
    assert link.transform.translation.x == poses[-1].pose.pose.position.x > 0.2
    assert (poses[-1].twist.covariance[0], rig.status[CHAIR]["odometry"]) == (1000, "open loop")


@pytest.mark.parametrize("quality", [1, qos_profile_sensor_data], ids=["reliable", "best effort"])
def test_the_emergency_stop_latches_until_reset(rig, quality):
    button = rig.node.create_publisher(Bool, "emergency_stop", quality)
    rig.get_moving()
    button.publish(Bool(data=True))
    rig.await_still()
    button.publish(Bool(data=False))
    assert_deaf(rig)
    assert rig.states[CHAIR].hold is Hold.EMERGENCY_STOP
    assert not remote(rig, "reset").startswith("held")
    rig.await_ready()
    assert rig.still()


def test_the_lock_outlasts_a_reset_and_the_nodes_death_and_lifting_it_moves_nothing(rig):
    rig.get_moving()
    assert remote(rig, "lock").startswith("held: locked")
    rig.await_still()
    changes = len(rig.chairs[CHAIR].history)
    assert remote(rig, "reset").startswith("held: locked")
    (drive,) = rig.processes("wheel_controller")
    drive.kill()
    time.sleep(0.2)
    rig.forget()
    rig.await_drives("held: locked")
    assert remote(rig, "status").startswith("held: locked")
    assert_deaf(rig)
    assert "locked" not in remote(rig, "unlock")
    rig.await_ready()
    assert len(rig.chairs[CHAIR].history) == changes


def test_a_silent_enable_switch_stops_the_chair(rig):
    rig.get_moving()
    rig.switch_timer.cancel()
    struck_at = time.monotonic()
    rig.await_still()
    assert "enable switch" in rig.text(CHAIR)
    rig.switch_timer.reset()
    rig.await_ready()
    _, moved = judge(rig.chairs[CHAIR].history, struck_at)
    assert not moved


def test_the_stop_service_stops_and_does_not_latch(rig):
    rig.get_moving()
    assert "the stop button" in remote(rig, "stop")
    rig.await_still()
    rig.await_ready()
    assert rig.still()


@pytest.mark.parametrize(
    ("clock", "words"), [(None, "in the future"), (int, "bench_test")], ids=["no clock", "true"]
)
def test_simulated_time_does_not_drive_cmd_vel(rig, clock, words):
    rig.get_moving()
    rig.microphone.clock = clock
    use_sim_time(rig, True)
    rig.await_still()
    rig.await_drives(words, 5)
    use_sim_time(rig, False)
    rig.microphone.clock = None
    rig.await_ready()
    assert rig.still()


def test_a_reader_of_the_other_twist_type_is_told_which_parameter_to_change(rig):
    reader = "rclpy.create_node('base').create_subscription(Twist, 'cmd_vel', print, 1)"
    script = (
        f"import rclpy; from {Twist.__module__} import Twist; rclpy.init(); r = {reader}; input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=os.environ | {"ROS_DOMAIN_ID": rig.domain},
        stdin=subprocess.PIPE,
    ) as base:
        rig.await_drives("set the parameter cmd_vel to twist", 20)
        base.communicate(b"\n")
    assert "expects Twist:" in rig.log
