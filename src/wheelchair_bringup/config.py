"""Every node's settings, from a ROS 2 parameter file and the command line."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beamformer.settings import BeamformerSettings
from command_recognizer.settings import RecognizerSettings
from feature_compensator.settings import CompensatorSettings
from mic_array_driver.settings import DriverSettings
from sound_localizer.settings import LocalizerSettings
from wheel_controller.settings import TABLES, DriveSettings
from wheelchair_core.errors import UserError
from wheelchair_core.settings import Settings, Value, reject_unknown
from wheelchair_core.yaml_file import read_mapping

KINDS: dict[str, type[Settings]] = {
    "mic_array_driver": DriverSettings,
    "sound_localizer": LocalizerSettings,
    "beamformer": BeamformerSettings,
    "feature_compensator": CompensatorSettings,
    "command_recognizer": RecognizerSettings,
    "wheel_controller": DriveSettings,
}
_EVERY_NODE = "**"
_LONGEST_TEXT = 4000
# YAML, in which ROS passes parameters, forbids these or takes them for the end of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_NAMES = list(dict.fromkeys(name for kind in KINDS.values() for name in kind.declared()))


def load_settings(config: Path | None, overrides: Mapping[str, Value | None]) -> dict[str, Any]:
    """Each node's `Settings`, by its name.

    An override that is not None goes to every node that declares it. It beats the node's own
    section of the file, which beats the section `/**`.
    """
    given = {name: value for name, value in overrides.items() if value is not None}
    reject_unknown(given, _NAMES, "setting")
    for name, value in given.items():
        check_text(name, value)
    sections = _read_sections(config) if config else {}
    settings = {}
    for node, kind in KINDS.items():
        values = sections.get(_EVERY_NODE, {}) | sections.get(node, {}) | given
        settings[node] = kind(**{name: values[name] for name in kind.declared() if name in values})
    for name in _NAMES:
        found = {getattr(each, name) for each in settings.values() if name in each.declared()}
        if len(found) > 1:
            raise UserError(f"{config}: {name} must be the same for all nodes: set it under /**")
    return settings


def node_of(key: object) -> str:
    """The node that a section's name stands for."""
    return str(key).removeprefix("/").removeprefix("**/")


def _read_sections(config: Path) -> dict[str, dict[str, Any]]:
    content = read_mapping(config)
    sections: dict[str, dict[str, Any]] = {}
    try:
        for key, section in content.items():
            node = node_of(key)
            reject_unknown([node], [*KINDS, _EVERY_NODE], "node")
            sections.setdefault(node, {}).update(_parameters(node, section))
    except UserError as error:
        raise UserError(f"{config}: {error}") from error
    return sections


def _parameters(node: str, section: object) -> dict[str, Any]:
    if not isinstance(section, dict) or list(section) != ["ros__parameters"]:
        raise UserError(f"{node} must hold 'ros__parameters:' and nothing else")
    values = {} if section["ros__parameters"] is None else section["ros__parameters"]
    if not isinstance(values, dict):
        raise UserError(f"{node}: ros__parameters must hold lines of the form 'name: value'")
    values = dict(values)  # An alias may share it with another section.
    # `ros2 param dump` lists rclpy's own parameters too.
    values.pop("start_type_description_service", None)
    if values.pop("use_sim_time", False):
        raise UserError("give use_sim_time as an argument, so that every node has it")
    kinds = KINDS.values() if node == _EVERY_NODE else [KINDS[node]]
    declared = {name: each for kind in kinds for name, each in kind.declared().items()}
    reject_unknown(values, declared, "setting")
    for name, value in values.items():
        if name in TABLES and isinstance(value, str):  # A row on each line, perhaps with tabs.
            values[name] = "; ".join(value.expandtabs(1).splitlines())
        check_text(name, values[name])
    return {name: declared[name].checked(name, value) for name, value in values.items()}


def check_text(name: str, value: object) -> None:
    """Refuse text that could be no path, and could not be passed to a node as an argument."""
    if not isinstance(value, str):
        return
    if len(value.encode(errors="replace")) > _LONGEST_TEXT:
        raise UserError(f"{name} is longer than {_LONGEST_TEXT} bytes")
    if found := _UNPRINTABLE.search(value):
        raise UserError(f"{name} holds the invisible character {found[0]!a}: remove it")
    try:
        Path(value).expanduser()
    except RuntimeError:
        raise UserError(f"{name} is {value!r}, but that user has no home folder") from None
