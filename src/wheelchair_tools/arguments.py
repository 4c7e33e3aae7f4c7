"""The arguments of the offline commands, and those that they share with `run`."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheelchair_core.settings import DEFAULT_METHOD, PAPER_METHODS

METHODS = (DEFAULT_METHOD, *PAPER_METHODS)


def add_array(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--array", metavar="FILE", help="array file or preset (default: paper)")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a ROS 2 parameter file")


def add_hearing(parser: argparse.ArgumentParser) -> None:
    """`--config`, and `--array` and `--method`, which override it where they are given."""
    add_config(parser)
    add_array(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        help=f"{DEFAULT_METHOD} is the default; the others are the paper's A to D",
    )


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    recognize = commands.add_parser("recognize", help="recordings to commands, without ROS")
    recognize.set_defaults(module="wheelchair_tools.recognize")
    recognize.add_argument("files", type=Path, nargs="+", metavar="FILE")
    recognize.add_argument("--json", action="store_true", help="one object per accepted command")
    add_hearing(recognize)
