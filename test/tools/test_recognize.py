import json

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
