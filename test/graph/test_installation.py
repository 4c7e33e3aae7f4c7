"""The launch file, and living beside another ROS or none."""

import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import NODES, REFUSED
from wheelchair_tools.graph.installation import find_nodes

ROOT = Path(__file__).parents[2]
JAZZY = {"ROS_DISTRO": "jazzy", "LD_LIBRARY_PATH": "/opt/ros/jazzy/lib"}


@pytest.fixture
def launch(monkeypatch):
    """Gives the keywords of each Node. `launch` has no wheel, so its classes are stood in for."""
    api = MagicMock(Node=SimpleNamespace, LaunchDescription=list, OpaqueFunction=SimpleNamespace)
    api.DeclareLaunchArgument = lambda name, default_value, **_: (name, default_value)
    api.get_package_share_path.return_value = ROOT
    for name in ("launch", "launch.actions", "launch_ros.actions", "ament_index_python"):
        monkeypatch.setitem(sys.modules, name, api)
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    *declared, start = runpy.run_path(ROOT / "launch/bringup.launch.py")[
        "generate_launch_description"
    ]()
    return lambda **given: start.function(
        SimpleNamespace(launch_configurations=dict(declared) | {"input": "topic:/mic"} | given)
    )


def test_the_launch_file_starts_six_nodes_on_this_host_and_respawns_them(launch):
    nodes = launch(method="paper")
    assert tuple(node.executable for node in nodes) == NODES
    assert 'sound_localizer:method:="paper"' in nodes[1].ros_arguments
    running = SimpleNamespace(is_shutdown=False)
    for node in nodes:
        assert node.env["ROS_AUTOMATIC_DISCOVERY_RANGE"] != "SUBNET"
        assert node.respawn and node.on_exit(SimpleNamespace(returncode=-9), running) is None
        with pytest.raises(UserError):
            node.on_exit(SimpleNamespace(returncode=REFUSED), running)


def test_the_launch_file_opens_the_network_and_allows_simulated_time_only_when_told(launch):
    (drive,) = launch(part="drive", network="open")
    assert drive.env["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "SUBNET"
    with pytest.raises(UserError, match="simulated time may not drive cmd_vel"):
        launch(cmd_vel="twist", use_sim_time="true", bench_test="false")
    assert launch(cmd_vel="twist", use_sim_time="true", bench_test="true")


def test_a_sourced_colcon_build_is_preferred_to_the_wheels(tmp_path):
    (nodes := tmp_path / "lib" / "wheelchair_voice").mkdir(parents=True)
    sourced = JAZZY | {"AMENT_PREFIX_PATH": f"{tmp_path}:/opt/ros/jazzy"}
    assert find_nodes(sourced) == (nodes, sourced)


def test_the_wheels_nodes_never_meet_a_sourced_ros():
    _, environment = find_nodes(JAZZY | {"AMENT_PREFIX_PATH": "/opt/ros/jazzy"})
    assert environment == {"AMENT_PREFIX_PATH": sys.prefix}


def test_the_wheels_leave_a_sourced_ros_its_libraries():
    script = "import os; print(os.environ['LD_LIBRARY_PATH'])"
    printed = subprocess.check_output([sys.executable, "-c", script], env=JAZZY, text=True)
    assert printed.strip() == JAZZY["LD_LIBRARY_PATH"]


def test_without_any_ros_the_graph_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(UserError, match="colcon"):
        find_nodes({})


def test_the_command_line_and_the_safety_logic_import_no_ros():
    modules = "wheelchair_tools.cli, wheelchair_tools.graph.demo, wheel_controller.drive"
    script = f"import sys, {modules}; print('rclpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_uv_sync_would_spare_every_module_that_a_stray_egg_lists():
    site = Path(metadata.distribution("ros-rclpy").locate_file(""))
    exposed = [
        listing.parent.name
        for listing in site.glob("*.egg-info/top_level.txt")
        if not listing.with_name("namespace_packages.txt").exists()
    ]
    assert exposed == []
