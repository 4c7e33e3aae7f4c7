"""What the live graph costs, and how soon a spoken "stop" reaches the serial line.

uv run python -m benchmarks.live TAKES [--minutes 3] [arguments for `run`, such as --layout joined]

TAKES is a folder of recordings of "stop", each trimmed to the word.
"""

import argparse
import time
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil

from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.clips import find_clips, read_clip
from wheelchair_core.geometry import load_array
from wheelchair_sim.demo_scene import render_scene
from wheelchair_sim.room import Room
from wheelchair_sim.testing.faults import judge
from wheelchair_sim.testing.microphone import CHANNELS, CLIP_BLOCKS
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import Rig

CHAIR = "whill"


def over_the_fan(paths):
    """The blocks of each take as the rider says it, and its seconds."""
    room = Room(load_array("paper"), 0.3, np.random.default_rng(0))
    response, scene = room.response(room.array.mouth), render_scene([], CLIP_BLOCKS * BLOCK_S)
    fan = scene.field
    for dry in map(read_clip, paths):
        scene.field = fan.copy()
        scene.say(dry, response, 0)
        yield scene.audio().reshape(-1, BLOCK, CHANNELS), len(dry) / RATE


def cpu_seconds(processes):
    return np.array([sum(process.cpu_times()[:2]) for process in processes])


def stop_delay(rig, take):
    """Seconds from the end of the word to the first braking frame, or NaN if it had no effect."""
    rig.await_ready()
    rig.get_moving()
    time.sleep(1.3)
    began_at = time.monotonic()
    rig.microphone.play(*take)
    wait_for(lambda: not rig.microphone.queued, 3, "the word is over")
    if not rig.text(CHAIR).startswith("stopped: told to"):
        print(f"not stopped by the word: {rig.text(CHAIR)}", flush=True)
        rig.microphone.say("stop")
        wait_for(lambda: not rig.microphone.queued, 3, "the word is over")
        return np.nan
    delay_s, _ = judge(rig.chairs[CHAIR].history, began_at)
    return began_at + delay_s - rig.microphone.word_ended_at


def report_costs(processes, shares):
    memory = [process.memory_full_info() for process in processes]
    for process, share, used in zip(processes, shares, memory, strict=True):
        name = process.cmdline()[1].rpartition("/")[2]
        print(f"{name:20} {share:5.1f}% of a core {used.rss / 1e6:5.0f} MB")
    resident, shared_once = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ("rss", "pss"))
    print(
        f"{'all':20} {shares.sum():5.1f}% of a core {resident:5.0f} MB ({shared_once:.0f} as PSS)"
    )


def report_course(rows):
    """Each row is a stop's delay, the drive's delay behind the audio, and the memory."""
    delays_ms = 1000 * rows[np.isfinite(rows[:, 0]), 0]
    median, high, worst = np.percentile(delays_ms, [50, 95, 100])
    print(f'End of "stop" to braking, {len(delays_ms)} of {len(rows)} words:', end=" ")
    print(f"median {median:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms")
    first, *_, last = (np.median(part[:, 1:], axis=0) for part in np.array_split(rows, 4))
    for name, (behind_ms, memory_mb) in (("First", first), ("Last", last)):
        print(f"{name} quarter: {behind_ms:.0f} ms behind the audio, {memory_mb:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("takes", type=Path)
    parser.add_argument("--minutes", type=float, default=3)
    args, for_run = parser.parse_known_args()
    takes = cycle(list(over_the_fan(find_clips(args.takes))))
    with Rig([CHAIR], ["awake: true"], start=False) as rig:
        started_at = time.monotonic()
        run = rig.run("--input", "topic:/mic", *rig.port_arguments(CHAIR), *for_run)
        rig.await_drives("stopped")
        print(f"Start to listening: {time.monotonic() - started_at:.1f} s", flush=True)
        processes = [launcher := psutil.Process(run.pid), *launcher.children()]
        psutil.cpu_percent()
        started_at, before, rows = time.monotonic(), cpu_seconds(processes), []
        while time.monotonic() < started_at + 60 * args.minutes:
            delay_s = stop_delay(rig, next(takes))
            memory_mb = sum(process.memory_info().rss for process in processes) / 1e6
            rows.append((delay_s, float(rig.status[CHAIR]["delay_ms"]), memory_mb))
        shares = 100 * (cpu_seconds(processes) - before) / (time.monotonic() - started_at)
        print(f"The machine was {psutil.cpu_percent():.0f}% busy.")
        report_costs(processes, shares)
        lost = sum(int(status.get("lost_blocks", 0)) for status in rig.status.values())
    report_course(np.array(rows))
    print(f"Lost blocks: {lost}")


if __name__ == "__main__":
    main()
