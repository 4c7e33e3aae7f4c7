"""The drive's node on real ROS, with heartbeats in place of the hearing.

twist_mux and Nav2 are stand-ins here, which do what their documentation says.
"""

import time
from math import inf, pi
from pathlib import Path

import pytest
import yaml
from action_msgs.msg import GoalStatus, GoalStatusArray
from action_msgs.srv import CancelGoal
from geometry_msgs.msg import (
    PoseStamped,
    Quaternion,
    TransformStamped,
    Twist,
    TwistStamped,
    Vector3,
)
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Imu, LaserScan, Range
from std_msgs.msg import Bool, String
from std_srvs.srv import SetBool, Trigger
from tf2_msgs.msg import TFMessage

from wheel_controller.ros.state_message import LATCHED
from wheel_controller.state import Driver, Halt, Hold, StopButton, Way
from wheelchair_core.ros.messages import header
from wheelchair_sim.testing.drive_rig import DriveRig
from wheelchair_sim.testing.processes import wait_for

CONFIG = Path(__file__).parents[2] / "config"
AHEAD = Twist(linear=Vector3(x=0.25))


def settings_in(name):
    given = yaml.safe_load((CONFIG / name).read_text())["wheel_controller"]["ros__parameters"]
    return [f"{key}: {value!r}" for key, value in given.items()]


@pytest.mark.parametrize("reliability", ["RELIABLE", "BEST_EFFORT"])
def test_a_button_that_was_pressed_before_the_start_holds_and_its_loss_is_noticed(reliability):
    retained = QoSProfile(
        depth=1,
        reliability=ReliabilityPolicy[reliability],
        durability=DurabilityPolicy.TRANSIENT_LOCAL,
    )
    with DriveRig("require_emergency_stop: true") as chair:
        button = chair.node.create_publisher(Bool, "emergency_stop", retained)
        button.publish(Bool(data=True))
        chair.begin()
        if reliability == "BEST_EFFORT":  # which hands a late reader nothing
            chair.await_drives("may already be pressed")
            chair.until(holds=(Hold.NO_STOP_BUTTON,))
            button.publish(Bool(data=True))
        chair.until(holds=(Hold.EMERGENCY_STOP,), stop_button=StopButton.PRESENT)
        assert "still pressed" in chair.call(Trigger, "reset_emergency_stop").message
        button.publish(Bool(data=False))
        time.sleep(0.3)
        assert chair.call(Trigger, "reset_emergency_stop").success
        chair.say("forward")
        chair.until(travel=Way.FORWARD)
        chair.node.destroy_publisher(button)
        chair.until(halt_hold=Hold.NO_STOP_BUTTON, stop_button=StopButton.LOST)
        chair.await_drives("emergency_stop has lost its publisher")


def test_a_reset_is_refused_while_either_of_two_buttons_is_pressed():
    with DriveRig() as chair:
        first, second = (chair.node.create_publisher(Bool, "emergency_stop", LATCHED) for _ in "12")
        first.publish(Bool(data=True))
        chair.begin()
        chair.until(hold=Hold.EMERGENCY_STOP)
        for button, resets in ((second, False), (first, True)):
            button.publish(Bool(data=False))
            time.sleep(0.3)
            assert chair.call(Trigger, "reset_emergency_stop").success == resets


class Mux:
    """Passes the source of the highest priority that is live and not masked by a lock."""

    def __init__(self, chair):
        config = yaml.safe_load((CONFIG / "twist_mux.yaml").read_text())
        parameters = config["twist_mux"]["ros__parameters"]
        self.sources, (self.lock,) = parameters["topics"], parameters["locks"].values()
        self.heard = {
            "voice": chair.listen(TwistStamped, self.sources["voice"]["topic"]),
            "lock": chair.listen(Bool, self.lock["topic"]),
        }

    def passes(self, source):
        locked = not self.heard["lock"] or self.heard["lock"][-1].data
        return not locked or self.sources[source]["priority"] >= self.lock["priority"]


def test_the_example_joystick_and_multiplexer_are_held_by_a_stop_and_a_bypass_is_a_fault():
    with DriveRig(*settings_in("joystick.yaml")) as chair:
        mux, stick = Mux(chair), [Twist()]
        chair.stream(Twist, "cmd_vel_in", lambda: stick[-1])
        drive = chair.begin()
        for halt in (lambda: chair.say("stop"), lambda: chair.call(SetBool, "lock", data=True)):
            stick.append(Twist())
            chair.say("wake")
            wait_for(lambda: mux.passes("joystick"), 5, "the lock opens")
            stick.append(AHEAD)
            chair.until(driver=Driver.OTHER_SOURCE, velocity=(0.25, 0))
            assert chair.moving() and mux.heard["voice"][-1].twist.linear.x > 0.2
            halt()
            chair.until(source_waiting=True, velocity=(0, 0))
            wait_for(lambda: not mux.passes("joystick"), 5, "the lock closes")
            assert mux.passes("voice") and not mux.passes("navigation")
            chair.call(SetBool, "lock", data=False)
            time.sleep(0.5)
            assert chair.still() and mux.heard["voice"][-1].twist.linear.x == 0

        chair.node.create_publisher(TwistStamped, "cmd_vel", 1)
        chair.until(hold=Hold.BYPASSED, hold_detail="rig")
        count = len(mux.heard["voice"])
        wait_for(lambda: len(mux.heard["voice"]) > count + 20, 5, "a stream of zeros")
        drive.terminate()
        chair.until(hold=Hold.EXIT)


