"""Who may import whom."""

import ast
import re
from pathlib import Path

import pytest

from wheelchair_core.ros.names import NODES

SOURCE = Path(__file__).parents[2] / "src"
CORE = "wheelchair_core"
TOOLS = {f"wheelchair_{job}" for job in ("bringup", "cli", "display", "fitting", "replay", "sim")}
OURS = {CORE, *TOOLS, *NODES}
ROS = ("rcl", "ament_", "launch", "builtin_interfaces", "wheelchair_voice")
NOT_SHIPPED = {"torch", "training", "benchmarks"}


def imports(path):
    """The full name of everything that a file imports, anywhere in it."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import"
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


@pytest.fixture(scope="module")
def modules():
    return {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts): set(imports(path))
        for path in SOURCE.rglob("*.py")
    }


def top(name):
    return name.partition(".")[0]


def test_stages_import_only_the_core_and_the_core_imports_none_of_ours(modules):
    for name, imported in modules.items():
        allowed = OURS if top(name) in TOOLS else {CORE, top(name)}
        assert not {top(each) for each in imported} & (OURS - allowed | NOT_SHIPPED), name


def test_only_nodes_and_their_plumbing_need_ros(modules):
    def is_ros(name):
        return top(name).startswith(ROS) or top(name).endswith(("_msgs", "_srvs"))

    tainted, before = set(), None
    while tainted != before:
        before = tainted
        tainted = {n for n, names in modules.items() if names & before or any(map(is_ros, names))}
    assert {name for name in tainted if not re.search(r"\.node$|\.testing\.", name)} == {
        *(f"{CORE}.ros.{name}" for name in ("dispatch", "messages", "stage_node")),
        *(
            "wheel_controller.outputs",
            "wheelchair_bringup.process",
            "wheelchair_display.markers.shapes",
        ),
    }
