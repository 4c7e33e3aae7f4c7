"""The arguments of `practice`."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheelchair_bringup.arguments import HELP
from wheelchair_cli.options import Commands, add_command, add_listener, within
from wheelchair_practice.choices import COURSE, FREE, SNR_DB, Ambience, Noise


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "practice", "drive a simulated chair through any microphone")
    parser.set_defaults(module="wheelchair_practice.command")
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("--input", default="", metavar="SOURCE", help="a recording, or a microphone's name")
    add("--headless", action="store_true", help="use nothing but the terminal")
    add_listener(parser)
    add("--awake", action="store_const", const=True, help=HELP["awake"])
    add("--task", choices=(*COURSE, FREE), default=COURSE[0], help="where to start")
    add("--scanner", action=switch, default=True, help="whether the chair sees obstacles")
    add("--noise", type=Noise, choices=Noise, default=Ambience.noise, help="in the simulated room")
    add(
        "--snr",
        type=within(float, *SNR_DB),
        default=Ambience.snr_db,
        metavar="DB",
        help="the voice's level above that noise (default: %(default)g)",
    )
    add("--motors", action="store_true", help="add the motors' noise")
    add("--bystander", action="store_true", help="add somebody who gives commands")
    add("--summary", type=Path, metavar="FILE", help="save the results here at the end, as CSV")
    add("--replace", action="store_true", help="overwrite that file if it exists")
    add("--tones", action=switch, default=True, help=HELP["tones"])
    add(
        "--display-port",
        type=within(int, 1024, 65535),
        default=0,
        metavar="N",
        help="the page's port (default: any that is free)",
    )
    add("--display-language", default="", metavar="NAME", help="the page's: en, ja or a file")
