"""Parameter files."""

from pathlib import Path

import pytest

from wheelchair_bringup.config import load_settings
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import NODES

SHIPPED = Path(__file__).parents[2] / "config" / "wheelchair.yaml"


def load(tmp_path, text, **overrides):
    (tmp_path / "chair.yaml").write_text(text)
    return load_settings(tmp_path / "chair.yaml", overrides)


def test_the_shipped_file_holds_the_defaults_of_all_six_nodes():
    assert load_settings(SHIPPED, {}) == load_settings(None, {})
    assert tuple(load_settings(None, {})) == NODES


def test_an_argument_beats_a_nodes_section_which_beats_the_common_one(tmp_path):
    text = """
        /wheel_controller: {ros__parameters: {speed: 0.2, forward_s: 5}}
        /**: {ros__parameters: {speed: 0.4, max_speed: 0.5, method: array}}
    """
    settings = load(tmp_path, text, method="paper", speed=None)
    drive = settings["wheel_controller"]
    assert (drive.speed, drive.max_speed, drive.forward_s) == (0.2, 0.5, 5.0)
    assert settings["beamformer"].method == settings["command_recognizer"].method == "paper"


def test_a_table_may_have_a_row_on_each_line(tmp_path):
    text = "/**:\n ros__parameters:\n  nav_vel: twist\n  places: |\n   desk\t1 2 0\n   bed 3 4 90\n"
    assert load(tmp_path, text)["wheel_controller"].places == "desk 1 2 0; bed 3 4 90"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("wheel_controler: {ros__parameters: {}}", "did you mean 'wheel_controller'"),
        ("/**: {ros__parameters: {max_sped: 0.5}}", "did you mean 'max_speed'"),
        ("beamformer: {ros__parameters: {speed: 0.5}}", "unknown setting 'speed'"),
        ("wheel_controller: {speed: 0.2}", "ros__parameters"),
        ("speed: 0.2", "unknown node 'speed'"),
        ("/**: {ros__parameters: [1]}", "name: value"),
        ("/**: {ros__parameters: {speed: 72.2}}", "0.05 to 1.4 m/s"),
        ("/**: {ros__parameters: {speed: .nan}}", "speed must be from"),
        ("/**: {ros__parameters: {speed: fast}}", "must be a number"),
        ("/**: {ros__parameters: {max_speed: 0.2}}", "from min_speed to max_speed"),
        ("/**: {ros__parameters: {port: /dev/ttyUSB0}}", "needs a protocol"),
        ("wheel_controller:", "ros__parameters"),
        ("/**: {ros__parameters: 0}", "name: value"),
        ("/**: {ros__parameters: {1: 2}}", "unknown setting 1"),
        ("/**: {ros__parameters: {speed: {slow: 1}}}", "must be a number"),
        ("/**: {ros__parameters: {speed: 2026-13-45}}", "must be a number"),
        (r'/**: {ros__parameters: {input: "a\0b"}}', "input holds the invisible character"),
        (r'/**: {ros__parameters: {state_dir: "a\nb"}}', "state_dir holds the invisible"),
        ("/**: {ros__parameters: {state_dir: ~nobody-at-all/x}}", "no home folder"),
        pytest.param("/**: {ros__parameters: {input: " + "x" * 200_000 + "}}", "longer", id="long"),
        ("beamformer: {ros__parameters: {method: paper}}", "the same for all nodes"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        load(tmp_path, text)
