"""The graph, described once for both the launch file and `run`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from wheelchair_bringup.config import load_settings
from wheelchair_bringup.preflight import check_input, check_output, check_recorder
from wheelchair_bringup.recorder.settings import RecorderSettings
from wheelchair_core.ros.names import (
    CONTROLLER,
    DRIVER,
    HEARING,
    HEARING_NODES,
    MARKERS,
    NODES,
    RECORDER,
    REFUSED,
)
from wheelchair_core.settings import ArraySettings, Settings, Value
from wheelchair_display.loudspeaker import has_loudspeaker
from wheelchair_display.settings import DEFAULT_PORT, DISPLAY, DisplaySettings

RESPAWN_DELAY_S = 0.5
# The settings that can be given as arguments too.
OVERRIDES = (
    *("input", "array", "method", "language", "voice"),
    *("port", "protocol", "cmd_vel", "bench_test", "awake"),
)

_PARTS = {"all": NODES, "hearing": HEARING_NODES, "drive": (CONTROLLER,)}


@dataclass(frozen=True)
class Options:
    """The arguments that shape the graph, and are no node's setting."""

    part: str = "all"
    layout: str = "separate"
    use_sim_time: bool = False
    markers: bool = False
    record: str = ""
    display: bool = False
    display_port: int = DEFAULT_PORT
    tones: bool = True


@dataclass(frozen=True)
class NodeDescription:
    """A process: the executable `name`, which runs these `nodes` and may drive a serial `port`.
    One that exits is started again, unless that `ends_graph`."""

    name: str
    nodes: tuple[str, ...]
    port: str
    ros_arguments: list[str]
    plays_recording: bool
    hears_recording: bool

    def ends_graph(self, status: int) -> bool:
        # Starting a recording again would give its commands again. And a recording would
        # wait for ever on a node that keeps failing.
        return self.plays_recording or status == REFUSED or (self.hears_recording and status > 0)


def describe(
    config: Path | None, overrides: Mapping[str, Value | None], options: Options
) -> list[NodeDescription]:
    """The processes to start, or a UserError for whatever can be seen to be wrong beforehand."""
    settings = load_settings(config, overrides)
    driver = settings[DRIVER]
    nodes: dict[str, Settings] = {name: settings[name] for name in _PARTS[options.part]}
    if options.use_sim_time and not driver.input:
        nodes.pop(DRIVER, None)  # `ros2 bag play` takes its place
    if DRIVER in nodes:
        check_input(driver)
    if CONTROLLER in nodes:
        check_output(settings, options.use_sim_time)
    tones = options.tones and CONTROLLER in nodes and has_loudspeaker()
    if options.display or tones:
        nodes[DISPLAY] = DisplaySettings(driver.array, options.display, options.display_port, tones)
    if options.markers:
        nodes[MARKERS] = ArraySettings(driver.array)
    if options.record:
        nodes[RECORDER] = recorder = RecorderSettings(options.record)
        check_recorder(recorder)

    joined = HEARING_NODES if options.layout == "joined" and DRIVER in nodes else ()
    processes: dict[str, dict[str, Settings]] = {}
    for name, each in nodes.items():
        processes.setdefault(HEARING if name in joined else name, {})[name] = each
    return [
        NodeDescription(
            executable,
            tuple(members),
            settings[CONTROLLER].port if CONTROLLER in members else "",
            _ros_arguments(members, options.use_sim_time),
            plays_recording=DRIVER in members and driver.recording is not None,
            hears_recording=DRIVER in nodes and driver.recording is not None,
        )
        for executable, members in processes.items()
    ]


def _ros_arguments(nodes: Mapping[str, Settings], use_sim_time: bool) -> list[str]:
    arguments = []
    for node, settings in nodes.items():
        for name, value in (asdict(settings) | {"use_sim_time": use_sim_time}).items():
            arguments += ["-p", f"{node}:{name}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments
