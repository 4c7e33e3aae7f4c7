"""Each of the hearing's settings changes something."""

from functools import cache

import pytest

from beamformer.settings import BeamformerSettings
from command_recognizer.settings import RecognizerSettings
from feature_compensator.settings import CompensatorSettings
from sound_localizer.settings import LocalizerSettings
from spoken import BEHIND, SEAT, blocks, scene
from wheelchair_bringup.config import load_settings
from wheelchair_replay.chain import Chain

DEFAULT = {
    "method": "paper",
    "array": "ARRAY",
    "language": "ja",
    "voice_threshold": 3.0,
    "area_forward": 0.1,
    "area_left": 0.15,
    "area_up": -0.1,
    "area_margin": -0.05,
    "loading": 10.0,
    "suppression_db": 0.0,
    "noise_window_s": 0.1,
    "move_confidence": 0.999,
    "rider_margin": 0.95,
    "stop_confidence": 0.001,
    "stop_from": "rider",
    "shout_db": 40.0,
}
PAPERS = {"eigenvalue_exponent": 0.2, "user_threshold": 20.0, "virtual_noise": 0.01}
PAPERS |= {"filler_margin": 10.0}
EDGE = (-0.06, 0.14, 1.24)  # of the rider's area
ELSEWHERE = {"voice"}  # test_enroll.py


@cache
def audio():
    lines = "left", ("right", EDGE), ("stop", BEHIND), ("hello", SEAT, 18)
    return blocks(scene(*lines, snr_db=10, pause_s=0.9))


@cache
def outcome(**settings):
    chain = Chain(load_settings(None, settings))
    return [chain.process(block) for block in audio()]


def test_every_setting_is_tried():
    kinds = LocalizerSettings, BeamformerSettings, CompensatorSettings, RecognizerSettings
    assert {name for kind in kinds for name in kind.declared()} == {*DEFAULT, *PAPERS, *ELSEWHERE}


@pytest.mark.parametrize("name", [*DEFAULT, *PAPERS])
def test_it_changes_what_is_heard(name, tmp_path):
    base, value = {"method": "paper"} if name in PAPERS else {}, (DEFAULT | PAPERS)[name]
    if name == "array":
        places = [[0.25, 0.07 * n - 0.25, 0.76] for n in range(8)]
        area = "user_area: {min: [0, -0.1, 1], max: [0.2, 0.1, 1.2]}"
        (path := tmp_path / "array.yaml").write_text(f"microphones: {places}\n{area}")
        value = str(path)
    assert outcome(**base, **{name: value}) != outcome(**base)
