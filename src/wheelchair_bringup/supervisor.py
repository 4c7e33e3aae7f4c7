"""Starts the nodes and keeps them running, where `ros2 launch` is not installed."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping

from wheelchair_bringup.description import RESPAWN_DELAY_S, NodeDescription
from wheelchair_bringup.installation import find_nodes
from wheelchair_bringup.network import with_network
from wheelchair_bringup.signals import catch_signals
from wheelchair_core.ros.names import REFUSED

_GRACE_S = 5.0


def supervise(
    nodes: list[NodeDescription],
    environment: Mapping[str, str],
    network: str = "host",
    idle: Callable[[], None] = lambda: time.sleep(0.1),
) -> int:
    """Run the graph until it ends or a signal comes, calling `idle` meanwhile. Gives the status."""
    folder, environment = find_nodes(environment)
    environment = with_network(environment, network)
    environment.setdefault("RCUTILS_CONSOLE_OUTPUT_FORMAT", "{name}: {message}")
    signals = catch_signals()

    running: dict[str, subprocess.Popen[bytes]] = {}
    start_at = {node.name: 0.0 for node in nodes}
    try:
        while not signals:
            for node in nodes:
                if node.name not in running:
                    if time.monotonic() >= start_at[node.name]:
                        command = [str(folder / node.name), "--ros-args", *node.ros_arguments]
                        running[node.name] = subprocess.Popen(command, env=environment)
                elif (status := running[node.name].poll()) is not None and not signals:
                    if status not in (0, REFUSED) or not node.ends_graph(status):
                        print(f"{node.name}: {_fate(status)}", file=sys.stderr)
                    if node.ends_graph(status):
                        return int(status != 0)
                    del running[node.name]
                    start_at[node.name] = time.monotonic() + RESPAWN_DELAY_S
            idle()
        return 128 + signals[0]
    finally:
        _end(list(running.values()), idle)


def _fate(status: int) -> str:
    return f"died: {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"


def _end(processes: list[subprocess.Popen[bytes]], idle: Callable[[], None]) -> None:
    for process in processes:
        process.terminate()
        process.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + _GRACE_S
    while time.monotonic() < deadline and any(each.poll() is None for each in processes):
        idle()
    for process in processes:
        process.kill()
        process.wait()
