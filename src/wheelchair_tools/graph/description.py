"""The graph, described once for both the launch file and `run`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import find_card
from wheel_controller.link import check_port, is_emulated
from wheel_controller.settings import DriveSettings
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import check_recording
from wheelchair_core.ros.names import CONTROLLER, DRIVER, NODES, REFUSED
from wheelchair_core.settings import Settings, Value
from wheelchair_tools.config import load_settings

RESPAWN_DELAY_S = 0.5
# The settings that can be given as arguments too.
OVERRIDES = ("input", "array", "method", "port", "protocol", "cmd_vel", "bench_test")

_PARTS = {"all": NODES, "hearing": NODES[:-1], "drive": (CONTROLLER,)}


@dataclass(frozen=True)
class NodeDescription:
    """`name` is also that of its executable. A node that exits is started again, unless that
    `ends_graph`."""

    name: str
    ros_arguments: list[str]
    plays_recording: bool

    def ends_graph(self, status: int) -> bool:
        # Starting a recording again would give its commands again.
        return self.plays_recording or status == REFUSED


def describe(
    config: Path | None,
    overrides: Mapping[str, Value | None],
    part: str = "all",
    use_sim_time: bool = False,
) -> list[NodeDescription]:
    """The nodes to start, or a UserError for whatever can be seen to be wrong beforehand."""
    settings = load_settings(config, overrides)
    names = _PARTS[part]
    if DRIVER in names:
        _check_input(settings[DRIVER])
    if CONTROLLER in names:
        _check_output(settings[CONTROLLER], _test_only(settings, use_sim_time))
    return [
        NodeDescription(
            name,
            _ros_arguments(settings[name], use_sim_time),
            plays_recording=name == DRIVER and settings[DRIVER].recording is not None,
        )
        for name in names
    ]


def _check_input(driver: DriverSettings) -> None:
    channels = load_array(driver.array).channels
    if driver.recording:
        check_recording(driver.recording, channels)
    elif driver.namespace is None:
        find_card(driver.input, channels)


def _test_only(settings: Mapping[str, Any], use_sim_time: bool) -> str:
    """What is in use that is not fit to carry a rider, if anything."""
    if settings[DRIVER].recording:
        return "a recording"
    if (recognizer := settings["command_recognizer"]).follows_paper:
        return f"the method {recognizer.method!r}"
    return "simulated time" if use_sim_time else ""


def _check_output(drive: DriveSettings, test_only: str) -> None:
    """Only a courtesy: the drive enforces this itself, however it was started."""
    real = "cmd_vel" if drive.cmd_vel != "none" else ""
    if drive.port:
        check_port(drive.port)
        real = real if is_emulated(drive.port) else drive.port
    if test_only and real and not drive.bench_test:
        raise UserError(
            f"{test_only} may not drive {real}: with the seat empty and the wheels off the ground, "
            "give --bench-test or bench_test:=true"
        )


def _ros_arguments(settings: Settings, use_sim_time: bool) -> list[str]:
    arguments = ["--disable-external-lib-logs"]  # what a rider said stays off the disk
    for name, value in (asdict(settings) | {"use_sim_time": use_sim_time}).items():
        arguments += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments
