"""The six nodes. Arguments that are left empty keep the value from the config file."""

import os
from pathlib import Path

from ament_index_python import get_package_share_path
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import PACKAGE
from wheelchair_tools.graph.arguments import HELP, NETWORKS, PARTS
from wheelchair_tools.graph.description import OVERRIDES, RESPAWN_DELAY_S, describe
from wheelchair_tools.graph.network import with_network

TRUTH = {"": None, "true": True, "True": True, "false": False, "False": False}


def generate_launch_description():
    config = get_package_share_path(PACKAGE) / "config" / "wheelchair.yaml"
    described = HELP | {
        "array": "an array file or preset",
        "method": "how to hear",
        "config": "a ROS 2 parameter file",
        "use_sim_time": "judge the age of audio by /clock",
    }
    defaults = dict.fromkeys((*OVERRIDES, "use_sim_time"), "")
    defaults |= {"config": str(config), "network": NETWORKS[0], "part": PARTS[0]}
    choices = {"network": NETWORKS, "part": PARTS, "bench_test": TRUTH, "use_sim_time": TRUTH}
    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=default,
            description=described[name],
            choices=list(choices[name]) if name in choices else None,
        )
        for name, default in defaults.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start_nodes)])


def start_nodes(context):
    given = context.launch_configurations
    overrides = {name: given[name] or None for name in OVERRIDES}
    overrides["bench_test"] = TRUTH[given["bench_test"]]
    use_sim_time = bool(TRUTH[given["use_sim_time"]])
    nodes = describe(Path(given["config"]).expanduser(), overrides, given["part"], use_sim_time)
    return [
        Node(
            package=PACKAGE,
            executable=node.name,
            ros_arguments=node.ros_arguments,
            env=with_network(os.environ, given["network"]),
            output="screen",
            respawn=not node.plays_recording,
            respawn_delay=RESPAWN_DELAY_S,
            on_exit=exit_handler(node),
        )
        for node in nodes
    ]


def exit_handler(node):
    def on_exit(event, context):
        if context.is_shutdown or not node.ends_graph(event.returncode):
            return None
        if event.returncode:
            raise UserError(f"{node.name} failed")  # which is how a launch gives a status of 1
        return Shutdown(reason="the recording has ended")

    return on_exit
