"""One of a rig's several drives: `python -m wheelchair_sim.testing.one_drive CONFIG MAKE PORT`.

`run` would refuse a second drive in one ROS domain.
"""

import os
import sys
from pathlib import Path

from wheelchair_bringup.description import Options, describe
from wheelchair_bringup.supervisor import supervise

if __name__ == "__main__":
    config, protocol, port = sys.argv[1:]
    overrides = {"protocol": protocol, "port": port}
    (drive,) = describe(Path(config), overrides, Options(part="drive", tones=False))
    sys.exit(supervise([drive], os.environ))
