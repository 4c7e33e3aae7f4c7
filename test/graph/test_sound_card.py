"""Live capture through PortAudio and ALSA, from an eight-channel device made with PulseAudio."""

import os
import pickle
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import soxr

from spoken import commands, scene
from wheelchair_sim.demo_scene import Line, render_scene
from wheelchair_sim.testing.processes import COMMAND, command, wait_for
from wheelchair_sim.testing.rig import Rig


def test_a_recording_from_the_card_is_exact_and_follows_the_channel_map(card):
    count = np.arange(20 * 16_000)[:, None]
    script = (
        "import pickle, sys; from wheelchair_fitting.live_audio import *;"
        "settings = DriverSettings(input='armr', channel_map='7 0 3 4');"
        "pickle.dump(record(settings, 4, 1.0), sys.stdout.buffer)"
    )
    with card.plugged((8 * count + np.arange(8)) / 2**22) as play:
        play()
        time.sleep(0.5)
        environment = os.environ | card.environment
        recorded = subprocess.check_output([sys.executable, "-c", script], env=environment)
        missing = command("run", "--input", "respeaker", env=environment)
    numbers = pickle.loads(recorded) * 2**22
    assert numbers.shape == (16_000, 4)
    expected = numbers[-1, 1] + 8 * np.arange(-7999, 1)[:, None] + [7, 0, 3, 4]
    np.testing.assert_array_equal(numbers[-8000:], expected)
    (line,) = missing.stderr.splitlines()
    assert "respeaker" in line and "armrests" in line


def test_the_graph_drives_from_a_card_halts_when_it_goes_and_finds_it_under_another_index(card):
    said = render_scene([Line(start_s, "rider", "forward") for start_s in (2.0, 4.5, 7.0)], 12.0)
    quiet = render_scene([], 15.0).audio()
    with Rig(["whill"], start=False) as rig:
        with card.plugged(soxr.resample(said.audio(), 16_000, 48_000), 48_000) as play:
            arguments = "--input", "armrests", "--layout", "joined", *rig.port_arguments("whill")
            rig.run(*arguments, environment=card.environment)
            wait_for(lambda: "muted" in rig.text("mic_array_driver"), 40, "silence")
            play()
            wait_for(rig.moving, 12, "forward")
        rig.await_still()
        changes = len(rig.chairs["whill"].history)
        wait_for(lambda: "sound card" in rig.text("mic_array_driver"), 10, "the card is missed")
        with card.plugged(quiet, other_cards="pcm.another { type null }") as play:
            play()
            rig.await_ready()
        assert len(rig.chairs["whill"].history) == changes
        assert "Traceback" not in rig.log


def test_the_cards_buffer_is_cut_into_periods_of_8_ms(card):
    script = """
from mic_array_driver.sound_card import DriverSettings, SoundCard
card = SoundCard(DriverSettings(input="armr"), 8)
card.read(0, 0)
print(card._stream.latency)
"""
    with card.plugged(np.zeros((1, 8))):
        latency = subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | card.environment
        )
    assert float(latency) == pytest.approx(0.160 - 0.008)  # the buffer, less one period


def test_ctrl_c_ends_a_check_of_a_live_card_without_complaint(card):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    options |= {"env": os.environ | card.environment, "start_new_session": True}
    with (
        card.plugged(scene(start_s=30)) as play,
        subprocess.Popen([COMMAND, "check", "--input", "armrests"], **options) as process,
    ):
        play()
        next(line for line in process.stdout if "rider:" in line)
        time.sleep(0.5)
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stdout.read()
    assert "leak" not in rest and "Traceback" not in rest


def test_a_rider_enrols_a_word_at_the_prompts(card, tmp_path):
    out, quiet = tmp_path / "rider.voice", scene(start_s=60, snr_db=25)
    words = [COMMAND, "enroll", "--input", "armrests", "--commands", "left", "--takes", "3"]
    options = {"env": os.environ | card.environment, "stdout": subprocess.PIPE, "text": True}
    with card.plugged(quiet) as play, subprocess.Popen([*words, "--out", out], **options) as enroll:
        play()
        for line in enroll.stdout:
            if line.endswith("now!\n"):
                play(scene("banana", snr_db=40))
    assert enroll.returncode == 0
    assert commands(scene("banana", "coffee"), voice=str(out)) == ["left"]
