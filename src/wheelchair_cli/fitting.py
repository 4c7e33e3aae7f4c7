"""The arguments of the commands that fit the microphones and the words."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheelchair_cli.options import (
    Commands,
    add_command,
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
    add("--commands", nargs="+", metavar="NAME", help="those to prompt for (default: the five)")
    add("--takes", type=int, choices=(3, 4, 5), default=5, help="to prompt for, of each")
    add_source(parser)
    add_language(parser)
    add_out(parser, "voice profile")


def add_commands(commands: Commands) -> None:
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
