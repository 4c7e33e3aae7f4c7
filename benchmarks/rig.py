"""The real graph between a live, scripted microphone and emulated chairs.

One hearing chain feeds a wheel_controller for each chair, so one fault tries every protocol.
"""

import os
import subprocess
import threading
import time
from collections import deque
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import rclpy
from audio_common_msgs.msg import AudioInfo
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock

from benchmarks import COMMAND
from wheel_controller.motion import STILL
from wheelchair_bringup.network import own_domain, with_network
from wheelchair_core.blocks import BLOCK_S, RATE
from wheelchair_core.recording import read_blocks
from wheelchair_core.ros.messages import AudioDataStamped, header, pack_audio
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.demo_scene import Line, clip, write_scene
from wheelchair_sim.emulators import EMULATORS

CHANNELS = 8
LINES = [("rider", word) for word in ("forward", "left", "stop", "shout", "hello")]
# For tests that are not about time, and cannot say a word again if a busy machine voids it.
PATIENT = ("awake: true", "hearing_timeout_s: 0.5", "max_delay_s: 0.5")
READY_S = 0.7  # after a fault has cleared, before a word can count
_QUIET_BLOCKS, _LINE_BLOCKS, CLIP_BLOCKS = 128, 64, 40


def wait_for(condition, seconds, what):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"no sign of this within {seconds} s: {what}")
        time.sleep(0.02)


def command(*arguments, **options):
    """Run `wheelchair-voice` to its end."""
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


@cache
def _sounds():
    """Blocks of the fan alone, and of each line over it."""
    starts = [_QUIET_BLOCKS + count * _LINE_BLOCKS for count in range(len(LINES))]
    script = [Line(start * BLOCK_S, *line) for start, line in zip(starts, LINES, strict=True)]
    with TemporaryDirectory() as folder:
        write_scene(path := Path(folder, "scene.wav"), script)
        blocks = list(read_blocks(path, CHANNELS))
    clips = [blocks[start : start + CLIP_BLOCKS] for start in starts]
    return blocks[16:_QUIET_BLOCKS], dict(zip(LINES, clips, strict=True))


class Microphone:
    """Publishes on /mic as a capture node does. `spoil` changes each block, or drops it with None.

    `clock`, if set, turns the real time in nanoseconds into one to publish on /clock.
    """

    def __init__(self, node):
        self.spoil = self.clock = None
        self.stamp_offset_ns = 0
        self.queued = deque()
        self.word_ended_at = self._word_s = 0.0
        self._quiet, self._clips = _sounds()
        self._audio = node.create_publisher(AudioDataStamped, "/mic/audio_stamped", 10)
        self._info = node.create_publisher(AudioInfo, "/mic/audio_info", 1)
        self._clock = node.create_publisher(Clock, "/clock", 1)
        self._rng = np.random.default_rng(0)
        self._count, self._origin, self._origin_ns = 0, time.monotonic(), time.time_ns()

    def say(self, word):
        samples = len(clip("rider", "ah" if word == "shout" else word))
        self.play(self._clips["rider", word], samples / RATE)

    def play(self, blocks, word_s):
        """`blocks` last CLIP_BLOCKS, and begin with a word of that length."""
        self._word_s, self.queued = word_s, deque(blocks)

    def publish_due(self):
        """Returns the seconds until the next block."""
        while (wait_s := self._origin + (self._count + 1) * BLOCK_S - time.monotonic()) <= 0:
            queued = self.queued
            if len(queued) == CLIP_BLOCKS:
                self.word_ended_at = self._origin + self._count * BLOCK_S + self._word_s
            block = queued.popleft() if queued else self._quiet[self._count % len(self._quiet)]
            block = block + self._rng.normal(0, 1e-5, block.shape)  # live audio never repeats
            if self._count % 8 == 0:
                layout = {"sample_format": "F32LE", "coding_format": "wave"}
                self._info.publish(AudioInfo(channels=CHANNELS, sample_rate=RATE, **layout))
            if clock := self.clock:
                self._clock.publish(Clock(clock=header(clock(time.time_ns())).stamp))
            if (block := (self.spoil or np.asarray)(block)) is not None:
                stamp_ns = self._origin_ns + self._count * BLOCK_NS + self.stamp_offset_ns
                self._audio.publish(pack_audio(block, header(stamp_ns, "")))
            self._count += 1
        return wait_s


