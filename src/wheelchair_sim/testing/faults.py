"""The faults that a rig can suffer, and what the wheels made of them.

A fault is a context. It prepares, yields the function that strikes, and then heals.
"""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from wheel_controller.motion import Wheels
from wheel_controller.state import Activity
from wheelchair_core.blocks import Real
from wheelchair_core.ros.names import CONTROLLER, NODES
from wheelchair_sim.emulators.base import Emulator
from wheelchair_sim.testing.rig import Rig

HOUR_NS = 3600 * 10**9
DEADLINE_S = 0.3  # Braking must begin within this time of any fault.

Strike = Callable[[], object]
_OnChair = Callable[[Emulator], None]


@contextmanager
def signalled(node: str, number: int, rig: Rig) -> Iterator[Strike]:
    processes = rig.processes(node)
    assert len(processes) == (len(rig.chairs) if node == CONTROLLER else 1)
    try:
        yield lambda: [process.send_signal(number) for process in processes]
    finally:
        if number == signal.SIGSTOP:
            for process in processes:
                process.resume()


@contextmanager
def microphone(name: str, value: object, rig: Rig) -> Iterator[Strike]:
    healthy = getattr(rig.microphone, name)
    try:
        yield lambda: setattr(rig.microphone, name, value)
    finally:
        setattr(rig.microphone, name, healthy)


@contextmanager
def cable(strike: _OnChair, heal: _OnChair, rig: Rig) -> Iterator[Strike]:
    def to_every_chair(action: _OnChair) -> None:
        with rig.cable:
            for chair in rig.chairs.values():
                action(chair)

    try:
        yield partial(to_every_chair, strike)
    finally:
        to_every_chair(heal)


def use_sim_time(rig: Rig, value: bool) -> None:
    # Every drive has the same name, so each gets the request.
    rig.set_parameter(CONTROLLER, "use_sim_time", value)


@contextmanager
def ros_clock(broken: Callable[[int], int] | None, rig: Rig) -> Iterator[Strike]:
    """The drives follow a /clock that tells the truth, until it is `broken`."""
    rig.microphone.clock = lambda now_ns: now_ns
    use_sim_time(rig, True)
    time.sleep(0.3)
    rig.await_ready()
    try:
        yield lambda: setattr(rig.microphone, "clock", broken)
    finally:
        use_sim_time(rig, False)
        rig.microphone.clock = None


def misaligned(block: Real) -> Real:
    """As when a byte of 16-bit audio is lost."""
    samples = (block * 2**15).astype("<i2")
    return samples.byteswap() / 2**15


def replug(chair: Emulator) -> None:
    chair.unplug()
    chair.plug()


_STUCK = np.random.default_rng(0).normal(0, 0.01, (512, 8))
FAULTS: dict[str, Callable[[Rig], AbstractContextManager[Strike]]] = {
    **{f"{node} killed": partial(signalled, node, signal.SIGKILL) for node in NODES},
    **{f"{node} suspended": partial(signalled, node, signal.SIGSTOP) for node in NODES},
    "SIGINT": partial(signalled, CONTROLLER, signal.SIGINT),
    "SIGTERM": partial(signalled, CONTROLLER, signal.SIGTERM),
    "audio stalled": partial(microphone, "spoil", lambda _block: None),
    "audio muted": partial(microphone, "spoil", np.zeros_like),
    "audio garbled": partial(microphone, "spoil", misaligned),
    "audio stuck": partial(microphone, "spoil", lambda _block: _STUCK),
    "port full": partial(cable, lambda chair: chair.block(True), lambda chair: chair.block(False)),
    "port unplugged and replugged": partial(cable, lambda chair: chair.unplug(), replug),
    "stamps an hour ahead": partial(microphone, "stamp_offset_ns", HOUR_NS),
    "clock back an hour": partial(ros_clock, lambda now_ns: now_ns - HOUR_NS),
    "clock ahead an hour": partial(ros_clock, lambda now_ns: now_ns + HOUR_NS),
    "clock falls silent": partial(ros_clock, None),
}


class Verdict(NamedTuple):
    delay_s: float  # This is the time until braking began, and is infinite if it never did.
    moved: bool  # The chair gained speed again after that.


def trial(rig: Rig, name: str, after_s: float = 0.0) -> dict[str, Verdict]:
    """Strike when the chairs have moved for so long, heal, and watch. Gives each make's verdict.

    Raises a TimeoutError if a chair is not moving when the fault is due.
    """
    with FAULTS[name](rig) as strike:
        rig.get_moving()
        time.sleep(after_s)
        if not rig.all_are(Activity.MOVING):
            raise TimeoutError(f"a chair had stopped before the fault: {rig.summary}")
        struck_at = time.monotonic()
        strike()
        rig.await_still()
        time.sleep(0.2)
        rig.forget()
    rig.await_ready()
    return {make: judge(chair.history, struck_at) for make, chair in rig.chairs.items()}


def judge(history: Sequence[tuple[float, Wheels]], struck_at: float) -> Verdict:
    speeds = [(at, abs(wheels.left) + abs(wheels.right)) for at, wheels in history]
    changes = [(at, new - old) for (_, old), (at, new) in pairwise(speeds) if at >= struck_at]
    braked_at = next((at for at, change in changes if change < 0), inf)
    moved = any(change > 0 for at, change in changes if at > braked_at)
    return Verdict(braked_at - struck_at, moved)
