"""The arguments of `simulate`."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

from wheelchair_cli.options import (
    Commands,
    add_array,
    add_command,
    within,
)


def _snr(text: str) -> float:
    return math.inf if text == "clean" else within(int, -30, 60)(text)


def _simulate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="wheelchair_sim.command")
    for name, text in (
        ("--speech", "clips in a folder for each word: forward/, stop/, hello/ ..."),
        ("--noise", "clips in a folder for each kind of noise"),
        ("--out", "a new folder for the scenes and their labels"),
    ):
        parser.add_argument(name, type=Path, required=True, metavar="DIR", help=text)
    add = parser.add_argument
    snrs = [math.inf, 20, 15, 10, 5, 0, -5]
    add("--snr", type=_snr, nargs="+", default=snrs, help="in dB, or clean (default: the paper's)")
    add("--count", type=within(int, 1, 1000), default=1, help="scenes for each noise and SNR")
    add("--words", type=within(int, 1, 100), default=10, help="in a scene (default: 10)")
    add("--bystanders", type=within(float, 0, 1), default=0, help="their share of the words")
    add("--moving", action="store_true", help="add motors, tyres, knocks, breaths and coughs")
    add("--seed", type=within(int, 0, 2**32), default=0)
    add("--format", choices=("flac", "mcap", "sqlite3"), default="flac", help="or a kind of bag")
    add_array(parser)


def add_commands(commands: Commands) -> None:
    _simulate(
        add_command(commands, "simulate", "render labelled scenes from folders of speech and noise")
    )
