"""The arguments of the commands that fit the microphones and the words."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheelchair_cli.options import (
    Commands,
    add_array,
    add_command,
    add_config,
    add_language,
    add_out,
    add_source,
)


def _check(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_fitting.microphones.check")
    add_source(parser)
    parser.add_argument("--port", help="also test the motor controller on this serial port")
    parser.add_argument("--protocol", help="its make: whill, roboteq or sabertooth")


def _calibrate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_fitting.microphones.calibrate")
    add_source(parser)
    add_out(parser, "array file")


def _enroll(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_fitting.enrolment.command")
    add = parser.add_argument
    add("--from", type=Path, dest="folder", metavar="DIR", help="takes in DIR/<command>/")
    _add_prompts(parser, "the five")
    add_source(parser)
    add_language(parser)
    add_out(parser, "voice profile")


def _setup(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_fitting.setup.command")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="new, or an earlier one to resume")
    add("--from", type=Path, dest="folder", metavar="DIR", help="recordings, in place of prompts")
    add("--redo", nargs="+", default=[], metavar="NAME", help="commands or steps to record again")
    _add_prompts(parser, "wake, the five and ignore")
    add("--input", metavar="CARD", help="part of the sound card's name")
    add_config(parser)
    add_array(parser)
    add_language(parser)


def _add_prompts(parser: argparse.ArgumentParser, usual: str) -> None:
    add = parser.add_argument
    add("--commands", nargs="+", metavar="NAME", help=f"those to prompt for (default: {usual})")
    add("--takes", type=int, choices=(3, 4, 5), help="to prompt for, of each (default: 5)")


def add_commands(commands: Commands) -> None:
    _setup(
        add_command(commands, "setup", "fit the microphones and the words to a rider, step by step")
    )
    _check(
        add_command(
            commands, "check", "test the microphones and the port, without moving the chair"
        )
    )
    _calibrate(
        add_command(
            commands, "calibrate", "fit the array and the rider's area to the rider's voice"
        )
    )
    _enroll(add_command(commands, "enroll", "learn a rider's own words"))
