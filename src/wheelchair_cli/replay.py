"""The arguments of the commands that read recordings."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

from wheelchair_cli.options import (
    METHODS,
    Commands,
    add_command,
    add_hearing,
    add_listener,
)


def _recognize(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_replay.recognize")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="recording or bag")
    add = partial(parser.add_argument, action="store_true")
    add("--json", help="one object per accepted command, and per change of velocity")
    add("--wheels", help="also pass it through the drive, and say what the chair would have done")
    add("--awake", help="with --wheels: obey without the wake word")
    add_hearing(parser)


def _evaluate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_replay.evaluation.command")
    add = parser.add_argument
    add("paths", type=Path, nargs="+", metavar="PATH", help="recordings, bags or folders of them")
    add("--method", choices=METHODS, action="append", dest="methods", help="repeat it to compare")
    add("--plot", type=Path, metavar="FILE", help="the figure (default: a new accuracy-N.png)")
    add_listener(parser)


def add_commands(commands: Commands) -> None:
    _recognize(add_command(commands, "recognize", "recordings to commands, without ROS"))
    _evaluate(
        add_command(commands, "evaluate", "score labelled recordings, with tables and a plot")
    )
