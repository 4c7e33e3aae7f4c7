"""Changing some settings in a config file, and leaving its comments and the rest as they are."""

import io
from collections.abc import Mapping
from pathlib import Path

from ruamel.yaml import YAML

from wheelchair_bringup.config import node_of
from wheelchair_core.settings import Value
from wheelchair_fitting.new_file import write_new


def update_config(
    source: Path | None, target: Path, values: Mapping[str, Value], node: str = "/**"
) -> None:
    """Writes `source`, which has been validated, to `target` with these values. A setting is
    changed wherever the file has it, and is otherwise added to the section of `node`."""
    yaml, text = YAML(), io.BytesIO()
    yaml.width = 4096  # so that no path is folded
    content = yaml.load(source.read_bytes()) if source else {}
    key = next((key for key in reversed(content) if node_of(key) == node_of(node)), node)
    section = content.setdefault(key, {})
    section["ros__parameters"] = section.get("ros__parameters") or {}
    section["ros__parameters"].update(values)
    for other in content.values():
        for name in values.keys() & (other["ros__parameters"] or {}).keys():
            other["ros__parameters"][name] = values[name]
    yaml.dump(content, text)
    write_new(target, text.getvalue(), replace=True)
