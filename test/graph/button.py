"""Somebody else's stop button, on Fast DDS or Cyclone DDS: `python button.py fast|cyclone`.

For each line of input, "press" or "release", it makes a new publisher, publishes once, and prints
whether a reader acknowledged that. After the word comes the time for which it may try, in seconds.
"""

import os
import sys
import time
from dataclasses import dataclass


def matched_within(seconds, count):
    deadline = time.monotonic() + seconds
    while not count() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(count())


def fast():
    import rclpy
    from rclpy.duration import Duration
    from rclpy.qos import DurabilityPolicy, QoSProfile
    from std_msgs.msg import Bool

    rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
    node = rclpy.create_node("button")

    def publish(pressed, seconds):
        quality = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        publisher = node.create_publisher(Bool, "emergency_stop", quality)
        if not matched_within(seconds, publisher.get_subscription_count):
            return False
        publisher.publish(Bool(data=pressed))
        return publisher.wait_for_all_acked(Duration(seconds=seconds))

    return publish


def cyclone():
    from cyclonedds.domain import DomainParticipant
    from cyclonedds.idl import IdlStruct
    from cyclonedds.pub import DataWriter
    from cyclonedds.qos import Policy, Qos
    from cyclonedds.topic import Topic

    @dataclass
    class Bool(IdlStruct, typename="std_msgs::msg::dds_::Bool_"):
        data: bool

    participant = DomainParticipant(int(os.environ["ROS_DOMAIN_ID"]))
    topic, writers = Topic(participant, "rt/emergency_stop", Bool), []

    def publish(pressed, seconds):
        quality = Qos(Policy.Reliability.Reliable(10**9), Policy.Durability.TransientLocal)
        writers.append(writer := DataWriter(participant, topic, quality))
        if not matched_within(seconds, writer.get_matched_subscriptions):
            return False
        writer.write(Bool(pressed))
        return writer.wait_for_acks(round(seconds * 1e9))

    return publish


if __name__ == "__main__":
    publish = {"fast": fast, "cyclone": cyclone}[sys.argv[1]]()
    print("started", flush=True)
    for line in sys.stdin:
        word, seconds = line.split()
        print("reached" if publish(word == "press", float(seconds)) else "alone", flush=True)
