"""`wheelchair-voice run`, as a user starts it."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from geometry_msgs.msg import Twist
from rosbags.rosbag2 import Reader
from rosgraph_msgs.msg import Clock
from wheelchair_voice.msg import Hearing

from wheel_controller.motion import STILL
from wheelchair_core.bag_writer import write_bag
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.recording import read_blocks
from wheelchair_core.ros.messages import AudioDataStamped, header, stamp_of
from wheelchair_core.ros.names import NODES
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.demo_scene import Line, write_scene
from wheelchair_sim.testing.processes import command, wait_for
from wheelchair_sim.testing.rig import PATIENT, Rig

WORDS = ["forward", "left", "stop"]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    script = [Line(1.5 + 1.7 * count, "rider", word) for count, word in enumerate(WORDS)]
    write_scene(path := tmp_path_factory.mktemp("scene") / "scene.wav", script, 6.4)
    return path


def recognized(*arguments):
    done = command("recognize", "--json", *arguments)
    assert not done.stderr
    events = map(json.loads, done.stdout.splitlines())
    return [(each["command"], pytest.approx(each["time"], abs=1e-3)) for each in events]


def heard(beats):
    return [
        (each.command, (round((stamp_of(beat) - stamp_of(beats[0])) / BLOCK_NS) + 1) * BLOCK_S)
        for beat in beats
        for each in beat.decisions
        if each.command
    ]


@pytest.mark.parametrize(
    ("method", "layout", "storage"), [("neural", "separate", None), ("paper", "joined", "mcap")]
)
def test_the_graph_hears_every_block_of_a_recording_just_as_recognize_does(
    scene, tmp_path, method, layout, storage
):
    blocks, source, ride = list(read_blocks(scene, 8)), scene, tmp_path / """a:=1, "é" $(x) \\'"""
    if storage:
        write_bag(source := tmp_path / "bag", np.concatenate(blocks), storage)
    with Rig([], [*PATIENT, "publish_tf: false"], start=False) as rig:
        beats, twists = rig.listen(Hearing, "hearing"), rig.listen(Twist, "cmd_vel")
        options = "--method", method, "--layout", layout, "--cmd-vel", "twist", "--bench-test"
        run = rig.run("--input", source, "--record", ride, *options)
        # The playback waits for the graph's own nodes, but knows nothing of this listener.
        wait_for(lambda: rig.processes("wheel_controller"), 20, "the drive")
        (drive,) = rig.processes("wheel_controller")
        drive.suspend()
        try:
            wait_for(lambda: "command_recognizer" in rig.status, 40, "the recogniser")
        finally:
            drive.resume()
        wait_for(lambda: beats, 40, "hearing")
        assert rig.node.count_publishers("/tf") == 0
        assert run.wait(30) == 0, rig.log
    assert len(beats) == len(blocks)
    assert all(beat.test_only for beat in beats)
    assert [name for name, _ in heard(beats)] == WORDS
    assert recognized("--method", method, scene, ride) == 2 * heard(beats)
    assert max(each.linear.x for each in twists) > 0 == twists[-1].linear.x


def test_a_bag_that_is_played_into_the_graph_drives_on_simulated_time(scene, tmp_path):
    """Sends what `ros2 bag play --clock` does: the stored bytes, and their time on /clock."""
    write_bag(bag := tmp_path / "bag", np.concatenate(list(read_blocks(scene, 8))))
    with Rig(["roboteq"], PATIENT, start=False) as rig, Reader(bag) as reader:
        beats = rig.listen(Hearing, "hearing")
        audio = rig.node.create_publisher(AudioDataStamped, "audio", 10)
        clock = rig.node.create_publisher(Clock, "/clock", 1)
        rig.run("--use-sim-time", *rig.port_arguments("roboteq"))
        wait_for(lambda: set(NODES[1:-1]) | {"roboteq"} <= set(rig.status), 40, "every node")
        time.sleep(1)
        offset_s = time.monotonic() - reader.start_time / 1e9
        for _, time_ns, data in reader.messages(reader.topics["/audio"].connections):
            time.sleep(max(time_ns / 1e9 + offset_s - time.monotonic(), 0))
            clock.publish(Clock(clock=header(time_ns).stamp))
            audio.publish(bytes(data))
        rig.await_drives("nothing is being heard")
        assert not rig.processes("mic_array_driver")
    assert heard(beats) == recognized(bag)
    assert max(wheels.left for _, wheels in rig.chairs["roboteq"].history) > 0


def test_a_recording_drives_the_wheels_until_the_recogniser_is_killed(tmp_path):
    write_scene(scene := tmp_path / "scene.wav", [Line(1.5, "rider", "forward")], 5.0)
    with Rig(["sabertooth"], PATIENT, start=False) as rig:
        run = rig.run("--input", scene, *rig.port_arguments("sabertooth"))
        wait_for(rig.moving, 40, "forward")
        rig.processes("command_recognizer")[0].kill()
        rig.await_still()
        assert "nothing is being heard" in rig.log.rpartition("moving")[2]
        changes = len(history := rig.chairs["sabertooth"].history)
        assert run.wait(30) == 0
    assert len(history) == changes
    assert all(wheels.left == wheels.right >= 0 for _, wheels in history)
    assert [wheels for _, wheels in history].count(STILL) == 2


def test_a_node_starts_no_blas_threads_whatever_the_environment_says():
    with Rig(["whill", "roboteq"], start=False) as rig:
        for protocol, threads in (("whill", "1"), ("roboteq", "")):
            environment = {"OPENBLAS_NUM_THREADS": threads, "OMP_NUM_THREADS": threads}
            node = Path(sys.prefix, "lib", "wheelchair_voice", "wheel_controller")
            arguments = (
                "--ros-args",
                "-p",
                f"protocol:={protocol}",
                "-p",
                f"state_dir:={rig.folder}",
            )
            rig.launch(node, *arguments, environment=environment)
        rig.await_drives("nothing is being heard")
        told, left_alone = (psutil.Process(run.pid).num_threads() for run in rig.runs)
    assert left_alone == told
