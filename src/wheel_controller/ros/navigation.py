"""Sending Nav2 to a place, and calling it back. None of this needs nav2_msgs."""

import time
from math import cos, inf, sin

from action_msgs.msg import GoalStatusArray
from action_msgs.srv import CancelGoal
from geometry_msgs.msg import PoseStamped

from wheel_controller.motion import Velocity
from wheel_controller.pilot import Pilot
from wheel_controller.ros.topics import RETAINED, DriveNode, subscribe_velocity
from wheel_controller.trip import Trip
from wheelchair_core.ros.messages import header

_ACTION = "navigate_to_pose"


class Navigation:
    """`nav_vel` reaches the guard only while the goal that a word sent is under way."""

    def __init__(self, node: DriveNode, pilot: Pilot) -> None:
        self._node, self._pilot = node, pilot
        self._goals: dict[bytes, int] = {}
        self._trip: Trip | None = None
        self._goal = node.create_publisher(PoseStamped, "goal_pose", 1)
        action = f"{node.resolve_topic_name(_ACTION)}/_action"
        self._cancel = node.create_client(CancelGoal, f"{action}/cancel_goal")
        node.create_subscription(GoalStatusArray, f"{action}/status", self._on_status, RETAINED[0])
        subscribe_velocity(node, "nav_vel", node.settings.nav_vel, self._on_velocity)

    def follow(self) -> None:
        """Bring Nav2 into line with the guard. Call it after every step."""
        now, place, trip = time.monotonic(), self._pilot.plan.place, self._trip
        if trip and trip.ended_at == inf:
            if place and trip.result:
                self._pilot.finish(trip.result, now)
            if not self._pilot.plan.place:
                trip.ended_at = now
        elif place:
            self._trip = trip = Trip(self._goals)
            self._send(*self._node.settings.poses[place])
        if trip and trip.cancel_is_due(now):
            # A request with no id cancels every goal. Its status tells us more than the answer.
            self._cancel.remove_pending_request(self._cancel.call_async(CancelGoal.Request()))

    def _send(self, x: float, y: float, heading: float) -> None:
        goal = PoseStamped(header=header(self._node.now_ns(), "map"))
        goal.pose.position.x, goal.pose.position.y = x, y
        goal.pose.orientation.z, goal.pose.orientation.w = sin(heading / 2), cos(heading / 2)
        self._goal.publish(goal)

    def _on_status(self, message: GoalStatusArray) -> None:
        self._goals = {
            bytes(each.goal_info.goal_id.uuid): each.status for each in message.status_list
        }
        if self._trip:
            self._trip.see(self._goals, time.monotonic())

    def _on_velocity(self, velocity: Velocity) -> None:
        if self._trip and self._trip.under_way and self._trip.ended_at == inf:
            self._pilot.navigate(velocity, time.monotonic())
