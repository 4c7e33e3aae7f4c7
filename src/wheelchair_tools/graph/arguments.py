"""The arguments of the commands that start the graph."""

from __future__ import annotations

import argparse
from pathlib import Path

from wheel_controller.settings import POWER_PROTOCOLS, DriveSettings
from wheelchair_tools.arguments import METHODS, add_hearing
from wheelchair_tools.display.settings import DEFAULT_PORT

# The first of each is the default.
CHOICES = {
    "network": ("host", "open"),
    "part": ("all", "hearing", "drive"),
    "layout": ("separate", "joined"),
}

# What `run` and the launch file say of the arguments that they share.
HELP = {
    "input": "a recording or bag, part of a sound card's name, or topic:NAMESPACE",
    "port": "the motor controller's serial port",
    "protocol": "the motor controller's make",
    "cmd_vel": "publish cmd_vel, as this type",
    "bench_test": "let what is only for tests, such as a recording, drive a real chair",
    "awake": "obey without the wake word",
    "layout": "a process for each node, or the hearing nodes joined in one, which is lighter",
    "use_sim_time": "judge the age of audio by /clock; with no input, listen to ros2 bag play",
    "display": "serve a page on this computer that shows the chair's state and can stop it",
    "display_port": f"that page's port; by default {DEFAULT_PORT}",
    "tones": "beep for a command or a fault; on by default where there is a loudspeaker",
    "markers": "publish markers, for rviz or Foxglove",
    "record": "record the microphones and the ride to this folder, as a bag",
    "network": "host keeps ROS on this computer; open lets anyone on the network listen and drive",
    "part": "which of the nodes to start on this computer",
}


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    drive = DriveSettings.declared()
    protocols = drive["protocol"].choices[1:]

    demo = commands.add_parser("demo", help="the real graph on a built-in scene and emulated chair")
    demo.set_defaults(module="wheelchair_tools.graph.demo")
    demo.add_argument("--protocol", choices=protocols, default="whill", help=HELP["protocol"])
    demo.add_argument("--method", choices=METHODS, help="how to hear")
    demo.add_argument("--headless", action="store_true", help="use nothing but the terminal")

    run = commands.add_parser("run", help="the graph, until its recording ends or Ctrl-C")
    run.set_defaults(module="wheelchair_tools.graph.run")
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
    fit.set_defaults(module="wheelchair_tools.fit_wheels.command")
    fit.add_argument("config", type=Path, help="the parameter file to make, or to bring up to date")
    fit.add_argument("--port", help=HELP["port"])
    fit.add_argument("--protocol", choices=POWER_PROTOCOLS, help=HELP["protocol"])


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
