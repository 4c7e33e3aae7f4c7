"""The options that several subcommands share."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path

from wheelchair_core.settings import DEFAULT_METHOD, PAPER_METHODS

type Commands = "argparse._SubParsersAction[argparse.ArgumentParser]"
METHODS = (DEFAULT_METHOD, *PAPER_METHODS)
_METHOD_HELP = f"{DEFAULT_METHOD} is the default; the others are the paper's A to D"


def add_array(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--array", metavar="FILE", help="array file or preset (default: paper)")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a ROS 2 parameter file")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", help="en, ja or a vocabulary file (default: en)")


def add_listener(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    add_array(parser)
    add_language(parser)
    parser.add_argument("--voice", metavar="PROFILE", help="the rider's own words, from enroll")


def add_hearing(parser: argparse.ArgumentParser) -> None:
    """`--config`, and the options that override it where they are given."""
    add_listener(parser)
    parser.add_argument("--method", choices=METHODS, help=_METHOD_HELP)


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", metavar="SOURCE", help="a recording, or a sound card's name")
    add_config(parser)
    add_array(parser)


def add_out(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=f"the new {what}")
    parser.add_argument("--replace", action="store_true", help="overwrite that file if it exists")


def within(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return kind(text)

    return number


def add_command(commands: Commands, name: str, text: str) -> argparse.ArgumentParser:
    return commands.add_parser(name, help=text, description=text)
