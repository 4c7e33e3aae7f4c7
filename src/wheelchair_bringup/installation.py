"""Which ROS the nodes run on: a sourced colcon build, or else the wheels beside this package."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from wheelchair_bringup.network import check_loopback, with_network
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import PACKAGE

_OF_ANOTHER_ROS = ("ROS_DISTRO", "PYTHONPATH", "LD_LIBRARY_PATH", "_ROS_WHEELS_BOOTSTRAP_COMPLETE")


def node_environment(environment: Mapping[str, str], network: str) -> tuple[Path, dict[str, str]]:
    """The folder with the nodes' executables, and the environment in which they run."""
    folder, environment = find_nodes(environment)
    check_loopback()
    return folder, with_network(environment, network, folder.parent)


def find_nodes(environment: Mapping[str, str]) -> tuple[Path, dict[str, str]]:
    """The folder with the nodes' executables, and an environment with the ROS that they need."""
    for prefix in filter(None, environment.get("AMENT_PREFIX_PATH", "").split(os.pathsep)):
        if (folder := Path(prefix, "lib", PACKAGE)).is_dir():
            return folder, dict(environment)
    if not (folder := Path(sys.prefix, "lib", PACKAGE)).is_dir():
        raise UserError(
            "the graph needs ROS 2, which has wheels only for x86_64 Linux: build this package "
            "with colcon and source it (docs/install.md). The offline commands work without"
        )
    # The wheels' messages were compiled for the wheels, and must not meet a sourced ROS.
    dropped = _OF_ANOTHER_ROS if "ROS_DISTRO" in environment else ()
    kept = {name: value for name, value in environment.items() if name not in dropped}
    return folder, kept | {"AMENT_PREFIX_PATH": sys.prefix}
