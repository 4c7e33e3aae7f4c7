"""Who may import whom."""

import ast
import re
import sys
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import pytest

from wheelchair_core.ros.names import NODES

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src"
CORE = "wheelchair_core"
TOOLS = {package.name for package in SOURCE.glob("wheelchair_*")} - {CORE}
PLUMBING = r"\.node$|\.ros\.|^wheelchair_sim\.testing\."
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


def is_ros(name):
    return top(name).startswith(ROS) or top(name).endswith(("_msgs", "_srvs"))


def test_only_nodes_and_their_plumbing_need_ros(modules):
    tainted, before = set(), None
    while tainted != before:
        before = tainted
        tainted = {n for n, names in modules.items() if names & before or any(map(is_ros, names))}
    assert {name for name in tainted if not re.search(PLUMBING, name)} == {
        "wheelchair_bringup.process",
        "wheelchair_display.markers.shapes",
    }
    assert not {f"{CORE}.ros.names", f"{CORE}.ros.stamps"} & tainted


def reach(modules, start):
    """Every module that importing these can lead to."""
    found, before = set(start), None
    while found != before:
        before = found
        found = found | {each for name in found for each in modules.get(name, ())}
    return found


def test_nothing_on_a_real_chair_imports_a_simulator(modules):
    on_a_chair = {"wheelchair_bringup", "wheelchair_display", *NODES}
    reached = reach(modules, {name for name in modules if top(name) in on_a_chair})
    assert not {"wheelchair_sim", "wheelchair_practice"} & set(map(top, reached))


def test_the_launch_file_needs_no_library_beyond_ros(modules):
    reached = set(map(top, reach(modules, imports(ROOT / "launch" / "bringup.launch.py"))))
    assert {name for name in reached if not name.startswith(ROS)} <= OURS | sys.stdlib_module_names


def test_package_xml_names_every_ros_package_that_is_imported(modules):
    named = {each.text for each in ElementTree.parse(ROOT / "package.xml").iter()}
    launched = imports(ROOT / "launch" / "bringup.launch.py")
    assert set(filter(is_ros, map(top, chain(launched, *modules.values())))) <= named


def test_a_librarys_telemetry_is_switched_off_before_it_is_imported():
    for package in (*SOURCE.iterdir(), ROOT / "training", ROOT / "benchmarks"):
        for path in package.rglob("*.py"):
            for library in {"onnxruntime", "huggingface_hub"} & {*map(top, imports(path))}:
                before = re.split(rf"(?:import|from) {library}\b", path.read_text())[0]
                before += (package / "__init__.py").read_text()
                assert "\ntelemetry.switch_off()" in before, path
