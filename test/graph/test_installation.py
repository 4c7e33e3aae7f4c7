"""The launch file, and living beside another ROS or none."""

import os
import runpy
import subprocess
import sys
import tomllib
from configparser import ConfigParser
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import soundfile

from wheelchair_bringup.installation import find_nodes
from wheelchair_bringup.network import own_domain
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import NODES, REFUSED
from wheelchair_sim.testing.processes import command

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
    monkeypatch.setattr("atexit.register", lambda release: release())
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    *declared, start = runpy.run_path(ROOT / "launch/bringup.launch.py")[
        "generate_launch_description"
    ]()
    quiet = {"input": "topic:/mic", "tones": "false"}
    return lambda **given: start.function(
        SimpleNamespace(launch_configurations=dict(declared) | quiet | given)
    )


def test_the_launch_file_starts_six_nodes_on_this_host_and_respawns_them(launch):
    nodes = launch(method="paper", awake="true", scan="front")
    assert tuple(node.executable for node in nodes) == NODES
    assert 'sound_localizer:method:="paper"' in nodes[1].ros_arguments
    assert 'wheel_controller:scan:="front"' in nodes[-1].ros_arguments
    running = SimpleNamespace(is_shutdown=False)
    for node in nodes:
        assert node.env["ROS_AUTOMATIC_DISCOVERY_RANGE"] != "SUBNET"
        assert node.respawn and node.on_exit(SimpleNamespace(returncode=-9), running) is None
        with pytest.raises(UserError):
            node.on_exit(SimpleNamespace(returncode=REFUSED), running)


def test_a_node_that_fails_ends_a_recording_but_never_a_ride(launch, tmp_path):
    soundfile.write(recording := tmp_path / "room.wav", np.zeros((512, 8)), 16_000)
    failure = SimpleNamespace(returncode=1), SimpleNamespace(is_shutdown=False)
    assert launch()[2].on_exit(*failure) is None
    with pytest.raises(UserError, match="beamformer failed"):
        launch(input=str(recording))[2].on_exit(*failure)


def test_the_launch_file_opens_the_network_and_allows_simulated_time_only_when_told(launch):
    (drive,) = launch(part="drive", network="open")
    assert drive.env["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "SUBNET"
    with pytest.raises(UserError, match="simulated time may not drive cmd_vel"):
        launch(cmd_vel="twist", use_sim_time="true", bench_test="false")
    assert launch(cmd_vel="twist", use_sim_time="true", bench_test="true")


def test_the_launch_file_records_and_draws_only_when_told(launch, tmp_path):
    page = {"display": "true", "display_language": "ja"}
    *_, display, markers, recorder, rviz = launch(
        rviz="true", record=str(tmp_path / "ride"), **page
    )
    assert 'display:display_language:="ja"' in display.ros_arguments
    assert (markers.executable, recorder.executable) == ("markers", "recorder")
    assert rviz.package == "rviz2" and Path(rviz.arguments[-1]).is_file()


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


def test_the_other_audio_common_msgs_is_named(tmp_path):
    (other := tmp_path / "audio_common_msgs" / "msg").mkdir(parents=True)
    (other.parent / "__init__.py").touch()
    (other / "__init__.py").write_text("class AudioStamped: ...")
    done = command(
        "run", "--part", "drive", "--no-tones", env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    (line,) = done.stderr.splitlines()
    assert str(other) in line and "ros-drivers/audio_common" in line


def test_the_systemd_unit_runs_the_chair_and_takes_its_clean_end_for_one(tmp_path):
    unit = ConfigParser()
    unit.read(ROOT / "config" / "wheelchair-voice.service")
    program, *arguments, _config = unit["Service"]["ExecStart"].split()
    (config := tmp_path / "chair.yaml").write_text(
        f"/**: {{ros__parameters: {{state_dir: {tmp_path}}}}}"
    )
    with own_domain() as domain:
        words = [
            Path(sys.executable).with_name(Path(program).name),
            *arguments,
            config,
            "--no-tones",
        ]
        bare = {"ROS_DOMAIN_ID": domain, "HOME": str(tmp_path), "PATH": os.defpath}
        with subprocess.Popen([*words, "--part", "drive"], env=bare, stderr=subprocess.PIPE) as run:
            first_line = run.stderr.readline()
            run.terminate()
    assert b"held: nothing is being heard" in first_line
    assert run.returncode == unit["Service"].getint("SuccessExitStatus")


def test_a_colcon_build_gets_the_same_libraries_as_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    _comment, *listed = (ROOT / "requirements.txt").read_text().splitlines()
    assert listed == [each for each in project["dependencies"] if not each.startswith("ros-")]
    # rosdep would install a pip key for the whole system.
    assert "-pip<" not in (ROOT / "package.xml").read_text()


def test_uv_sync_would_spare_every_module_that_a_stray_egg_lists():
    site = Path(metadata.distribution("ros-rclpy").locate_file(""))
    exposed = [
        listing.parent.name
        for listing in site.glob("*.egg-info/top_level.txt")
        if not listing.with_name("namespace_packages.txt").exists()
    ]
    assert exposed == []
