"""docs/settings.md is made from the settings' declarations. Run this file to make it again."""

import json
from pathlib import Path

from wheelchair_bringup.config import KINDS

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
REMAKE = "uv run python test/graph/test_settings_page.py"
HEAD = f"""# Settings

Each setting is a ROS 2 parameter of its node. Give them in a parameter
file such as [config/wheelchair.yaml](../config/wheelchair.yaml), with `--config FILE` or
`config:=FILE`. An argument beats a node's own section, which beats the section `/**`. A setting
that several nodes have must be the same in all. An unknown name or a value out of range is refused.
`ros2 param set` changes any but those marked as fixed while the node runs.

This page is generated: `{REMAKE}`.
"""


def page():
    lines = [HEAD.rstrip()]
    for node, kind in KINDS.items():
        lines += ["", f"## {node}", "", "| Name | Default | Allowed | Meaning |", "|---" * 4 + "|"]
        for name, each in kind.declared().items():
            allowed = ", ".join(map(str, each.choices))
            if each.limits:
                allowed = "{:g} to {:g}".format(*each.limits)
            title = f"`{name}`{' (fixed)' * each.fixed}"
            cells = title, f"`{json.dumps(each.default)}`", f"{allowed} {each.unit}".strip()
            lines.append(f"| {' | '.join(cells)} | {each.description} |")
    return "\n".join(lines) + "\n"


def test_the_settings_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), f"run: {REMAKE}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