class Rig(ExitStack):
    """`status` has each node's latest text and values, and each drive's under its protocol.

    `settings` are lines for the config file. With `start=False`, call `run` yourself.
    """

    def __init__(self, protocols=tuple(EMULATORS), settings=("awake: true",), start=True):
        super().__init__()
        self.folder = Path(self.enter_context(TemporaryDirectory()))
        self.domain = self.enter_context(own_domain())
        self.chairs = {
            name: self.enter_context(EMULATORS[name](self.folder / name)) for name in protocols
        }
        self.cable = threading.Lock()  # held to touch a chair's port
        self.status, self.runs, self._clients = {}, [], {}
        self._config = self.folder / "config.yaml"
        lines = "".join(f"    {line}\n" for line in (f"state_dir: {self.folder}", *settings))
        self._config.write_text(f"/**:\n  ros__parameters:\n{lines}")
        try:
            self._join_ros()
            if start:
                self.start()
        except BaseException:
            print(self.log)
            self.close()
            raise

    def start(self):
        self.run("--part", "hearing", "--input", "topic:/mic")
        for protocol in self.chairs:
            self.run("--part", "drive", *self.port_arguments(protocol))
        self.await_ready()

    def start_whole(self, *arguments, source="topic:/mic", **options):
        """One `run` of the whole graph, on the only chair."""
        (protocol,) = self.chairs
        run = self.run("--input", source, *self.port_arguments(protocol), *arguments, **options)
        self.await_ready()
        return run

    def port_arguments(self, protocol):
        return "--port", str(self.chairs[protocol].port), "--protocol", protocol

    def run(self, *arguments, prefix=(), environment=None):
        """Start `wheelchair-voice run`."""
        words = *prefix, COMMAND, "run", "--config", self._config, "--no-tones", *arguments
        return self.launch(*words, environment=environment)

    def launch(self, *words, environment=None):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                words,
                env=os.environ | {"ROS_DOMAIN_ID": self.domain} | (environment or {}),
                stdout=log,
                stderr=log,
            )
        self.runs.append(process)
        self.callback(process.wait, 20)
        self.callback(process.terminate)
        return process

    @property
    def log(self):
        return (self.folder / "log").read_text() if self.runs else ""

    def processes(self, node):
        """The processes that our own runs started for that node."""
        found = []
        for run in self.runs:
            with suppress(psutil.NoSuchProcess):
                found += [
                    child
                    for child in psutil.Process(run.pid).children()
                    if any(word.endswith(f"/{node}") for word in child.cmdline()[:2])
                ]
        return found

    def text(self, name):
        return self.status.get(name, {}).get("text", "")

    def await_drives(self, words, seconds=40):
        wait_for(
            lambda: all(words in self.text(protocol) for protocol in self.chairs),
            seconds,
            f"every drive says {words!r}",
        )

    def await_ready(self):
        self.await_drives("stopped")
        time.sleep(READY_S)

    def await_still(self, seconds=3):
        wait_for(self.still, seconds, "every chair is still")

    def still(self):
        return all(chair.wheels == STILL for chair in self.chairs.values())

    def moving(self):
        return all(min(chair.wheels) > 0.05 for chair in self.chairs.values())

    def get_moving(self):
        """Say "forward", and again if need be, as a rider would."""
        for _ in range(10):
            self.microphone.say("forward")
            with suppress(TimeoutError):
                return wait_for(self.moving, 3, "")
        raise TimeoutError(f'"forward" moves nothing: {self.status}')

    def listen(self, kind, topic):
        """A list that each message on the topic is added to."""
        messages = []
        self.node.create_subscription(kind, topic, messages.append, 200)
        return messages

    def set_parameter(self, node, name, value):
        parameters = [Parameter(name, value=value).to_parameter_msg()]
        return self.call(SetParameters, f"/{node}/set_parameters", parameters=parameters).results[0]

    def call(self, kind, name, **fields):
        if name not in self._clients:
            self._clients[name] = self.node.create_client(kind, name)
        client = self._clients[name]
        assert client.wait_for_service(10), name
        for _ in range(5):  # a service can be found before it has found us, and lose its answer
            future = client.call_async(kind.Request(**fields))
            with suppress(TimeoutError):
                wait_for(future.done, 2, "")
                return future.result()
        raise TimeoutError(f"{name} does not answer")

    def _join_ros(self):
        os.environ.update(with_network(os.environ, "host"))
        context = rclpy.Context()
        rclpy.init(context=context, domain_id=int(self.domain))
        self.callback(context.shutdown)
        self.node = rclpy.create_node("rig", context=context)
        self.callback(self.node.destroy_node)
        self.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_status, 100)
        self.microphone = Microphone(self.node)
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(self.node)
        self.callback(executor.shutdown)
        self._repeat(lambda: executor.spin_once(self.microphone.publish_due()))
        self._repeat(self._serve_chairs)

    def _serve_chairs(self):
        time.sleep(0.008)
        with self.cable:
            for chair in self.chairs.values():
                chair.poll(time.monotonic())

    def _repeat(self, work):
        done = threading.Event()

        def loop():
            while not done.is_set():
                work()

        thread = threading.Thread(target=loop)
        thread.start()
        self.callback(thread.join)
        self.callback(done.set)

    def _on_status(self, message):
        for status in message.status:
            values = {pair.key: pair.value for pair in status.values} | {"text": status.message}
            self.status[values.get("protocol", status.name)] = values
