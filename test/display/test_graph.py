"""The display on the real graph."""

import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect
from std_srvs.srv import SetBool
from visualization_msgs.msg import MarkerArray

from display.sound_server import sound_server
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


def test_the_page_follows_the_wheels_outlives_faults_and_ends_finished(tab, port):
    def shows(selector, text):
        expect(tab.locator(selector)).to_have_text(text)

    def get_moving():
        shows("#headline", "Stopped")
        rig.await_ready()
        rig.get_moving()
        shows("#headline", "Going forward")

    with Rig([CHAIR], start=False) as rig:
        markers = rig.listen(MarkerArray, "/markers")
        with socket.create_server(("127.0.0.1", port)):
            options = f"--layout joined --markers --display --display-port {port}"
            run = rig.start_whole(*options.split())
            wait_for(lambda: "already in use" in rig.text("display"), 30, "the port is missed")
        wait_for(lambda: address(port) in rig.text("display"), 30, "the port is free")
        tab.goto(address(port))
        get_moving()
        shows("#word", "forward")
        shows("#left", "0.30")
        shows("#battery", "Battery 87%")
        expect(tab.locator("#levels .ok")).to_have_count(8)
        tab.keyboard.press("Escape")
        rig.await_still(10)
        shows("#detail", "The stop button was pressed.")
        outline = next(each for each in markers[-1].markers if each.ns == "outline")
        assert (outline.points[0].x, outline.points[0].y) == (0.7, 0.325)

        tab.get_by_role("button", name="Lock").click()
        shows("#headline", "Locked")
        tab.get_by_role("button", name="Hold to unlock").hover()
        tab.mouse.down()
        shows("#headline", "Stopped")
        tab.mouse.up()
        publishers = rig.node.get_publisher_names_and_types_by_node("display", "/")
        assert {name for name, _ in publishers} <= {"/diagnostics", "/parameter_events", "/rosout"}
        clients = rig.node.get_client_names_and_types_by_node("display", "/")
        assert {name for name, _ in clients} == {"/stop", "/lock"}

        rig.microphone.spoil = lambda block: block * (np.arange(8) > 1)
        shows("#levels .failed", ["0 failed", "1 failed"])
        shows("#notices", "Microphones 0 and 1 have failed.")
        rig.microphone.spoil = lambda _block: None
        expect(tab.locator("#microphones")).to_have_class("stale")
        shows("#notices", "No sound is arriving from the microphones.")
        rig.microphone.spoil = None

        get_moving()
        run.terminate()
        run.wait(20)
        assert rig.still()
    tab.wait_for_timeout(500)  # in which the page finds that its server has gone
    shows("#headline", "Finished")
    shows("#word", "forward")
    expect(tab.locator("#map")).to_be_visible()


def beeps(path):
    """The seconds of each that has ended."""
    samples = np.fromfile(path, "<f4")
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    loud = np.abs(frames @ np.exp(2j * np.pi * PITCH_HZ / RATE * np.arange(160))) > 0.05
    edges = np.flatnonzero(np.diff(loud, prepend=False))
    return [(end - start) / 100 for start, end in zip(edges[::2], edges[1::2], strict=False)]


def test_tones_need_no_page_and_outlive_their_loudspeaker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speaker")

    def sounded(tone):
        last = beeps(folder / "played")[-len(tone.value) :]
        return last == pytest.approx(list(tone.value), abs=0.04)

    with Rig([CHAIR], start=False) as rig:
        with sound_server(folder, record=True) as environment:
            rig.start_whole("--layout", "joined", "--tones", environment=environment)
            wait_for(lambda: rig.text("display") == "page off, tones on", 30, "the display")
            rig.get_moving()
            wait_for(lambda: sounded(Tone.HEARD), 10, "the tone for a command")
        rig.microphone.say("stop")
        wait_for(lambda: "no tones" in rig.text("display"), 20, "the loudspeaker is missed")
        rig.await_still()
        with sound_server(folder, record=True):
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
