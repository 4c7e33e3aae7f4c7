"""`wheelchair-voice run`"""

import argparse
import os
from dataclasses import fields

from wheelchair_bringup.arguments import OVERRIDES, Options
from wheelchair_bringup.claims import claim
from wheelchair_bringup.description import describe
from wheelchair_bringup.installation import find_nodes
from wheelchair_bringup.middleware import check_middleware
from wheelchair_bringup.supervisor import supervise


def main(args: argparse.Namespace) -> int:
    check_middleware(find_nodes(os.environ)[1], args.network)
    overrides = {name: getattr(args, name) for name in OVERRIDES}
    options = Options(**{each.name: getattr(args, each.name) for each in fields(Options)})
    processes = describe(args.config, overrides, options)
    with claim(processes, os.environ):
        return supervise(processes, os.environ, args.network)
