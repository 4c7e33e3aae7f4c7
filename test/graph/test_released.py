"""Files in the formats of each release still open, and mean what they meant.

test/tools/test_enroll.py has the voice profile.
"""

from pathlib import Path

import numpy as np
import pytest

from command_recognizer.vocabulary import load_vocabulary
from wheel_controller.state import Hold
from wheel_controller.store import engaged
from wheelchair_bringup.config import load_settings
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import read_blocks
from wheelchair_core.yaml_file import read_mapping

RELEASED = Path(__file__).with_name("released") / "0.2.0"


def test_a_config_with_every_setting_keeps_each_value():
    settings = load_settings(RELEASED / "chair.yaml", {})
    for node, section in read_mapping(RELEASED / "chair.yaml").items():
        assert section["ros__parameters"].items() <= vars(settings[node]).items()
    drive = settings["wheel_controller"]
    assert (drive.speed, drive.top_speed, drive.needs_fitting) == (0.25, 0.5, False)


def test_a_calibrated_array_keeps_its_places_and_gains():
    array = load_array(str(RELEASED / "array.yaml"))
    assert array.microphones[2] == pytest.approx([0.2185, -0.2705, 0.759])
    assert array.gains_db == pytest.approx([0.5, -1.0, 1.5, -1.0])
    assert array.mouth == pytest.approx([0.08, 0.01, 1.08])
    assert array.doubt == 0.06


def test_a_vocabulary_keeps_its_words():
    words = {word.text: word.command for word in load_vocabulary(str(RELEASED / "words.yaml"))}
    moves = {"onward": "forward", "まえ": "forward", "port": "left"}
    assert (
        words.items() >= (moves | {"hello chair": "wake", "stop": "stop", "halt": "stop"}).items()
    )


@pytest.mark.parametrize("bag", ["ride", "scene"], ids=["sqlite3", "mcap"])
def test_a_bag_keeps_every_sample(bag):
    audio = np.concatenate(list(read_blocks(RELEASED / bag, 8)))
    np.testing.assert_array_equal(audio.ravel() * 2**15, np.arange(2 * 512 * 8))


def test_a_state_folder_still_holds_the_chair():
    assert set(engaged(str(RELEASED / "state"))) == {Hold.EMERGENCY_STOP, Hold.LOCK}
