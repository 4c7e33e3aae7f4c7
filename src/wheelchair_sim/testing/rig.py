"""The real graph between a live, scripted microphone and emulated chairs.

One hearing chain feeds a wheel_controller for each chair, so one fault tries every protocol.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import psutil
import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from wheelchair_voice.msg import DriveState

from wheel_controller import state
from wheel_controller.motion import STILL
from wheel_controller.ros.state_message import LATCHED, TOPIC, unpack_state
from wheel_controller.wording import describe
from wheelchair_bringup.network import own_domain, with_profile
from wheelchair_core.ros.messages import Message
from wheelchair_core.settings import Value
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.testing.microphone import Microphone, sound_of
from wheelchair_sim.testing.processes import COMMAND, wait_for

# Settings for tests that are not about time, so that a busy machine voids no word.
PATIENT = ("awake: true", "hearing_timeout_s: 0.5", "max_delay_s: 0.5")
READY_S = 0.7  # After a fault has cleared, the guard accepts no word for nearly this long.

Process = subprocess.Popen[bytes]


class Rig(ExitStack):
    """`states` has each drive's latest state, under its protocol. `status` has each node's latest
    text and values from /diagnostics, and a drive's are under its protocol too.

    `settings` are lines for the config file. With `start=False`, call `run` yourself.
    """

    def __init__(
        self,
        protocols: Sequence[str] = tuple(EMULATORS),
        settings: Sequence[str] = PATIENT,
        start: bool = True,
    ) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(TemporaryDirectory()))
        self.domain = self.enter_context(own_domain())
        self.chairs = {
            name: self.enter_context(EMULATORS[name](self.folder / name)) for name in protocols
        }
        self.cable = threading.Lock()  # held to touch a chair's port
        self.status: dict[str, dict[str, str]] = {}
        self.states: dict[str, state.DriveState] = {}
        self._state_topics = {
            protocol: f"{protocol}/{TOPIC}" if number else TOPIC
            for number, protocol in enumerate(protocols)
        }
        self.runs: list[Process] = []
        (self.folder / "log").touch()
        self._clients: dict[str, Any] = {}
        self.config = self.folder / "config.yaml"
        lines = "".join(f"    {line}\n" for line in (f"state_dir: {self.folder}", *settings))
        self.config.write_text(f"/**:\n  ros__parameters:\n{lines}")
        try:
            self._join_ros()
            if start:
                self.start()
        except BaseException:
            print(self.log)
            self.close()
            raise

    def __exit__(self, *error: Any) -> bool:
        if error[0]:
            print(self.log)
        return bool(super().__exit__(*error))

    def start(self) -> None:
        """The hearing nodes, and a drive for each chair."""
        self.run("--part", "hearing", "--input", "topic:/mic")
        for protocol, topic in self._state_topics.items():
            arguments = self.config, protocol, self.chairs[protocol].port, topic
            self.launch(sys.executable, "-m", f"{__package__}.one_drive", *arguments)
        self.await_ready()

    def start_whole(
        self, *arguments: object, source: str = "topic:/mic", **options: Any
    ) -> Process:
        """One `run` of the whole graph, on the only chair."""
        (protocol,) = self.chairs
        run = self.run("--input", source, *self.port_arguments(protocol), *arguments, **options)
        self.await_ready()
        return run

    def port_arguments(self, protocol: str) -> tuple[str, ...]:
        return "--port", str(self.chairs[protocol].port), "--protocol", protocol

    def run(
        self, *arguments: object, prefix: Sequence[str] = (), environment: Mapping[str, str] = {}
    ) -> Process:
        """Start `wheelchair-voice run`."""
        words = *prefix, COMMAND, "run", "--config", self.config, "--no-tones", *arguments
        return self.launch(*words, environment=environment)

    def launch(self, *words: object, environment: Mapping[str, str] = {}) -> Process:
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [*map(str, words)],
                env={**os.environ, "ROS_DOMAIN_ID": self.domain, **environment},
                stdout=log,
                stderr=log,
            )
        self.runs.append(process)
        self.callback(process.wait, 20)
        self.callback(process.terminate)
        return process

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def processes(self, node: str) -> list[psutil.Process]:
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

    def text(self, name: str) -> str:
        return self.status.get(name, {}).get("text", "")

    def forget(self) -> None:
        """Drop the nodes' reports, so that what is awaited next is new."""
        self.status.clear()
        self.states.clear()

    def await_drives(self, words: str, seconds: float = 40) -> None:
        wait_for(
            lambda: all(words in self.text(protocol) for protocol in self.chairs),
            seconds,
            f"every drive says {words!r}",
        )

    def all_are(self, activity: state.Activity) -> bool:
        states = dict(self.states)
        return all(name in states and states[name].activity is activity for name in self.chairs)

    def await_ready(self) -> None:
        """Wait until the last word is over, and no drive has been held for `READY_S`."""
        sound_of("forward")  # It is rendered now, so as not to hold up the microphone later.
        since = inf

        def ready() -> bool:
            nonlocal since
            now = time.monotonic()
            since = min(since, now) if self.all_are(state.Activity.STOPPED) else inf
            return now > since + READY_S and not self.microphone.queued

        wait_for(ready, 40, self.status)

    def await_still(self, seconds: float = 3) -> None:
        wait_for(self.still, seconds, "every chair is still")

    def still(self) -> bool:
        return all(chair.wheels == STILL for chair in self.chairs.values())

    def moving(self) -> bool:
        return all(min(chair.wheels) > 0.05 for chair in self.chairs.values())

    def get_moving(self) -> None:
        """Say "forward", once."""
        self.microphone.say("forward")
        try:
            wait_for(lambda: self.moving() and self.all_are(state.Activity.MOVING), 5, "a move")
        except TimeoutError:
            raise TimeoutError(f'"forward" did not move every chair: {self.summary}') from None

    @property
    def summary(self) -> str:
        """What each drive is doing, and what it made of the last word."""
        lines = []
        for protocol, each in dict(self.states).items():
            verdicts = [
                f"{last.command or last.rejection}: {last.reason or last.outcome}"
                for last in each.verdicts[-1:]
            ]
            lines.append(", ".join([f"{protocol} is {describe(each)}", *verdicts]))
        return "; ".join(lines)

    def listen(self, kind: type, topic: str) -> list[Message]:
        """A list that each message on the topic is added to."""
        messages: list[Message] = []
        self.node.create_subscription(kind, topic, messages.append, 200)
        return messages

    def set_parameter(self, node: str, name: str, value: Value | None) -> Message:
        parameters = [Parameter(name, value=value).to_parameter_msg()]
        return self.call(SetParameters, f"/{node}/set_parameters", parameters=parameters).results[0]

    def call(self, kind: Any, name: str, **fields: object) -> Message:
        if name not in self._clients:
            self._clients[name] = self.node.create_client(kind, name)
        client = self._clients[name]
        assert client.wait_for_service(10), name
        future = client.call_async(kind.Request(**fields))
        wait_for(future.done, 10, f"an answer from {name}")
        return future.result()

    def _join_ros(self) -> None:
        confined = with_profile(os.environ, Path(__file__).with_name("loopback.xml"))
        self.enter_context(patch.dict(os.environ, confined, clear=True))
        context = rclpy.Context()
        rclpy.init(
            args=["--ros-args", "--disable-external-lib-logs"],
            context=context,
            domain_id=int(self.domain),
        )
        self.callback(context.shutdown)
        self.node = rclpy.create_node("rig", context=context)
        self.callback(self.node.destroy_node)
        self.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_status, 100)
        for protocol, topic in self._state_topics.items():
            self.node.create_subscription(
                DriveState, topic, partial(self._on_state, protocol), LATCHED
            )
        self.microphone = microphone = Microphone(self.node)
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(self.node)
        self.callback(executor.shutdown)
        self._repeat(lambda: executor.spin_once(microphone.publish_due()))
        self._repeat(self._serve_chairs)

    def _serve_chairs(self) -> None:
        time.sleep(0.004)
        with self.cable:
            for chair in self.chairs.values():
                chair.poll(time.monotonic())

    def _repeat(self, work: Callable[[], object]) -> None:
        done = threading.Event()

        def loop() -> None:
            while not done.is_set():
                work()

        thread = threading.Thread(target=loop)
        thread.start()
        self.callback(thread.join)
        self.callback(done.set)

    def _on_state(self, protocol: str, message: DriveState) -> None:
        self.states[protocol] = unpack_state(message)

    def _on_status(self, message: DiagnosticArray) -> None:
        for status in message.status:
            values = {pair.key: pair.value for pair in status.values} | {"text": status.message}
            self.status[values.get("protocol", status.name)] = values
