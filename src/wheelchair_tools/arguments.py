"""The arguments of the offline commands, and those that they share with `run`."""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from wheelchair_core.settings import DEFAULT_METHOD, PAPER_METHODS

METHODS = (DEFAULT_METHOD, *PAPER_METHODS)
_METHOD_HELP = f"{DEFAULT_METHOD} is the default; the others are the paper's A to D"


def add_array(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--array", metavar="FILE", help="array file or preset (default: paper)")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a ROS 2 parameter file")


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", help="en, ja or a vocabulary file (default: en)")


def _add_listener(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    add_array(parser)
    _add_language(parser)
    parser.add_argument("--voice", metavar="PROFILE", help="the rider's own words, from enroll")


def add_hearing(parser: argparse.ArgumentParser) -> None:
    """`--config`, and the options that override it where they are given."""
    _add_listener(parser)
    parser.add_argument("--method", choices=METHODS, help=_METHOD_HELP)


def _within(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return kind(text)

    return number


def _snr(text: str) -> float:
    return math.inf if text == "clean" else _within(int, -30, 60)(text)


def _recognize(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.recognize")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="recording or bag")
    parser.add_argument("--json", action="store_true", help="one object per accepted command")
    add_hearing(parser)


def _simulate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.simulation.command")
    for name, text in (
        ("--speech", "clips in a folder for each word: forward/, stop/, hello/ ..."),
        ("--noise", "clips in a folder for each kind of noise"),
        ("--out", "a new folder for the scenes and their labels"),
    ):
        parser.add_argument(name, type=Path, required=True, metavar="DIR", help=text)
    add = parser.add_argument
    snrs = [math.inf, 20, 15, 10, 5, 0, -5]
    add("--snr", type=_snr, nargs="+", default=snrs, help="in dB, or clean (default: the paper's)")
    add("--count", type=_within(int, 1, 1000), default=1, help="scenes for each noise and SNR")
    add("--words", type=_within(int, 1, 100), default=10, help="in a scene (default: 10)")
    add("--bystanders", type=_within(float, 0, 1), default=0, help="their share of the words")
    add("--seed", type=_within(int, 0, 2**32), default=0)
    add("--format", choices=("flac", "mcap", "sqlite3"), default="flac", help="or a kind of bag")
    add_array(parser)


def _evaluate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.evaluation.command")
    add = parser.add_argument
    add("paths", type=Path, nargs="+", metavar="PATH", help="recordings, bags or folders of them")
    add("--method", choices=METHODS, action="append", dest="methods", help="repeat it to compare")
    add("--plot", type=Path, metavar="FILE", help="the figure (default: a new accuracy-N.png)")
    _add_listener(parser)


def _add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", metavar="SOURCE", help="a recording, or a sound card's name")
    add_config(parser)
    add_array(parser)


def _add_out(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=f"the new {what}")
    parser.add_argument("--replace", action="store_true", help="overwrite that file if it exists")


def _check(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.fitting.check")
    _add_source(parser)
    parser.add_argument("--port", help="also test the motor controller on this serial port")
    parser.add_argument("--protocol", help="its make: whill, roboteq or sabertooth")


def _calibrate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.fitting.calibrate")
    _add_source(parser)
    _add_out(parser, "array file")


def _enroll(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_tools.enrolment.command")
    add = parser.add_argument
    add("--from", type=Path, dest="folder", metavar="DIR", help="takes in DIR/<command>/")
    add("--commands", nargs="+", metavar="NAME", help="those to prompt for (default: the five)")
    add("--takes", type=int, choices=(3, 4, 5), default=5, help="to prompt for, of each")
    _add_source(parser)
    _add_language(parser)
    _add_out(parser, "voice profile")


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    for name, declare, text in (
        ("recognize", _recognize, "recordings to commands, without ROS"),
        ("simulate", _simulate, "render labelled scenes from folders of speech and noise"),
        ("evaluate", _evaluate, "score labelled recordings, with tables and a plot"),
        ("check", _check, "test the microphones and the port, without moving the chair"),
        ("calibrate", _calibrate, "fit the array and the rider's area to the rider's voice"),
        ("enroll", _enroll, "learn a rider's own words"),
    ):
        declare(commands.add_parser(name, help=text, description=text))
