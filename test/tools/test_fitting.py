from dataclasses import replace

import numpy as np
import pytest
import soundfile
from scipy.spatial.transform import Rotation

from spoken import BEHIND, LEFT, PAPER, commands, refusal, scene, tool
from wheelchair_core.blocks import RATE
from wheelchair_core.geometry import load_array

TALK = ("please-stop-the-chair-now", "all-right-then", "banana", "don-t-go-left")


@pytest.fixture(scope="module")
def audio():
    return scene(*TALK[:2], *((words, LEFT) for words in TALK[:2]), snr_db=30, pause_s=0.5)


@pytest.fixture
def saved(tmp_path):
    def save(audio):
        soundfile.write(tmp_path / "talk.wav", audio, RATE)
        return tmp_path / "talk.wav"

    return save


def test_a_sound_array_passes(audio, saved):
    done = tool("check", "--input", saved(audio * 10 ** (np.linspace(-3, 3, 8) / 20)))
    assert done.returncode == 0 and "No fault" in done.stdout and "Nobody" not in done.stdout
    assert "under the seat" in done.stdout  # which level bars cannot tell from the rider


def test_the_raised_array_tells_the_rider_from_under_the_seat(saved):
    audio = scene(*TALK[:2], array=load_array("raised"), snr_db=30, pause_s=0.5)
    done = tool("check", "--input", saved(audio), "--array", "raised")
    assert done.returncode == 0 and "By delays alone" in done.stdout
    assert "under the seat" not in done.stdout


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        ([6, 7, 0, 1, 2, 3, 4, 5], 'rotated by 2 (channel_map: "2 3 4 5 6 7 0 1")'),
        ([4, 5, 6, 7, 0, 1, 2, 3], "boards of channels [0 1 2 3] and [4 5 6 7] are swapped"),
        ([0, 2, 1, 3, 4, 5, 6, 7], "channels 1 and 2 are swapped"),
        ([0, 1, 2, 3, 7, 6, 5, 4], "[4 5 6 7] is back to front"),
        ([0, 1, 2, 3, 4, 5, 6, 6], "channel 7 is a copy of channel 6"),
    ],
)
def test_wrong_wiring_is_named(audio, saved, order, fault):
    line = refusal("check", "--input", saved(audio[:, order]))
    assert fault in line and ", or " not in line


def test_the_rider_alone_shows_a_rotation_and_is_told_what_cannot_show(saved):
    alone = scene(*TALK, snr_db=30, pause_s=0.5)
    assert "rotated by 2" in refusal("check", "--input", saved(np.roll(alone, 2, axis=1)))
    assert "swap of left and right would not show" in tool("check", "--input", saved(alone)).stdout


def test_each_bad_channel_and_an_absent_port_are_named(audio, saved):
    audio = audio.copy()
    audio[:, 1] = 0
    audio[:, 3] = np.clip(audio[:, 3] * 40, -1, 1)
    audio[:, 6] += np.random.default_rng(0).normal(0, 0.01, len(audio))
    line = refusal("check", "--input", saved(audio), "--port", "/dev/none", "--protocol", "whill")
    for fault in ("/dev/none", "channel 1 is dead", "channel 3 is clipping", "channel 6 is noisy"):
        assert fault in line
    assert line.count("channel") == 3


def test_stereo_that_is_spread_over_the_channels_is_named(audio, saved):
    spread = audio[:, [0, 5]] @ np.random.default_rng(0).uniform(0.3, 1, (2, 8))
    assert "the input is no array" in refusal("check", "--input", saved(spread))


def test_calibration_fits_misplaced_boards_and_unequal_gains(saved, tmp_path):
    microphones, gains_db = PAPER.microphones.copy(), np.array([3, -3, 1, -1, -3, 3, 0, 0])
    for board, shift, degrees in ((slice(4), [0.02, 0, 0], 10), (slice(4, 8), [0, 0.02, 0], -10)):
        middle, turn = (
            microphones[board].mean(axis=0),
            Rotation.from_euler("z", degrees, degrees=True),
        )
        microphones[board] = middle + shift + turn.apply(microphones[board] - middle)
    built, gains = replace(PAPER, microphones=microphones), 10 ** (gains_db / 20)
    talk = scene(*TALK * 2, ("hello", BEHIND), array=built, snr_db=30, pause_s=0.5)
    words = ("calibrate", "--input", saved(talk * gains), "--out", out := tmp_path / "chair.yaml")
    assert tool(*words).returncode == 0
    fitted = load_array(str(out))
    np.testing.assert_allclose(fitted.gains_db, gains_db, atol=1.5)
    assert fitted.doubt > 0
    true_paths = built.path_differences(np.array([0.08, 0.02, 1.1]))
    np.testing.assert_allclose(fitted.path_differences(fitted.mouth), true_paths, atol=0.003)
    ride = scene("left", ("right", BEHIND, 5), "stop", array=built, snr_db=10) * gains
    assert commands(ride, array=str(out)) == ["left", "stop"]
    before = out.read_bytes()
    assert "exists" in refusal(*words) and out.read_bytes() == before


def test_calibration_without_speech_writes_nothing(saved, tmp_path):
    quiet, out = saved(scene(start_s=5)), tmp_path / "chair.yaml"
    assert "too little" in refusal("calibrate", "--input", quiet, "--out", out)
    assert not out.exists()
