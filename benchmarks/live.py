"""What the live graph costs, and how soon a spoken "stop" reaches the serial line.

uv run python -m benchmarks.live [--stops 40] [arguments for `run`, such as --layout joined]
"""

import argparse
import time

import numpy as np
import psutil

from benchmarks.faults import judge
from benchmarks.rig import Rig, wait_for

CHAIR = "whill"


def cpu_seconds(processes):
    return np.array([sum(process.cpu_times()[:2]) for process in processes])


def stop_delay(rig):
    """Seconds from the end of the word to the first braking frame, or None if it had no effect."""
    rig.await_ready()
    rig.get_moving()
    time.sleep(1.3)
    began_at = time.monotonic()
    rig.microphone.say("stop")
    wait_for(lambda: not rig.microphone.queued, 3, "the word is over")
    if not rig.text(CHAIR).startswith("stopped: told to"):
        print(f"not stopped by the word: {rig.text(CHAIR)}")
        return None
    delay_s, _ = judge(rig.chairs[CHAIR].history, began_at)
    return began_at + delay_s - rig.microphone.word_ended_at


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stops", type=int, default=40)
    args, for_run = parser.parse_known_args()
    with Rig([CHAIR], start=False) as rig:
        started_at = time.monotonic()
        run = rig.run("--input", "topic:/mic", *rig.port_arguments(CHAIR), *for_run)
        rig.await_drives("stopped")
        print(f"Start to listening: {time.monotonic() - started_at:.1f} s")
        processes = [launcher := psutil.Process(run.pid), *launcher.children()]
        psutil.cpu_percent()
        started_at, before = time.monotonic(), cpu_seconds(processes)
        delays = [stop_delay(rig) for _ in range(args.stops)]
        shares = 100 * (cpu_seconds(processes) - before) / (time.monotonic() - started_at)
        print(f"The machine was {psutil.cpu_percent():.0f}% busy.")
        memory = [process.memory_full_info() for process in processes]
        for process, share, used in zip(processes, shares, memory, strict=True):
            name = process.cmdline()[1].rpartition("/")[2]
            print(f"{name:20} {share:5.1f}% of a core {used.rss / 1e6:5.0f} MB")
    resident, shared_once = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ("rss", "pss"))
    print(
        f"{'all':20} {shares.sum():5.1f}% of a core {resident:5.0f} MB ({shared_once:.0f} as PSS)"
    )
    timed = [1000 * delay for delay in delays if delay is not None]
    median, high, worst = np.percentile(timed, [50, 95, 100])
    print(f'End of "stop" to braking, {len(timed)} of {len(delays)} words:', end=" ")
    print(f"median {median:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
