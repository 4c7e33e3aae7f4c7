"""What `wheelchair-voice run` refuses to start with."""

import os

import numpy as np
import pytest
import soundfile

from wheelchair_sim.testing.processes import command


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name, channels in (("good.wav", 8), ("stereo.wav", 2)):
        soundfile.write(folder / name, np.zeros((16_000, channels)), 16_000)
    os.link(folder / "good.wav", folder / "caf\udce9.wav")
    (folder / "empty.wav").touch()
    (folder / "cut.wav").write_bytes((folder / "good.wav").read_bytes()[:9000])
    (folder / "bad.yaml").write_text("/**: {ros__parameters: {sped: 1}}")
    (folder / "state.yaml").write_text("/**: {ros__parameters: {state_dir: good.wav/state}}")
    return folder


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--input missing.wav", "no such file"),
        ("--input empty.wav", "empty"),
        ("--input cut.wav", "cut off"),
        ("--input stereo.wav", "has 2 channels, but the array has 8"),
        ("--input no-such-card", "sound card"),
        ("--input good.wav --array missing.yaml", "missing.yaml"),
        ("--input good.wav --config bad.yaml", "did you mean 'speed'"),
        ("--input good.wav --port /dev/ttyNONE --protocol whill", "no such port"),
        ("--input good.wav --port good.wav --protocol whill", "not a serial port"),
        ("--input good.wav --port /dev/null", "needs a protocol"),
        ("--input good.wav --port /dev/null --protocol whill", "a recording may not drive"),
        ("--input topic:/mic --method paper --cmd-vel twist", "'paper' may not drive cmd_vel"),
        ("--input topic:/mic --array respeaker --cmd-vel twist", "cannot tell the rider"),
        ("--part drive --port /dev/null --protocol sabertooth", "fit-wheels"),
        ("--input good.wav --record good.wav/ride", "cannot record"),
        ("--input good.wav --record ride#1", "cannot hold #"),
        ("--input .", "no bag"),
        ("--input good.wav --method paper", "no word for wake"),
        ("--input good.wav --language missing.yaml", "missing.yaml"),
        ("--input good.wav --display --display-language missing.yaml", "missing.yaml"),
        ("--input caf\udce9.wav", "only UTF-8"),
        ("--input good.wav --record ~nobody-at-all/ride", "no home folder"),
        ("--part drive --scan front-laser", "'front-laser'"),
        ("--part hearing --layout joined --input topic:/2", "'/2/audio_info'"),
        ("--part drive --config state.yaml", "state_dir"),
    ],
)
def test_bad_input_gives_one_clear_line(inputs, arguments, words):
    done = command("run", "--no-tones", *arguments.split(), cwd=inputs)
    (line,) = done.stderr.splitlines()
    assert words in line
    assert done.returncode == 1
