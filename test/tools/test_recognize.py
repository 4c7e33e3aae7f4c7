import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from spoken import refusal, scene, tool
from wheelchair_core.blocks import RATE


@pytest.fixture(scope="module")
def audio():
    return scene("forward", "stop", snr_db=25)


def heard(*words):
    done = tool("recognize", "--json", *words)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_every_format_gives_the_same_commands(audio, tmp_path):
    formats = [("wav", "PCM_16", 16000), ("wav", "PCM_24", 44100), ("wav", "PCM_32", 48000)]
    formats += [("wav", "FLOAT", 48000), ("flac", "PCM_24", 96000), ("wav", "PCM_16", 8000)]
    paths = [tmp_path / f"乗車 {subtype} {rate}.{suffix}" for suffix, subtype, rate in formats]
    for path, (_, subtype, rate) in zip(paths, formats, strict=True):
        soundfile.write(path, soxr.resample(audio, RATE, rate), rate, subtype)
    events = heard(*paths)
    expected = [(str(path), command) for path in paths for command in ("forward", "stop")]
    assert [(event["file"], event["command"]) for event in events] == expected
    assert np.ptp([event["time"] for event in events[::2]]) < 0.15


def test_the_papers_method_takes_the_papers_8_khz(audio, tmp_path):
    soundfile.write(path := tmp_path / "old.wav", soxr.resample(audio, RATE, 8000), 8000)
    assert [event["command"] for event in heard("--method", "paper", path)] == ["forward", "stop"]


def test_the_wheels_follow_the_words_only_when_awake_and_touch_no_port_or_latch(audio, tmp_path):
    soundfile.write(path := tmp_path / "ride.wav", audio, RATE)
    given = f"port: /dev/absent, protocol: whill, state_dir: {tmp_path / 'state'}, speed: 0.2"
    given += ", scan: scan, max_speed: 1.4, require_enable: true"
    (config := tmp_path / "chair.yaml").write_text(
        f"wheel_controller: {{ros__parameters: {{{given}}}}}"
    )
    events = heard("--wheels", "--awake", "--config", config, path)
    forward, stop = (event["time"] for event in events if "command" in event)
    steps = [(event["time"], event["linear"]) for event in events if "linear" in event]
    assert steps[0][0] == forward and max(speed for _, speed in steps) == 0.2
    assert steps[-1][1] == 0 and stop < steps[-1][0] < stop + 0.4
    assert not (tmp_path / "state").exists()
    asleep = tool("recognize", "--wheels", path).stdout
    assert "needs the wake word" in asleep and "moving" not in asleep


def test_audio_that_the_driver_would_withhold_halts_the_replayed_chair(tmp_path):
    audio = np.concatenate([scene("forward", snr_db=25), np.zeros((RATE, 8), np.float32)])
    soundfile.write(path := tmp_path / "ride.wav", audio, RATE)
    lines = tool("recognize", "--wheels", "--awake", path).stdout.splitlines()
    moving, withheld, held = (
        next(number for number, line in enumerate(lines) if words in line)
        for words in ("moving forward", "audio withheld", "held: nothing is being heard")
    )
    assert moving < withheld < held


def test_a_ride_needs_neither_ros_nor_a_serial_line():
    absent = "import sys; sys.modules.update(dict.fromkeys(['rclpy', 'serial', 'termios']))"
    subprocess.run([sys.executable, "-c", f"{absent}; import wheelchair_replay.ride"], check=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.wav", "no such file"),
        ("empty.wav", "empty"),
        ("cut.wav", "cut off"),
        ("cut.flac", "cut off"),
        ("text.wav", "cannot be read as audio"),
        ("six.wav", "has 6 channels, but the array has 8"),
    ],
)
def test_a_bad_file_gets_one_line(audio, tmp_path, name, cause):
    path = tmp_path / name
    if name.startswith(("cut", "six")):
        soundfile.write(path, audio[:, : 6 if name == "six.wav" else 8], RATE)
    if name.startswith("cut"):
        path.write_bytes(path.read_bytes()[:50_000])
    elif name.startswith(("empty", "text")):
        path.write_text("hello" * name.startswith("text"))
    line = refusal("recognize", path)
    assert name in line and cause in line


@pytest.mark.parametrize("option", ["--array", "--language", "--voice", "--config"])
def test_a_missing_settings_file_gets_one_line(audio, tmp_path, option):
    soundfile.write(path := tmp_path / "ride.wav", audio, RATE)
    assert "nowhere" in refusal("recognize", option, "nowhere", path, path)
