"""What the live graph costs, and how soon a spoken "stop" reaches the serial line.

uv run python -m benchmarks.live TAKES [--count 100] [arguments for `run`, such as --layout joined]

TAKES is a folder of recordings of "stop". They are played into a virtual sound card. The clock
starts when a second reader of that card gets the word's last sample, and ends when the emulated
controller reads a lower speed. A trial in which the word does not stop the chair, for whatever
reason, counts as infinitely late.
"""

import argparse
import random
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from math import ceil, inf
from pathlib import Path

import numpy as np
import psutil
from std_srvs.srv import Trigger

from wheel_controller.state import Activity, Halt
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.clips import find_clips, read_clip
from wheelchair_core.geometry import load_array
from wheelchair_sim.demo_scene import render_scene
from wheelchair_sim.room import Room
from wheelchair_sim.testing.faults import judge
from wheelchair_sim.testing.microphone import CHANNELS
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import Rig
from wheelchair_sim.testing.sound_card import NAME, PACKAGES, Card, CardMicrophone, can_make_card

CHAIR = "whill"
TARGET_S = 0.1
FAULTS = (Halt.HOLD, Halt.AUDIO_LOST, Halt.STALLED)
ECHO_S = 0.2
PATIENCE_S = 1.0  # A word that has not stopped the chair so long after its end has been missed.


def over_the_fan(paths):
    """The blocks of each take as the rider says it, and the index of its last sample."""
    rng = np.random.default_rng(0)
    room = Room(load_array("paper"), 0.3, rng)
    response, scene = room.response(room.array.mouth), render_scene([], 4.0)
    fan = scene.field
    for dry in map(read_clip, paths):
        start = rng.integers(BLOCK)  # Words end anywhere within a block.
        scene.field = fan.copy()
        scene.say(dry, response, start / RATE)
        end = start + len(dry)
        blocks = ceil((end / RATE + ECHO_S) / BLOCK_S)
        yield list(scene.audio()[: blocks * BLOCK].reshape(blocks, BLOCK, CHANNELS)), end - 1


def stop_delay(rig, take):
    """What became of the trial, and the seconds from the word's end to the first braking frame."""
    microphone = rig.microphone
    rig.await_ready()
    try:
        rig.get_moving()
    except TimeoutError as error:
        return f"not tried: {error}", inf
    wait_for(lambda: not microphone.queued, 3, '"forward" is over')
    began_at = time.monotonic()
    if not rig.all_are(Activity.MOVING):
        return f"not tried: before the word, {rig.summary}", inf
    microphone.play_marked(*take)
    wait_for(lambda: microphone.marked_at, 10, "the word has reached the card")
    with suppress(TimeoutError):
        wait_for(rig.still, PATIENCE_S, "")
    braked_at = began_at + judge(rig.chairs[CHAIR].history, began_at).delay_s
    if braked_at == inf:
        rig.call(Trigger, "stop")
        return "MISSED", inf
    if (halt := rig.states[CHAIR].halt) in FAULTS:
        return f"halted by a fault: {halt}", inf
    return f"halted: {halt}", braked_at - microphone.marked_at


def cpu_seconds(processes):
    return np.array([sum(process.cpu_times()[:2]) for process in processes])


def report_costs(processes, shares):
    memory = [process.memory_full_info() for process in processes]
    for process, share, used in zip(processes, shares, memory, strict=True):
        name = process.cmdline()[1].rpartition("/")[2]
        print(f"{name:20} {share:5.1f}% of a core {used.rss / 1e6:5.0f} MB")
    resident, shared_once = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ("rss", "pss"))
    print(
        f"{'all':20} {shares.sum():5.1f}% of a core {resident:5.0f} MB ({shared_once:.0f} as PSS)"
    )


def report_delays(trials):
    """Returns whether the target was met."""
    for outcome, count in Counter(outcome for outcome, _ in trials).most_common():
        print(f"{count:5} {outcome}")
    delays = [delay_s for _, delay_s in trials]
    median, high, worst = 1000 * np.percentile(delays, [50, 95, 100], method="inverted_cdf")
    print(f'End of "stop" to braking: median {median:.0f} ms,', end=" ")
    print(f"95th percentile {high:.0f} ms, worst {worst:.0f} ms")
    return high <= 1000 * TARGET_S


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("takes", type=Path)
    parser.add_argument("--count", type=int, default=100, help="of trials")
    args, for_run = parser.parse_known_args()
    if not can_make_card():
        parser.error(f"the virtual sound card needs the Debian packages {PACKAGES}")
    paths = find_clips(args.takes)
    random.Random(0).shuffle(paths)
    takes = list(islice(cycle(over_the_fan(paths)), args.count))
    with Rig([CHAIR], ["awake: true"], start=False) as rig, ExitStack() as stack:
        stack.enter_context((card := Card(rig.folder)).plugged())
        rig.microphone = CardMicrophone(card, stack)
        started_at = time.monotonic()
        arguments = "--input", NAME, *rig.port_arguments(CHAIR), *for_run
        run = rig.run(*arguments, environment=card.environment)
        wait_for(lambda: rig.all_are(Activity.STOPPED), 60, rig.status)
        print(f"Start to listening: {time.monotonic() - started_at:.1f} s", flush=True)
        processes = [launcher := psutil.Process(run.pid), *launcher.children()]
        psutil.cpu_percent()
        started_at, before, trials = time.monotonic(), cpu_seconds(processes), []
        for number, take in enumerate(takes, 1):
            outcome, delay_s = stop_delay(rig, take)
            trials.append((outcome, delay_s))
            print(number, outcome, f"{1000 * delay_s:.0f} ms", flush=True)
        shares = 100 * (cpu_seconds(processes) - before) / (time.monotonic() - started_at)
        print(f"The machine was {psutil.cpu_percent():.0f}% busy.")
        report_costs(processes, shares)
        print(f"Faults seen by the guard: {rig.states[CHAIR].faults}")
    return int(not report_delays(trials))


if __name__ == "__main__":
    raise SystemExit(main())
