"""`wheelchair-voice run`"""

import argparse
import os

from wheelchair_tools.graph.description import OVERRIDES, describe
from wheelchair_tools.graph.supervisor import supervise


def main(args: argparse.Namespace) -> int:
    nodes = describe(args.config, {name: getattr(args, name) for name in OVERRIDES}, args.part)
    return supervise(nodes, os.environ, args.network)
