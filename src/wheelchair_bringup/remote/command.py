"""`wheelchair-voice status`, `stop`, `lock`, `unlock` and `reset`"""

import argparse
import os
from typing import NoReturn

from wheelchair_bringup.installation import node_environment
from wheelchair_bringup.middleware import check_middleware
from wheelchair_bringup.network import domain_of
from wheelchair_core.ros.names import REMOTE


def main(args: argparse.Namespace) -> NoReturn:
    """Become a process with the nodes' own ROS and network."""
    domain_of(os.environ)
    folder, environment = node_environment(os.environ, args.network)
    if args.network == "open":  # On "host" the drive uses Fast DDS, whatever this shell has chosen.
        check_middleware(environment, args.network)
    os.execve(folder / REMOTE, [folder / REMOTE, args.request], environment)
