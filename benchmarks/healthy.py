"""A long ride with nothing wrong, which must have no halt. Load the machine as you see fit.

uv run python -m benchmarks.healthy [--minutes 60]
"""

import argparse
import time
from collections import Counter
from itertools import cycle

import numpy as np
import psutil

from wheelchair_core.ros.names import NODES
from wheelchair_sim.testing.rig import Rig

CHAIR = "whill"
WORD_EVERY_S = 3


def ride(rig, nodes, seconds):
    """Rows of the drive's delay in ms and the nodes' memory in MB, one for each word said."""
    rows, words = [], cycle(["forward", "left", "forward", "stop"])
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        rig.microphone.say(next(words))
        time.sleep(WORD_EVERY_S)
        megabytes = sum(node.memory_info().rss for node in nodes) / 1e6
        rows.append((int(rig.status[CHAIR]["delay_ms"]), megabytes))
    return np.array(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    seconds = 60 * parser.parse_args().minutes
    with Rig([CHAIR], ["awake: true"], start=False) as rig:
        rig.start_whole()
        time.sleep(2)
        psutil.cpu_percent()
        faults, log_start = int(rig.status[CHAIR]["faults"]), len(rig.log)
        rows = ride(rig, [rig.processes(name)[0] for name in NODES], seconds)
        faults = int(rig.status[CHAIR]["faults"]) - faults
        lines = rig.log[log_start:].splitlines()
    print(f"The machine was {psutil.cpu_percent():.0f}% busy, and {len(rows)} words were said.")
    for quarter in np.array_split(rows, 4):
        print("A quarter's medians: {:.0f} ms of delay, {:.0f} MB".format(*np.median(quarter, 0)))
    for line, count in Counter(lines).most_common():
        print(f"{count:6} {line}")
    holds, timeouts = sum("held: " in line for line in lines), rig.chairs[CHAIR].timeouts
    print(f"{faults} faults seen by the guard, {holds} holds, {timeouts} controller time-outs")
    return int(bool(faults or holds or timeouts))


if __name__ == "__main__":
    raise SystemExit(main())
