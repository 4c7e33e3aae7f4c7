"""Starts the nodes and keeps them running, where `ros2 launch` is not installed."""

import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack

from wheelchair_bringup.console import STDERR, never_blocking, say
from wheelchair_bringup.installation import node_environment
from wheelchair_bringup.node_description import RESPAWN_DELAY_S, NodeDescription
from wheelchair_bringup.signals import catch_signals, interrupts_held
from wheelchair_core.ros.names import REFUSED
from wheelchair_display.settings import DISPLAY

_GRACE_S = 5.0


def supervise(
    nodes: list[NodeDescription],
    environment: Mapping[str, str],
    network: str = "host",
    idle: Callable[[], None] = lambda: time.sleep(0.05),
) -> int:
    """Run the graph until it ends or a signal comes, calling `idle` meanwhile. Gives the status."""
    folder, environment = node_environment(environment, network)
    environment.setdefault("RCUTILS_CONSOLE_OUTPUT_FORMAT", "{name}: {message}")
    signals = catch_signals()

    running: dict[str, subprocess.Popen[bytes]] = {}
    start_at = {node.name: 0.0 for node in nodes}
    with never_blocking(STDERR) as console, ExitStack() as stack:
        stack.callback(_end, running, idle)
        while not signals:
            for node in nodes:
                if node.name not in running:
                    if time.monotonic() >= start_at[node.name]:
                        command = [str(folder / node.name), "--ros-args", *node.ros_arguments]
                        with interrupts_held():
                            process = subprocess.Popen(command, env=environment, stderr=console)
                        running[node.name] = process
                elif (status := running[node.name].poll()) is not None and not signals:
                    if status not in (0, REFUSED) or not node.ends_graph(status):
                        say(f"{node.name}: {_fate(status)}")
                    if node.ends_graph(status):
                        return int(status != 0)
                    del running[node.name]
                    start_at[node.name] = time.monotonic() + RESPAWN_DELAY_S
            idle()
        return 128 + signals[0]


def _fate(status: int) -> str:
    if status == -signal.SIGKILL:
        return "was killed, as happens to a node that hangs or runs out of memory"
    return f"died: {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"


def _end(running: Mapping[str, subprocess.Popen[bytes]], idle: Callable[[], None]) -> None:
    """The display goes last, so that it can show that the drive has shut down."""
    for last in (False, True):
        processes = [process for name, process in running.items() if (name == DISPLAY) == last]
        for process in processes:
            process.terminate()
            process.send_signal(signal.SIGCONT)
        deadline = time.monotonic() + _GRACE_S
        while time.monotonic() < deadline and any(each.poll() is None for each in processes):
            idle()
        for process in processes:
            process.kill()
            process.wait()
