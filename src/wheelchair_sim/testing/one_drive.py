"""One of a rig's several drives.

`python -m wheelchair_sim.testing.one_drive CONFIG MAKE PORT TOPIC` publishes its state on
TOPIC. `run` would refuse a second drive in one ROS domain.
"""

import os
import sys
from pathlib import Path

from wheel_controller.ros.state_message import TOPIC
from wheelchair_bringup.arguments import Options
from wheelchair_bringup.description import describe
from wheelchair_bringup.supervisor import supervise

if __name__ == "__main__":
    config, protocol, port, topic = sys.argv[1:]
    overrides = {"protocol": protocol, "port": port}
    (drive,) = describe(Path(config), overrides, Options(part="drive", tones=False))
    drive.ros_arguments.extend(["--remap", f"{TOPIC}:={topic}"])
    sys.exit(supervise([drive], os.environ))
