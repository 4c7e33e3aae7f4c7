"""What a launcher needs to know of a process. The launch file imports this, so it uses only the
standard library: `ros2 launch` runs on the system's Python, which lacks the nodes' libraries."""

import json
import subprocess
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from wheelchair_bringup.arguments import Options
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import DESCRIBE, REFUSED

RESPAWN_DELAY_S = 0.5


@dataclass(frozen=True)
class NodeDescription:
    """A process: the executable `name`, which runs these `nodes` and may drive a serial `port`.
    One that exits is started again, unless that `ends_graph`."""

    name: str
    nodes: list[str]
    port: str
    ros_arguments: list[str]
    plays_recording: bool
    hears_recording: bool

    def ends_graph(self, status: int) -> bool:
        # Starting a recording again would give its commands again. And a recording would
        # wait for ever on a node that keeps failing.
        return self.plays_recording or status == REFUSED or (self.hears_recording and status > 0)


def ask_for(
    folder: Path, config: str | None, overrides: Mapping[str, object], options: Options
) -> list[NodeDescription]:
    """`description.describe`, run on the Python of the nodes in this folder."""
    request = json.dumps([config, overrides, asdict(options)])
    done = subprocess.run([folder / DESCRIBE, request], capture_output=True, text=True)
    if done.returncode:
        raise UserError(done.stderr.strip().removeprefix(f"{DESCRIBE}: "))
    return [NodeDescription(**each) for each in json.loads(done.stdout)]
