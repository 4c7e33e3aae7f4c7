"""The display on the real graph."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect
from std_srvs.srv import SetBool

from graph import test_installation
from wheelchair_bringup import description
from wheelchair_bringup.arguments import Options
from wheelchair_bringup.description import describe
from wheelchair_core.blocks import RATE
from wheelchair_core.errors import UserError
from wheelchair_display.settings import address
from wheelchair_display.tones import PITCH_HZ, Tone
from wheelchair_sim.testing.processes import COMMAND, command, wait_for
from wheelchair_sim.testing.rig import Rig

CHAIR = "whill"
launch = test_installation.launch


def test_the_page_shows_the_chair_stops_it_and_outlives_faults(tab, priority, port):
    with Rig([CHAIR], start=False) as rig:
        with socket.create_server(("127.0.0.1", port)):
            rig.start_whole(*f"--layout joined --no-tones --display --display-port {port}".split())
            wait_for(lambda: "already in use" in rig.text("display"), 30, "the port is missed")
            rig.get_moving()
        wait_for(lambda: address(port) in rig.text("display"), 30, "the port is free")
        assert rig.log.count("already in use") == 1
        tab.goto(address(port))
        expect(tab.locator("#word")).to_have_text("forward")
        expect(tab.locator("#sounds-text")).to_contain_text("right")  # the fan
        expect(tab.locator("#levels .ok")).to_have_count(8)
        expect(tab.locator("#battery")).to_have_text("Battery 87%")

        rig.microphone.say("stop")
        expect(tab.locator("#headline")).to_have_text("Stopped")
        rig.await_ready()
        rig.get_moving()
        expect(tab.locator("#headline")).to_have_text("Moving forward")
        expect(tab.locator("#left")).to_have_text("0.30")
        expect(tab.locator("#path-text")).to_have_text(re.compile(r"^(?!0\.0).*\s+Measured"))
        tab.keyboard.press("Escape")
        rig.await_still(10)
        expect(tab.locator("#detail")).to_have_text("the stop button")

        assert rig.set_parameter("wheel_controller", "awake", False).successful
        expect(tab.locator("#awake")).to_have_text("Asleep")
        rig.await_ready()
        rig.microphone.say("left")
        expect(tab.locator("#reason")).to_have_text("“left”: needs the wake word first")
        rig.microphone.spoil = lambda block: block * (np.arange(8) != 5)
        expect(tab.locator("#levels .failed")).to_have_text("5 failed")

        publishers = rig.node.get_publisher_names_and_types_by_node("display", "/")
        assert {name for name, _ in publishers} <= {"/diagnostics", "/parameter_events", "/rosout"}
        clients = rig.node.get_client_names_and_types_by_node("display", "/")
        assert [name for name, _ in clients] == ["/stop"]

        (drive,) = rig.processes("wheel_controller")
        with ExitStack() as frozen:
            drive.send_signal(signal.SIGSTOP)
            frozen.callback(drive.send_signal, signal.SIGCONT)
            expect(tab.locator("#detail")).to_contain_text("The drive is not reporting")
        expect(tab.locator("#headline")).to_have_text("Stopped")

        rig.processes("display")[0].kill()
        expect(tab.locator("#word")).to_have_text("None yet")  # from the one that took its place
        assert rig.processes("wheel_controller") == [drive] and rig.still()
    expect(tab.locator("#detail")).to_contain_text("The connection is lost")


@contextmanager
def loudspeaker(folder):
    """Gives the environment that makes it the default output. All that it plays goes to a file."""
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        pytest.skip("the virtual loudspeaker needs the packages in .ci/run")
    (folder / "socket").unlink(missing_ok=True)
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }")
    environment = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
    environment["PULSE_SERVER"] = f"unix:{folder}/socket"
    with ExitStack() as stack:

        def start(*words, **options):
            process = subprocess.Popen(words, env=os.environ | environment, **options)
            stack.callback(process.wait)
            stack.callback(process.kill)

        start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"),
            "--load=module-null-sink sink_name=speaker rate=48000 channels=1 norewinds=1",
            f"--load=module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
        )
        wait_for((folder / "socket").exists, 20, "PulseAudio")
        layout = "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=50"
        played = stack.enter_context((folder / "played").open("wb"))
        start("parec", "--device=speaker.monitor", *layout, stdout=played)
        yield environment


def beeps(path):
    """The seconds of each that has ended."""
    samples = np.fromfile(path, "<f4")
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    loud = np.abs(frames @ np.exp(2j * np.pi * PITCH_HZ / RATE * np.arange(160))) > 0.05
    edges = np.flatnonzero(np.diff(loud, prepend=False))
    return [(end - start) / 100 for start, end in zip(edges[::2], edges[1::2], strict=False)]


def test_tones_need_no_page_and_outlive_their_loudspeaker(priority, tmp_path_factory):
    folder = tmp_path_factory.mktemp("speaker")

    def sounded(tone):
        last = beeps(folder / "played")[-len(tone.value) :]
        return last == pytest.approx(list(tone.value), abs=0.04)

    with Rig([CHAIR], start=False) as rig:
        with loudspeaker(folder) as environment:
            rig.start_whole("--layout", "joined", "--tones", environment=environment)
            wait_for(lambda: rig.text("display") == "page off, tones on", 30, "the display")
            rig.get_moving()
            wait_for(lambda: sounded(Tone.HEARD), 10, "the tone for a command")
        rig.microphone.say("stop")
        wait_for(lambda: "no tones" in rig.text("display"), 20, "the loudspeaker is missed")
        rig.await_still()
        with loudspeaker(folder):
            rig.call(SetBool, "lock", data=True)
            wait_for(lambda: sounded(Tone.FAULT), 20, "the tone for a fault")
        assert "Traceback" not in rig.log


@pytest.mark.parametrize(
    ("options", "has_loudspeaker", "started"),
    [
        (Options(), True, True),
        (Options(), False, False),
        (Options(tones=False), True, False),
        (Options(part="hearing"), True, False),
        (Options(display=True), False, True),
    ],
)
def test_the_node_runs_only_where_it_has_a_job(monkeypatch, options, has_loudspeaker, started):
    monkeypatch.setattr(description, "has_loudspeaker", lambda: has_loudspeaker)
    nodes = describe(None, {"input": "topic:/mic"}, options)
    assert ("display" in [node.name for node in nodes]) == started


def test_the_launch_file_offers_it(launch):
    *_, node = launch(display="true", display_port="9000", tones="false")
    wanted = {"display:page:=true", "display:display_port:=9000", "display:tones:=false"}
    assert node.executable == "display" and node.respawn and wanted <= set(node.ros_arguments)
    with pytest.raises(UserError, match="display_port must be a whole number"):
        launch(display="true", display_port="http")


def test_an_impossible_port_gets_one_line():
    done = command("run", "--part", "drive", "--display", "--display-port", "80000")
    assert done.stderr == "wheelchair-voice: display_port must be from 1024 to 65535, not 80000\n"


def test_the_demo_opens_its_page_once_it_is_served(tmp_path):
    (browser := tmp_path / "browser").write_text(
        f"#!{sys.executable}\nimport pathlib, sys, urllib.request as web\n"
        "page = web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()\n"
        f"pathlib.Path({str(tmp_path / 'seen')!r}).write_bytes(page)\n"
    )
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen([COMMAND, "demo"], env=environment, stdout=subprocess.PIPE) as demo:
        try:
            wait_for((tmp_path / "seen").exists, 60, "the browser")
        finally:
            demo.terminate()
        assert b"Opening the display at http://127.0.0.1:" in demo.stdout.read()
    assert "STOP" in (tmp_path / "seen").read_text()
