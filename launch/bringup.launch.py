"""The six nodes. Arguments that are left empty keep the value from the config file."""

import atexit
import os
from dataclasses import fields
from pathlib import Path

from ament_index_python import get_package_share_path
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from wheelchair_bringup.arguments import CHOICES, HELP, OVERRIDES, Options
from wheelchair_bringup.claims import claim
from wheelchair_bringup.installation import find_nodes, node_environment
from wheelchair_bringup.middleware import check_middleware
from wheelchair_bringup.node_description import RESPAWN_DELAY_S, ask_for
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import PACKAGE

TRUTH = {"": None, "true": True, "True": True, "false": False, "False": False}
SWITCHES = ("bench_test", "awake", "use_sim_time", "markers", "rviz", "display", "tones")
DESCRIPTIONS = HELP | {
    "array": "an array file or preset",
    "method": "how to hear",
    "language": "en, ja or a vocabulary file",
    "voice": "a voice profile from enroll",
    "config": "a ROS 2 parameter file",
    "rviz": "open rviz2 on the markers",
}


def shipped(name):
    return str(get_package_share_path(PACKAGE) / "config" / name)


def generate_launch_description():
    defaults = {name: choices[0] for name, choices in CHOICES.items()}
    defaults["config"] = shipped("wheelchair.yaml")
    choices = CHOICES | dict.fromkeys(SWITCHES, TRUTH)
    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=defaults.get(name, ""),
            description=description,
            choices=list(choices[name]) if name in choices else None,
        )
        for name, description in DESCRIPTIONS.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start_nodes)])


def start_nodes(context):
    texts = context.launch_configurations
    given = {name: TRUTH[texts[name]] for name in SWITCHES}
    given = {name: texts[name] or None for name in DESCRIPTIONS} | given
    given["markers"] = given["markers"] or given["rviz"]
    if (given["display_port"] or "").isdecimal():  # anything else is refused with the settings
        given["display_port"] = int(given["display_port"])
    chosen = {each.name: given[each.name] for each in fields(Options)}
    options = Options(**{name: value for name, value in chosen.items() if value is not None})
    config = given["config"] and str(Path(given["config"]).expanduser())
    check_middleware(find_nodes(os.environ)[1], given["network"])
    folder, environment = node_environment(os.environ, given["network"])
    processes = ask_for(folder, config, {name: given[name] for name in OVERRIDES}, options)
    atexit.register(claim(processes, environment).close)
    actions = [
        Node(
            package=PACKAGE,
            executable=node.name,
            ros_arguments=node.ros_arguments,
            env=environment,
            output="screen",
            respawn=not node.plays_recording,
            respawn_delay=RESPAWN_DELAY_S,
            on_exit=exit_handler(node),
        )
        for node in processes
    ]
    if given["rviz"]:
        actions.append(
            Node(
                package="rviz2",
                executable="rviz2",
                arguments=["--display-config", shipped("wheelchair.rviz")],
                parameters=[{"use_sim_time": options.use_sim_time}],
                env=environment,
            )
        )
    return actions


def exit_handler(node):
    def on_exit(event, context):
        if context.is_shutdown or not node.ends_graph(event.returncode):
            return None
        if event.returncode:
            raise UserError(f"{node.name} failed")  # which is how a launch gives a status of 1
        return Shutdown(reason="the recording has ended")

    return on_exit