def test_a_lowered_speed_outlasts_the_nodes_death_and_an_action_is_published():
    with DriveRig() as chair:
        actions = chair.listen(String, "action")
        chair.begin()
        chair.say("action:tilt")
        wait_for(lambda: actions == [String(data="tilt")], 5, "the action")
        assert chair.set_parameter("wheel_controller", "speed", 0.15).successful
        wait_for((chair.folder / "memory.json").exists, 5, "it is stored")
        chair.processes("wheel_controller")[0].kill()
        chair.until(verdicts=(), pace=0.15)


class Nav2:
    """It never stops sending velocity, and loses the first cancel of each goal."""

    def __init__(self, chair):
        self.goals, self.cancels, self._statuses = [], 0, []
        action = "navigate_to_pose/_action"
        self._status = chair.node.create_publisher(GoalStatusArray, f"{action}/status", LATCHED)
        chair.node.create_service(CancelGoal, f"{action}/cancel_goal", self._on_cancel)
        chair.node.create_subscription(PoseStamped, "goal_pose", self._on_goal, 1)
        chair.stream(Twist, "nav_vel", lambda: AHEAD)

    @property
    def status(self):
        return self._statuses[-1].status

    def report(self, status):
        self._statuses[-1].status = status
        self._status.publish(GoalStatusArray(status_list=self._statuses))

    def _on_goal(self, goal):
        self.goals.append(goal)
        self._statuses.append(GoalStatus())
        self._statuses[-1].goal_info.goal_id.uuid[0], self.cancels = len(self.goals), 0
        self.report(GoalStatus.STATUS_EXECUTING)

    def _on_cancel(self, _request, response):
        self.cancels += 1
        if self.cancels > 1:
            self.report(GoalStatus.STATUS_CANCELED)
        return response


def test_a_place_drives_until_nav2_arrives_and_a_stop_or_a_fault_cancels_it_for_good():
    with DriveRig("places: kitchen 2 -1 180", "nav_vel: twist") as chair:
        nav2 = Nav2(chair)
        chair.begin()
        for end, status, halt in (
            (lambda: nav2.report(GoalStatus.STATUS_SUCCEEDED), "SUCCEEDED", Halt.ARRIVED),
            (lambda: chair.say("stop"), "CANCELED", Halt.STOP_WORD),
            (lambda: chair.call(SetBool, "lock", data=True), "CANCELED", Halt.HOLD),
        ):
            chair.say("place:kitchen")
            assert chair.still()
            wait_for(chair.moving, 10, "Nav2 drives")
            end()
            chair.until(halt=halt, velocity=(0, 0))
            wanted = getattr(GoalStatus, f"STATUS_{status}")
            wait_for(lambda wanted=wanted: nav2.status == wanted, 5, status)
        goal = nav2.goals[0]
        assert (len(nav2.goals), goal.header.frame_id) == (3, "map")
        assert (goal.pose.position.x, goal.pose.position.y, goal.pose.orientation.z) == (2, -1, 1)


def test_every_kind_of_sensor_is_heard_with_its_mount():
    sensors = "ranges: sonar", "drop_ranges: down", "imu: imu", "odometry: odom"
    mounts = "mounts: down 0.7 0 0.3 0 90 0"
    given = [line for line in settings_in("scanner.yaml") if not line.startswith("mounts")]
    with DriveRig(*given, *sensors, mounts) as chair:
        ranges = [inf] * 181

        def stamped(kind, topic, frame, **fields):
            return chair.stream(
                kind, topic, lambda: kind(header=header(time.time_ns(), frame), **fields)
            )

        angles = {"angle_min": -pi / 2, "angle_max": pi / 2, "angle_increment": pi / 180}
        scanner = stamped(LaserScan, "scan", "laser", range_max=8.0, ranges=ranges, **angles)
        stamped(Range, "sonar", "sonar", max_range=2.0, field_of_view=0.3, range=0.5)
        stamped(Range, "down", "down", max_range=2.0, range=0.3)
        on_its_side = {"linear_acceleration": Vector3(y=-9.8), "angular_velocity": Vector3(y=-0.1)}
        imu = stamped(Imu, "imu", "", **on_its_side)
        stamped(Odometry, "odom", "odom")
        behind = TransformStamped(header=header(0), child_frame_id="sonar")
        behind.transform.translation.x = -0.4
        behind.transform.rotation = Quaternion(z=1.0, w=0.0)
        chair.stream(TFMessage, "/tf", lambda: TFMessage(transforms=[behind]))

        def fix(parent, child, x):
            link = TransformStamped(header=header(0, parent), child_frame_id=child)
            link.transform.translation.x = x
            publisher = chair.node.create_publisher(TFMessage, "/tf_static", LATCHED)
            publisher.publish(TFMessage(transforms=[link]))

        fix("base_link", "mast", 0.5)
        chair.begin()
        chair.until(holds=(Hold.SENSOR_MISFRAMED,), hold_detail="scan")
        near = pytest.approx(0.47, abs=0.03)
        wait_for(lambda: chair.state.clearance.backward == near, 5, "the sonar's mount")

        fix("mast", "laser", 0.2)
        chair.until(hold=None)
        wait_for(lambda: chair.state.wheels == pytest.approx((-0.0248, 0.0248)), 5, "a left turn")
        chair.streams[imu] = lambda: Imu(header=header(time.time_ns()))
        chair.say("forward")
        wait_for(chair.moving, 10, "it sets off")
        ranges[80:100] = [0.1] * 20
        chair.until(halt=Halt.OBSTACLE)
        del chair.streams[scanner]
        chair.until(hold=Hold.SENSOR_SILENT, hold_detail="scan")
