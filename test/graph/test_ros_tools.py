"""Parameters, diagnostics and markers, on the real graph."""

import json
from pathlib import Path

import pytest
from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters
from rclpy.parameter import parameter_value_to_python
from visualization_msgs.msg import Marker, MarkerArray

from wheel_controller.state import Reason
from wheelchair_bringup.config import KINDS, load_settings
from wheelchair_core.ros.names import NODES
from wheelchair_core.yaml_file import read_mapping
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import PATIENT, Rig

CHAIR, DRIVE = "whill", "wheel_controller"


@pytest.fixture(scope="module")
def rig():
    with Rig(
        [CHAIR], settings=[line for line in PATIENT if "awake" not in line], start=False
    ) as rig:
        rig.start_whole("--markers")
        yield rig
        assert "Traceback" not in rig.log, rig.log


def dump(rig, node):
    names = rig.call(ListParameters, f"/{node}/list_parameters").result.names
    values = rig.call(GetParameters, f"/{node}/get_parameters", names=names).values
    return dict(zip(names, map(parameter_value_to_python, values), strict=True))


def test_it_is_asleep_until_a_parameter_keeps_it_awake(rig):
    rig.microphone.say("forward")
    wait_for(lambda: rig.states[CHAIR].verdicts, 10, "a verdict")
    assert rig.states[CHAIR].verdicts[-1].reason is Reason.ASLEEP
    assert len(rig.chairs[CHAIR].history) == 1
    assert rig.set_parameter(DRIVE, "awake", True).successful
    wait_for(lambda: rig.states[CHAIR].awake, 5, "it is awake")


def test_every_node_reports(rig):
    wanted = {"mic_array_driver": "overruns", CHAIR: "faults", "markers": "text"}
    for node, key in (wanted | dict.fromkeys(NODES[1:-1], "lost_blocks")).items():
        wait_for(lambda node=node: node in rig.status, 10, f"a report from {node}")
        assert key in rig.status[node]
    levels = json.loads(rig.status["mic_array_driver"]["levels_db"])
    assert len(levels) == 8 and all(-70 < level < -20 for level in levels)
    assert 0 <= int(rig.status["command_recognizer"]["delay_ms"]) < 2000
    assert (rig.status[CHAIR]["link"], rig.status[CHAIR]["battery_percent"]) == ("ready", "87")


def test_lost_audio_is_reported_as_an_overrun_and_counted_down_the_chain(rig):
    counters = ("mic_array_driver", "overruns"), ("command_recognizer", "lost_blocks")
    before = {(node, key): int(rig.status[node][key]) for node, key in counters}
    dropped = [None] * 3
    rig.microphone.spoil = lambda block: dropped.pop() if dropped else block
    wait_for(lambda: all(int(rig.status[n][k]) > was for (n, k), was in before.items()), 5, before)
    rig.microphone.spoil = None
    assert "mic_array_driver: overrun" in rig.log


def test_a_new_speed_holds_from_the_next_command(rig):
    rig.set_parameter(DRIVE, "awake", True)
    assert rig.set_parameter(DRIVE, "speed", 0.15).successful
    assert rig.set_parameter(DRIVE, "forward_s", 2).successful
    rig.await_ready()
    start = len(rig.chairs[CHAIR].history)
    rig.get_moving()
    rig.await_still(4)
    speeds = [wheels.left for _, wheels in rig.chairs[CHAIR].history[start:]]
    assert max(speeds) == pytest.approx(0.15)
    rig.set_parameter(DRIVE, "forward_s", 10)


@pytest.mark.parametrize(
    ("node", "name", "value"),
    [("beamformer", "loading", 0.05), ("command_recognizer", "shout_db", 13.0)],
)
def test_a_new_hearing_setting_halts_a_moving_chair(rig, node, name, value):
    rig.set_parameter(DRIVE, "awake", True)
    rig.await_ready()
    rig.get_moving()
    assert rig.set_parameter(node, name, value).successful
    rig.await_still()
    assert dump(rig, node)[name] == value


def test_a_new_threshold_takes_effect(rig):
    assert rig.set_parameter("mic_array_driver", "muted_db", -40).successful
    wait_for(lambda: "muted" in rig.text("mic_array_driver"), 5, "muted")
    assert rig.set_parameter("mic_array_driver", "muted_db", -95).successful
    rig.await_ready()


@pytest.mark.parametrize(
    ("node", "name", "value", "words"),
    [
        (DRIVE, "hearing_timeout_s", 0.0, "range"),
        (DRIVE, "hearing_timeout_s", 0, "from 0.1 to 0.5 s"),
        (DRIVE, "speed", float("nan"), "speed"),
        (DRIVE, "speed", "fast", "must be a number"),
        (DRIVE, "speed", None, "has no value"),
        (DRIVE, "startle", "never", "one of word, unsure, shout"),
        (DRIVE, "max_speed", 0.05, "min_speed to max_speed"),
        (DRIVE, "bench_test", True, "when the node starts"),
        ("beamformer", "method", "paper", "when the node starts"),
    ],
)
def test_a_bad_value_is_refused_with_its_reason(rig, node, name, value, words):
    before = dump(rig, node)
    result = rig.set_parameter(node, name, value)
    assert not result.successful and words in result.reason
    assert dump(rig, node) == before


def test_every_parameter_has_a_description_and_every_number_a_range(rig):
    for node, kind in KINDS.items():
        names = list(declared := kind.declared())
        service = f"/{node}/describe_parameters"
        for each in rig.call(DescribeParameters, service, names=names).descriptors:
            ranges = [*each.floating_point_range, *each.integer_range]
            limits = [(limit.from_value, limit.to_value) for limit in ranges] or [None]
            assert (each.description, limits) == (
                declared[each.name].description,
                [declared[each.name].limits],
            )


def test_a_dump_loads_again_and_is_a_config_file(rig, tmp_path):
    dumped = {node: dump(rig, node) for node in NODES}
    for node, kind in KINDS.items():
        assert all(rig.set_parameter(node, n, dumped[node][n]).successful for n in kind.declared())
    content = {f"/{node}": {"ros__parameters": values} for node, values in dumped.items()}
    (tmp_path / "dump.yaml").write_text(json.dumps(content))
    for node, settings in load_settings(tmp_path / "dump.yaml", {}).items():
        assert vars(settings).items() <= dumped[node].items()


def test_the_markers_show_everything_and_follow_the_riders_area(rig):
    drawings = rig.listen(MarkerArray, "markers")
    rig.set_parameter(DRIVE, "awake", True)
    rig.await_ready()
    rig.get_moving()

    def drawn():
        markers = drawings[-1].markers if drawings else []
        return {each.ns: each for each in markers if each.action == Marker.ADD}

    names = {"chair", "outline", "microphones", "rider's area", "rider", "noise", "command", "path"}
    wait_for(lambda: drawn().keys() == names, 10, names)
    assert (drawn()["command"].text, len(drawn()["microphones"].points)) == ("forward", 8)
    assert drawn()["path"].header.frame_id == "odom"
    assert rig.set_parameter("sound_localizer", "area_left", 0.1).successful
    wait_for(lambda: drawn()["rider's area"].pose.position.y > 0.099, 10, "the area has moved")

    shipped = read_mapping(Path(__file__).parents[2] / "config" / "wheelchair.rviz")
    displays = shipped["Visualization Manager"]["Displays"]
    (topic,) = [each["Topic"]["Value"] for each in displays if "Topic" in each]
    assert rig.node.count_publishers(topic) == 1
