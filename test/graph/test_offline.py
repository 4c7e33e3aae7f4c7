"""No command contacts another computer, or leaves a file that the docs do not name."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from graph.computers import Computer
from wheelchair_core.commands import COMMANDS
from wheelchair_sim import demo_scene
from wheelchair_sim.demo_scene import DEMO_SCRIPT, Line, write_scene
from wheelchair_sim.testing.processes import COMMAND

CLIPS = Path(demo_scene.__file__).with_name("demo_clips")
# docs/install.md lists these.
OF_ROS = r"shm/lttng-ust-wait-[\d-]+"
OF_SOUND = r"\.config(/pulse.*)?|tmp/pulse-\w+|shm/jack_db-\d+(/.*)?"
DOCUMENTED = rf"{OF_ROS}|{OF_SOUND}|\.ros(/wheelchair_voice)?|\.(cache|config)(/matplotlib.*)?"


class Watched(Computer):
    """A computer with a new home folder, whose routes and name server lie beyond a watched wire."""

    def __init__(self, folder):
        super().__init__()
        self.wire_to(self.enter_context(Computer()))
        self.set_address("10.213.0.1")
        self.home, self.work, self._resolver = folder / "home", folder / "work", folder / "resolver"
        self._resolver.write_text("nameserver 10.213.0.9\n")
        for each in (self.home / "tmp", self.home / "shm", self.work):
            each.mkdir(parents=True)

    def begin(self, *words, **environment):
        bare = {
            "HOME": str(self.home),
            "TMPDIR": str(self.home / "tmp"),
            "PATH": os.environ["PATH"],
        }
        # `ip netns exec` gives each command its own mounts.
        script = 'mount --bind "$0" /etc/resolv.conf && mount --bind ~/shm /dev/shm && exec "$@"'
        process = subprocess.Popen(
            [*self.prefix, "sh", "-c", script, self._resolver, *words],
            env=bare | environment,
            cwd=self.work,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *words, **environment):
        process = self.begin(*words, **environment)
        output = process.communicate(timeout=120)
        return subprocess.CompletedProcess(words, process.returncode, *output)

    def traces(self, allowed="(?!)"):
        """The packets that it has sent, and what else lies in its home and temporary folders."""
        left = {str(path.relative_to(self.home)) for path in self.home.rglob("*")} - {"tmp", "shm"}
        return self.packets_sent(), {name for name in left if not re.fullmatch(allowed, name)}


@pytest.fixture
def computer(tmp_path):
    with Watched(tmp_path) as watched:
        yield watched


def test_the_watch_sees_a_name_being_looked_up_and_a_file_being_left(computer):
    lookup = "touch ~/.id /dev/shm/id; getent hosts example.invalid"
    computer.run("sh", "-c", lookup, RES_OPTIONS="timeout:1 attempts:1")
    packets, files = computer.traces()
    assert packets > 0 and files == {".id", "shm/id"}


@pytest.mark.real_time
def test_the_demo_obeys_the_rider_alone_in_a_domain_of_its_own_and_leaves_no_trace(computer):
    others = {"ROS_DOMAIN_ID": "7", "RMW_IMPLEMENTATION": "rmw_cyclonedds_cpp"}
    done = computer.run(COMMAND, "demo", "--headless", **others)
    assert (done.returncode, done.stderr) == (0, "")
    spoken = " ".join(line.word for line in DEMO_SCRIPT if line.talker == "rider")
    words = re.findall("[a-z]+", spoken.replace("wheelchair", "wake"))
    said = [word for word in words if word in COMMANDS]
    assert re.findall(r'heard "(\w+)"', done.stdout) == said
    assert "not the rider" in done.stdout
    speeds = re.findall("wheels: (.*)", done.stdout)
    assert speeds[0] == "left +0.30 m/s, right +0.30 m/s"
    assert speeds[-1] == "left +0.00 m/s, right +0.00 m/s"
    assert int(re.search(r"ROS_DOMAIN_ID=(\d+)", done.stdout)[1]) >= 215
    assert computer.traces(OF_ROS) == (0, set()) and not any(computer.work.iterdir())


def test_the_commands_for_recordings_leave_only_what_they_were_asked_for_and_the_drives_state(
    computer,
):
    work = computer.work
    words = ("forward", "backward", "left", "right", "stop") * 3
    write_scene(work / "words.wav", [Line(1.5 + 0.9 * n, "rider", w) for n, w in enumerate(words)])
    write_scene(work / "short.wav", [], 0.5)
    (work / "said").mkdir()
    shutil.copy(work / "words.wav", work / "said" / "seated.wav")
    (work / "takes" / "left").mkdir(parents=True)
    for number in range(3):
        shutil.copy(CLIPS / "rider-left.flac", work / "takes" / "left" / f"{number}.flac")
    for line in (
        "recognize --wheels words.wav",
        "simulate --speech takes --noise takes --snr 20 --words 1 --out scenes",
        "evaluate scenes --plot plot.png",
        "check --input words.wav",
        "calibrate --input words.wav --out array.yaml",
        "enroll --from takes --out rider.voice",
        "setup --from said --out fitted",
        "practice --headless --input takes/left/0.flac",
        "run --input short.wav --layout joined --display --markers --record ride",
    ):
        done = computer.run(COMMAND, *line.split())
        assert done.returncode == 0, done
    assert computer.traces(DOCUMENTED) == (0, set())
    asked = {"scenes", "plot.png", "array.yaml", "rider.voice", "fitted", "ride"}
    given = {"words.wav", "short.wav", "takes", "said"}
    assert {path.name for path in work.iterdir()} == given | asked


def test_the_commands_for_a_chair_work_without_a_network_and_leave_only_the_drives_state(computer):
    port = "--port", "port", "--protocol", "roboteq"
    assert "no drive answers" in computer.run(COMMAND, "status").stderr
    emulator = computer.begin(COMMAND, "emulate", *port)
    assert "An emulated roboteq" in emulator.stdout.readline()
    assert (
        computer.run(COMMAND, "fit-wheels", "chair.yaml", *port).returncode == 1
    )  # Nobody answers.
    drive = computer.begin(COMMAND, "run", "--part", "drive", *port)
    assert "held: " in drive.stderr.readline()
    for request in ("lock", "status", "stop", "reset", "unlock"):
        done = computer.run(COMMAND, request)
        assert done.returncode == 0 and ("locked" in done.stdout) == (request != "unlock"), done
    for process in (drive, emulator):
        process.terminate()
        assert "wheels" not in process.communicate(timeout=20)[0]
    assert computer.traces(DOCUMENTED) == (0, set()) and not any(computer.work.iterdir())
