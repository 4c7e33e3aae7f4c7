"""`wheelchair-voice practice`, as it is typed."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from display.browser import assert_accessible, assert_fits
from display.sound_server import sound_server
from practice.voice import recording
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.testing.processes import COMMAND, command

# A laptop that has neither ROS nor the modules that only POSIX systems have.
WITHOUT_ROS = """
import sys
for name in "rclpy wheelchair_voice std_msgs serial termios tty pty pwd grp resource".split():
    sys.modules[name] = None
import subprocess
sys.modules["fcntl"] = None
from wheelchair_cli.main import main
sys.exit(main())
"""


def test_a_stereo_recording_drives_without_ros_and_a_real_chairs_config_touches_nothing(tmp_path):
    script = "right", 1, "wheelchair", 1, "forward", 2, "stop"
    voice = recording(tmp_path / "voice.wav", *script, rate=44100, channels=2)
    with EMULATORS["whill"](tmp_path / "port") as chair:
        (config := tmp_path / "chair.yaml").write_text(
            f"/**:\n  ros__parameters:\n    port: {chair.port}\n    protocol: whill\n"
            f"    cmd_vel: twist\n    state_dir: {tmp_path / 'state'}\n    require_enable: true\n"
            "    input: a sound card\n    ranges: sonar\n"
        )
        options = "--headless", "--input", voice, "--config", config, "--summary", "out.csv"
        done = subprocess.run(
            [sys.executable, "-c", WITHOUT_ROS, "practice", *options],
            capture_output=True,
            text=True,
            cwd=tmp_path,
        )
        assert chair._read() == b""
    assert (done.returncode, done.stderr) == (0, "")
    events = (
        "right +Not obeyed",
        "Wake the chair",
        "Go forward",
        "Going forward",
        "Stopped. It was told",
        r"From the start: x 0\.[4-9]",
    )
    assert re.search(".*".join([*events, "Finished", "Corridor: Words 4"]), done.stdout, re.DOTALL)
    assert {path.name for path in tmp_path.iterdir()} == {"voice.wav", "chair.yaml", "out.csv"}
    saved = (tmp_path / "out.csv").read_text("utf-8-sig")
    assert re.search(r"Corridor,With the scanner,4,[\d.]+,0,no\n.*forward,1,0", saved, re.DOTALL)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--input", "missing.wav"), "no such file"),
        (("--input", "array.wav"), "has 8 channels, and practice takes one or two"),
        (("--input", "array.wav", "--summary", "array.wav"), "exists"),
        (("--display-language", "fr"), "is not en or ja"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, options, message):
    soundfile.write(tmp_path / "array.wav", np.full((8000, 8), 0.1), 16000)
    done = command("practice", "--headless", *options, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert message in line and done.returncode == 1


@contextmanager
def practice(tab, *options, environment):
    """It is ended as by Ctrl-C."""
    words = [COMMAND, "practice", *map(str, options)]
    environment = os.environ | environment | {"BROWSER": "true"}
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            tab.goto(
                next(found[0] for line in process.stdout if (found := re.search(r"http\S+", line)))
            )
            yield
        finally:
            process.terminate()
            process.communicate(timeout=20)
    assert process.returncode == 0


@pytest.mark.real_time
def test_a_voice_on_a_sound_card_drives_the_chair_on_the_page(tab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("card")

    def shows(selector, text):
        expect(tab.locator(selector)).to_contain_text(text)

    # The microphone hears the tones too, as a laptop's does.
    with sound_server(folder) as environment, practice(tab, environment=environment):
        shows("#input-text", "it is muted")
        tab.get_by_role("button", name="Door").focus()
        tab.keyboard.press("Enter")
        shows("#task-title", "Door")
        tab.get_by_role("combobox").select_option("fan")
        tab.get_by_label("Obstacle scanner").uncheck()
        shows("#around-caption", "No obstacle sensor")
        voice = recording(folder / "voice.wav", 2.5, "wheelchair", 1, "forward", 1)
        subprocess.run(["paplay", voice], env=os.environ | environment, check=True)
        shows("#headline", "Going forward")
        shows("#word", "forward")
        shows("#input-text", "hears you well")
        shows("#sounds-caption", "Noise: ahead-right")
        tab.get_by_label("Motor noise").click()
        tab.keyboard.press("Space")
        shows("#detail", "The stop button was pressed.")
        expect(tab.get_by_label("Motor noise")).to_be_checked()
        shows("#task-words", "2")
        assert_accessible(tab)
        assert_fits(tab)
        tab.get_by_role("checkbox", name="left", exact=True).check()
        tab.get_by_role("button", name="Teach the ticked words").click()
        shows("#advice", "Say “left” (1 of 5).")
        tab.get_by_role("button", name="Cancel").click()
        shows("#headline", "Stopped")
    shows("#headline", "Finished")
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Save the summary").click()
    assert "wheelchair,1,0" in saved.value.path().read_text("utf-8-sig")


def test_with_no_microphone_the_page_says_so_in_japanese(tab, tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.none { type pulse }")
    environment = {
        "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"),
        "PULSE_SERVER": f"unix:{tmp_path}/none",
    }
    with practice(tab, "--language", "ja", environment=environment):
        expect(tab.locator("#input-text")).to_contain_text("マイクが見つかりません")
        expect(tab.locator("#headline")).to_have_text("音が聞こえません")
        assert set(re.findall("[A-Za-z]{2,}", tab.locator("body").inner_text())) == {"Esc", "dB"}
        assert_fits(tab, ["くるまいす", "ひだり", "ゆっくり"])


# It looks for its microphone every second, and the tone lasts longer than that.
TONES_AND_NO_MICROPHONE = """
import itertools, threading
from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import SoundCard
from wheelchair_display.loudspeaker import Loudspeaker
from wheelchair_display.tones import Tone
from wheelchair_practice.microphones import live

loudspeaker = Loudspeaker(playing := threading.Lock())
blocks = live(SoundCard(DriverSettings(input="absent"), 1), playing)
assert next(blocks).problem
loudspeaker.play(Tone.LOW_BATTERY, 0.1)
assert all(heard.problem for heard in itertools.islice(blocks, 50))
loudspeaker.close()
assert not loudspeaker.problem, loudspeaker.problem
"""


def test_looking_for_a_microphone_does_not_free_the_stream_of_a_tone(tmp_path_factory):
    with sound_server(tmp_path_factory.mktemp("card")) as environment:
        words = [sys.executable, "-c", TONES_AND_NO_MICROPHONE]
        subprocess.run(words, env=os.environ | environment, check=True, timeout=60)
