"""A long ride with nothing wrong, which must have no halt. Load the machine as you see fit.

uv run python -m benchmarks.healthy [--minutes 60]
"""

import argparse
import time
from collections import Counter
from itertools import cycle

import psutil

from benchmarks.rig import Rig
from wheelchair_core.ros.names import NODES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    seconds = 60 * parser.parse_args().minutes
    with Rig(["whill"], start=False) as rig:
        rig.start_whole()
        time.sleep(2)
        nodes = {name: rig.processes(name)[0] for name in NODES}
        for measured in (psutil, *nodes.values()):
            measured.cpu_percent()
        faults, log_start = int(rig.status["whill"]["faults"]), len(rig.log)
        said, words = Counter(), cycle(["forward", "left", "forward", "stop"])
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            rig.microphone.say(word := next(words))
            said[word] += 1
            time.sleep(3)
        faults = int(rig.status["whill"]["faults"]) - faults
        lines = Counter(rig.log[log_start:].splitlines())
        print(f"The machine was {psutil.cpu_percent():.0f}% busy. Said: {dict(said)}")
        for name, node in nodes.items():
            megabytes = node.memory_info().rss / 1e6
            print(f"{name}: {node.cpu_percent():.1f}% of a core, {megabytes:.0f} MB")
    for line, count in lines.most_common():
        print(f"{count:6} {line}")
    timeouts = rig.chairs["whill"].timeouts
    print(f"{faults} faults seen by the guard, {timeouts} time-outs of the controller")
    return int(bool(faults or timeouts))


if __name__ == "__main__":
    raise SystemExit(main())
