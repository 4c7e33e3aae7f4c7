"""The arguments of the commands that start the graph."""

from __future__ import annotations

import argparse

from wheel_controller.settings import DriveSettings
from wheelchair_tools.arguments import METHODS, add_hearing

PARTS = ("all", "hearing", "drive")
NETWORKS = ("host", "open")

# What `run` and the launch file say of the arguments that they share.
HELP = {
    "input": "a recording, part of a sound card's name, or topic:NAMESPACE",
    "port": "the motor controller's serial port",
    "protocol": "the motor controller's make",
    "cmd_vel": "publish cmd_vel, as this type",
    "bench_test": "let recordings, simulated time and the paper's methods drive a real chair",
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
    run.add_argument("--bench-test", action="store_const", const=True, help=HELP["bench_test"])
    run.add_argument("--network", choices=NETWORKS, default=NETWORKS[0], help=HELP["network"])
    run.add_argument("--part", choices=PARTS, default=PARTS[0], help=HELP["part"])
