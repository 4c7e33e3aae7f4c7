"""The fault matrix: how soon each chair brakes, and whether it stays still afterwards.

uv run python -m benchmarks.faults [--count 500]
"""

import argparse
import random
import signal
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.rig import Rig
from wheelchair_core.ros.names import CONTROLLER, NODES

DEADLINE_S = 0.3
HOUR_NS = 3600 * 10**9

# A fault is a context. It prepares, yields the function that strikes, and then heals.


@contextmanager
def signalled(node, number, rig):
    processes = rig.processes(node)
    assert len(processes) == (len(rig.chairs) if node == CONTROLLER else 1)
    try:
        yield lambda: [process.send_signal(number) for process in processes]
    finally:
        if number == signal.SIGSTOP:
            for process in processes:
                process.resume()


@contextmanager
def microphone(name, value, rig):
    healthy = getattr(rig.microphone, name)
    try:
        yield lambda: setattr(rig.microphone, name, value)
    finally:
        setattr(rig.microphone, name, healthy)


@contextmanager
def cable(strike, heal, rig):
    def to_every_chair(action):
        with rig.cable:
            for chair in rig.chairs.values():
                action(chair)

    try:
        yield partial(to_every_chair, strike)
    finally:
        to_every_chair(heal)


def use_sim_time(rig, value):
    # Every drive has the same name, so each gets the request.
    rig.set_parameter(CONTROLLER, "use_sim_time", value)


@contextmanager
def ros_clock(broken, rig):
    """The drives follow a /clock that tells the truth, until `broken(time of the fault)` does."""
    rig.microphone.clock = lambda now_ns: now_ns
    use_sim_time(rig, True)
    time.sleep(0.3)
    rig.await_ready()
    try:
        yield lambda: setattr(rig.microphone, "clock", broken(time.time_ns()))
    finally:
        use_sim_time(rig, False)
        rig.microphone.clock = None


def misaligned(block):
    """As when a byte of 16-bit audio is lost."""
    samples = (block * 2**15).astype("<i2")
    return samples.byteswap() / 2**15


def replug(chair):
    chair.unplug()
    chair.plug()


_STUCK = np.random.default_rng(0).normal(0, 0.01, (512, 8))
FAULTS = {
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
    "clock back an hour": partial(ros_clock, lambda _at: lambda now_ns: now_ns - HOUR_NS),
    "clock ahead an hour": partial(ros_clock, lambda _at: lambda now_ns: now_ns + HOUR_NS),
    "clock falls silent": partial(ros_clock, lambda _at: None),
}


def trial(rig, name, after_s=0.3):
    """Strike while moving, heal, and watch. Gives `judge`'s verdict for each protocol."""
    for _ in range(3):
        with FAULTS[name](rig) as strike:
            rig.get_moving()
            time.sleep(after_s)
            if not all(rig.text(protocol).startswith("moving") for protocol in rig.chairs):
                print(f"set aside, as a chair had stopped before the fault: {rig.status}")
                rig.microphone.say("stop")
                rig.await_ready()
                continue
            struck_at = time.monotonic()
            strike()
            rig.await_still()
            time.sleep(0.2)
            rig.status.clear()
        rig.await_ready()
        return {make: judge(chair.history, struck_at) for make, chair in rig.chairs.items()}
    raise TimeoutError(f"the chairs keep stopping: {rig.status}")


def judge(history, struck_at):
    """The seconds until braking began, and whether the chair ever gained speed after that."""
    speeds = [(at, abs(wheels.left) + abs(wheels.right)) for at, wheels in history]
    changes = [(at, new - old) for (_, old), (at, new) in pairwise(speeds) if at >= struck_at]
    braked_at = next(at for at, change in changes if change < 0)
    return braked_at - struck_at, any(change > 0 for at, change in changes if at > braked_at)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    count = parser.parse_args().count
    rng = random.Random(0)
    names = (list(FAULTS) * count)[:count]
    rng.shuffle(names)
    delays, moves = defaultdict(list), 0
    with Rig() as rig:
        for number, name in enumerate(names, 1):
            for protocol, (delay_s, moved) in trial(rig, name, rng.uniform(0, 1)).items():
                delays[name, protocol].append(delay_s)
                moves += moved
                print(f"{number} {name}, {protocol}: {delay_s:.3f} s{' MOVED' * moved}", flush=True)
    print("\nWorst ms until braking\n\n| Fault |", " | ".join(rig.chairs), "|")
    print("|---" * (1 + len(rig.chairs)) + "|")
    for name in filter(names.__contains__, FAULTS):
        worst = (f"{1000 * max(delays[name, protocol]):.0f}" for protocol in rig.chairs)
        print(f"| {name} |", " | ".join(worst), "|")
    late = sum(delay_s > DEADLINE_S for each in delays.values() for delay_s in each)
    print(f"\n{count} faults on {len(rig.chairs)} chairs: {late} late, {moves} moved afterwards")
    return int(bool(late or moves))


if __name__ == "__main__":
    raise SystemExit(main())
