"""`wheelchair-voice run`"""

import argparse
import os
from dataclasses import fields

from wheelchair_bringup.description import OVERRIDES, Options, describe
from wheelchair_bringup.supervisor import supervise


def main(args: argparse.Namespace) -> int:
    overrides = {name: getattr(args, name) for name in OVERRIDES}
    options = Options(**{each.name: getattr(args, each.name) for each in fields(Options)})
    return supervise(describe(args.config, overrides, options), os.environ, args.network)
