"""`wheelchair-voice run` and `demo`, as a user starts them."""

import json
import os
import re
import signal
import subprocess

import numpy as np
import psutil
import pytest
import soundfile
from geometry_msgs.msg import Twist
from wheelchair_voice.msg import Hearing

from benchmarks.rig import COMMAND, Rig, wait_for
from wheel_controller.motion import STILL
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.recording import read_blocks
from wheelchair_core.ros.messages import stamp_of
from wheelchair_core.ros.names import NODES
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_tools.demo_scene import DEMO_SCRIPT, Line, write_scene


def command(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


@pytest.mark.parametrize("method", ["neural", "paper"])
def test_the_graph_hears_every_block_of_a_recording_just_as_recognize_does(tmp_path, method):
    words = ["forward", "left", "stop"]
    script = [Line(1.5 + 1.5 * count, "rider", word) for count, word in enumerate(words)]
    write_scene(scene := tmp_path / "scene.wav", script, 6.0)
    with Rig([], drive=["awake: true", "publish_tf: false"], start=False) as rig:
        beats, twists = [], []
        rig.node.create_subscription(Hearing, "hearing", beats.append, 200)
        rig.node.create_subscription(Twist, "cmd_vel", twists.append, 200)
        options = "--method", method, "--cmd-vel", "twist", "--bench-test"
        run = rig.run("--input", scene, *options)
        wait_for(lambda: beats, 40, "hearing")
        assert rig.node.count_publishers("/tf") == 0
        assert run.wait(30) == 0, rig.log
    assert len(beats) == len(list(read_blocks(scene, 8)))
    assert all(beat.test_only for beat in beats)
    live = [
        (each.command, (round((stamp_of(beat) - stamp_of(beats[0])) / BLOCK_NS) + 1) * BLOCK_S)
        for beat in beats
        for each in beat.decisions
        if each.command
    ]
    printed = command("recognize", "--json", "--method", method, scene).stdout
    offline = [json.loads(line) for line in printed.splitlines()]
    assert live == [(each["command"], pytest.approx(each["time"], abs=1e-3)) for each in offline]
    assert [name for name, _ in live] == words
    assert max(each.linear.x for each in twists) > 0 == twists[-1].linear.x


def test_a_recording_drives_the_wheels_until_the_recogniser_is_killed(tmp_path):
    script = [
        Line(1.5, "rider", "forward"),
        Line(3.5, "rider", "stop"),
        Line(5.5, "bystander", "backward"),
        Line(7.5, "rider", "forward"),
    ]
    write_scene(scene := tmp_path / "scene.wav", script, 11.0)
    with Rig(["sabertooth"], start=False) as rig:
        run = rig.run("--input", scene, *rig.port_arguments("sabertooth"))
        wait_for(rig.moving, 40, "forward")
        rig.await_still(4)
        assert "told to" in rig.text("sabertooth")
        wait_for(rig.moving, 8, "forward again")
        rig.processes("command_recognizer")[0].kill()
        rig.await_still(1)
        changes = len(history := rig.chairs["sabertooth"].history)
        assert run.wait(30) == 0
    assert len(history) == changes
    assert all(wheels.left == wheels.right >= 0 for _, wheels in history)
    assert [wheels for _, wheels in history].count(STILL) == 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_run_while_moving_stops_the_chair_and_leaves_nothing_behind(number):
    with Rig(["whill"], start=False) as rig:
        run = rig.run("--input", "topic:/mic", *rig.port_arguments("whill"))
        rig.await_ready()
        rig.get_moving()
        nodes = psutil.Process(run.pid).children()
        assert len(nodes) == len(NODES)
        for process in [run, *nodes] if number == signal.SIGINT else [run]:  # as Ctrl-C does
            process.send_signal(number)
        run.wait(20)
        wait_for(lambda: not any(map(_alive, nodes)), 10, "the nodes have gone")
        chair = rig.chairs["whill"]
        assert (chair.wheels, chair.timeouts, chair.joystick_locked) == (STILL, 0, False)
        assert "Traceback" not in rig.log


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_demo_obeys_the_rider_alone_in_a_domain_of_its_own(tmp_path):
    done = command("demo", "--headless", cwd=tmp_path, env=os.environ | {"ROS_DOMAIN_ID": "7"})
    assert (done.returncode, done.stderr) == (0, "")
    said = [line.word for line in DEMO_SCRIPT if line.talker == "rider" and line.word != "hello"]
    assert re.findall(r'heard "(\w+)"', done.stdout) == said
    assert "not the rider" in done.stdout
    speeds = re.findall("wheels: (.*)", done.stdout)
    assert speeds[0] == "left +0.30 m/s, right +0.30 m/s"
    assert speeds[-1] == "left +0.00 m/s, right +0.00 m/s"
    assert int(re.search(r"ROS_DOMAIN_ID=(\d+)", done.stdout)[1]) >= 215


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name, channels in (("good.wav", 8), ("stereo.wav", 2)):
        soundfile.write(folder / name, np.zeros((16_000, channels)), 16_000)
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
        ("--part drive --config state.yaml", "state_dir"),
    ],
)
def test_bad_input_gives_one_clear_line(inputs, arguments, words):
    done = command("run", *arguments.split(), cwd=inputs)
    (line,) = done.stderr.splitlines()
    assert words in line
    assert done.returncode == 1
