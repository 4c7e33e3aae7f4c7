"""The arguments of the commands that start the graph."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheel_controller.settings import POWER_PROTOCOLS, DriveSettings
from wheelchair_bringup.arguments import CHOICES, HELP
from wheelchair_cli.options import METHODS, Commands, add_hearing
from wheelchair_display.settings import DEFAULT_PORT


def add_commands(commands: Commands) -> None:
    drive = DriveSettings.declared()
    protocols = drive["protocol"].choices[1:]

    demo = commands.add_parser("demo", help="the real graph on a built-in scene and emulated chair")
    demo.set_defaults(module="wheelchair_sim.demo")
    demo.add_argument("--protocol", choices=protocols, default="whill", help=HELP["protocol"])
    demo.add_argument("--method", choices=METHODS, help="how to hear")
    demo.add_argument("--headless", action="store_true", help="use nothing but the terminal")

    run = commands.add_parser("run", help="the graph, until its recording ends or Ctrl-C")
    run.set_defaults(module="wheelchair_bringup.run")
    run.add_argument("--input", metavar="SOURCE", help=HELP["input"])
    add_hearing(run)
    run.add_argument("--port", help=HELP["port"])
    run.add_argument("--protocol", choices=protocols, help=HELP["protocol"])
    run.add_argument("--cmd-vel", choices=drive["cmd_vel"].choices, help=HELP["cmd_vel"])
    for name in ("bench_test", "awake"):  # None, unless given, to leave the config file its say
        run.add_argument(_flag(name), action="store_const", const=True, help=HELP[name])
    for name in ("use_sim_time", "markers", "display"):
        run.add_argument(_flag(name), action="store_true", help=HELP[name])
    run.add_argument(
        "--display-port", type=int, default=DEFAULT_PORT, metavar="N", help=HELP["display_port"]
    )
    run.add_argument(
        "--tones", action=argparse.BooleanOptionalAction, default=True, help=HELP["tones"]
    )
    run.add_argument("--record", default="", metavar="DIR", help=HELP["record"])
    for name, choices in CHOICES.items():
        run.add_argument(_flag(name), choices=choices, default=choices[0], help=HELP[name])

    fit = commands.add_parser("fit-wheels", help="measure what power does to the chair's wheels")
    fit.set_defaults(module="wheelchair_fitting.wheels.command")
    fit.add_argument("config", type=Path, help="the parameter file to make, or to bring up to date")
    fit.add_argument("--port", help=HELP["port"])
    fit.add_argument("--protocol", choices=POWER_PROTOCOLS, help=HELP["protocol"])


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
