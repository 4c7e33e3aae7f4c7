"""The arguments of the commands that start the graph, or talk to it."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheel_controller.settings import POWER_PROTOCOLS, DriveSettings
from wheelchair_bringup.arguments import CHOICES, HELP
from wheelchair_cli.options import METHODS, Commands, add_command, add_hearing
from wheelchair_display.settings import DEFAULT_PORT

_REMOTE = {
    "status": "say what the running drive is doing, and why",
    "stop": "stop the chair; the rider can move it again",
    "lock": "stop the chair and hold it, until unlock",
    "unlock": "lift the lock; the chair stays still",
    "reset": "lift the emergency stop; the chair stays still",
}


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
    run.add_argument("--scan", metavar="TOPIC", help=HELP["scan"])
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
    run.add_argument(
        "--display-language", default="", metavar="NAME", help=HELP["display_language"]
    )
    run.add_argument("--record", default="", metavar="DIR", help=HELP["record"])
    for name, choices in CHOICES.items():
        run.add_argument(_flag(name), choices=choices, default=choices[0], help=HELP[name])

    for name, text in _REMOTE.items():
        remote = add_command(commands, name, text)
        remote.set_defaults(module="wheelchair_bringup.remote.command", request=name)
        network = CHOICES["network"]
        remote.add_argument(
            "--network",
            choices=network,
            default=network[0],
            help="open, for a drive on another computer or another middleware",
        )

    emulate = add_command(commands, "emulate", "an emulated motor controller, to rehearse with")
    emulate.set_defaults(module="wheelchair_sim.emulate")
    emulate.add_argument("--port", type=Path, required=True, help="a new name for its serial port")
    emulate.add_argument("--protocol", choices=protocols, required=True, help=HELP["protocol"])
    emulate.add_argument(
        "--miswired", action="store_true", help="crossed, reversed and stiff motors, for fit-wheels"
    )

    fit = commands.add_parser("fit-wheels", help="measure what power does to the chair's wheels")
    fit.set_defaults(module="wheelchair_fitting.wheels.command")
    fit.add_argument("config", type=Path, help="the parameter file to make, or to bring up to date")
    fit.add_argument("--port", help=HELP["port"])
    fit.add_argument("--protocol", choices=POWER_PROTOCOLS, help=HELP["protocol"])


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
