"""The graph, described once for both the launch file and `run`."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from wheelchair_bringup.arguments import Options
from wheelchair_bringup.config import check_text, load_settings
from wheelchair_bringup.node_description import NodeDescription
from wheelchair_bringup.preflight import check_input, check_output, check_recorder, check_words
from wheelchair_bringup.recorder.settings import RecorderSettings
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import (
    CONTROLLER,
    DRIVER,
    HEARING,
    HEARING_NODES,
    MARKERS,
    NODES,
    RECORDER,
)
from wheelchair_core.settings import ArraySettings, Settings, Value
from wheelchair_display.loudspeaker import has_loudspeaker
from wheelchair_display.settings import DISPLAY, DisplaySettings
from wheelchair_display.wording import load_wording

_UNDECODED = re.compile("[\ud800-\udfff]")  # Python keeps a name's stray bytes as surrogates.
_PARTS = {"all": NODES, "hearing": HEARING_NODES, "drive": (CONTROLLER,)}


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
    if options.part == "all":
        check_words(settings)
    tones = options.tones and CONTROLLER in nodes and has_loudspeaker()
    if options.display or tones:
        recognizer = settings["command_recognizer"]
        nodes[DISPLAY] = DisplaySettings(
            *(driver.array, options.display, options.display_port, tones),
            language=recognizer.language,
            voice=recognizer.voice,
            display_language=options.display_language,
        )
        check_text("display_language", options.display_language)
        load_wording(recognizer.language, recognizer.voice, options.display_language)
    if options.markers:
        nodes[MARKERS] = ArraySettings(driver.array)
    if options.record:
        check_text("record", options.record)
        nodes[RECORDER] = recorder = RecorderSettings(options.record)
        check_recorder(recorder)

    joined = HEARING_NODES if options.layout == "joined" and DRIVER in nodes else ()
    processes: dict[str, dict[str, Settings]] = {}
    for name, each in nodes.items():
        processes.setdefault(HEARING if name in joined else name, {})[name] = each
    return [
        NodeDescription(
            executable,
            list(members),
            settings[CONTROLLER].port if CONTROLLER in members else "",
            _ros_arguments(members, options.use_sim_time),
            plays_recording=DRIVER in members and driver.recording is not None,
            hears_recording=DRIVER in nodes and driver.recording is not None,
        )
        for executable, members in processes.items()
    ]


def print_description(request: str) -> None:
    """`describe` with JSON for its arguments and its result, for `node_description.ask_for`."""
    config, overrides, options = json.loads(request)
    processes = describe(config and Path(config), overrides, Options(**options))
    print(json.dumps([asdict(each) for each in processes]))


def _ros_arguments(nodes: Mapping[str, Settings], use_sim_time: bool) -> list[str]:
    arguments = []
    for node, settings in nodes.items():
        for name, value in (asdict(settings) | {"use_sim_time": use_sim_time}).items():
            if isinstance(value, str) and _UNDECODED.search(value):
                raise UserError(f"{name} is {value!a}, but ROS takes only UTF-8: rename it")
            arguments += ["-p", f"{node}:{name}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments
