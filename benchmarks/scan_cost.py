"""What a scanner adds to the CPU time of the drive's node, at 0.8 m/s along a corridor.

uv run python -m benchmarks.scan_cost [--seconds 20] [--width 1.8] [--rays 360 3600]
"""

import argparse
import time

import numpy as np
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

from wheel_controller.state import Way
from wheelchair_core.ros.messages import header
from wheelchair_sim.testing.drive_rig import DriveRig
from wheelchair_sim.world.scanner import Scanner
from wheelchair_sim.world.things import room


def send_scans(rig, scanner, width):
    walls, random = room(-50, -width / 2, 50, width / 2).segments, np.random.default_rng(0)
    publisher = rig.node.create_publisher(LaserScan, "scan", qos_profile_sensor_data)

    def send():
        fields = dict(vars(scanner.scan(walls, 0.0, random)))
        del fields["stamp"]
        fields["ranges"] = fields["ranges"].tolist()
        publisher.publish(LaserScan(header=header(time.time_ns()), **fields))

    rig.node.create_timer(scanner.period_s, send)


def percentages(rays, width, seconds):
    """Of a core, without a scanner and with one. Both run at once, and so meet the same load."""
    with DriveRig("speed: 0.8") as plain, DriveRig("speed: 0.8", "scan: scan") as scanned:
        rigs = plain, scanned
        send_scans(scanned, Scanner(rays=rays), width)
        for rig in rigs:
            rig.begin()
        for rig in rigs:
            rig.say("forward")
            rig.until(travel=Way.FORWARD)
        nodes = [rig.processes("wheel_controller")[0] for rig in rigs]
        for node in nodes:
            node.cpu_percent()
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for rig in rigs:
                rig.say("forward")
            time.sleep(2)
        if any(rig.state.halts for rig in rigs):
            raise SystemExit("a chair halted, so this computer is too busy to measure on")
        return [node.cpu_percent() for node in nodes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20.0)
    parser.add_argument("--width", type=float, default=1.8, help="of the corridor, in metres")
    parser.add_argument("--rays", type=int, nargs="+", default=[360, 3600])
    args = parser.parse_args()
    for rays in args.rays:
        plain, scanned = percentages(rays, args.width, args.seconds)
        print(f"{rays} rays: {scanned - plain:.1f}% of a core, from {plain:.1f} to {scanned:.1f}%")


if __name__ == "__main__":
    main()
