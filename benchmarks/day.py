"""A day in a flat world: the words and seconds that everyday tasks take, on the real drive.

uv run python -m benchmarks.day [--seeds 21] [--heard 0.87] [--random 1000]
"""

import argparse
from dataclasses import replace
from math import degrees, inf
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.rider import HEARD, PATIENCE_S, Rider
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Halt, Reason
from wheelchair_bringup.config import load_settings
from wheelchair_sim.outing import Outing
from wheelchair_sim.world.random_worlds import random_world
from wheelchair_sim.world.tasks import TASKS

BRISK = load_settings(Path(__file__).parents[1] / "config/scanner.yaml", {})["wheel_controller"]
CHAIRS = {
    "Brisk, scanner": BRISK,
    "Brisk, no sensor": BRISK.without_inputs(),
    "Defaults, scanner": DriveSettings(scan="scan"),
    "Defaults, IMU": DriveSettings(imu="imu"),
    "Defaults, no sensor": DriveSettings(),
}
TRIM_ERROR = 0.25  # deg/m: that of a drift read to 2 cm in fit-wheels
RANDOM_S = 15.0
RANDOM_SPEEDS = (0.3, 0.6, 1.4)
RANDOM_WORDS = (
    *("forward", "faster") * 5,
    *("left", "right") * 2,
    *("backward", "nudge_left", "nudge_right", "turn_around", "resume"),
)


def attempt(name, settings, seed, heard):
    """Words, seconds, and contacts. A task that is given up counts as endless."""
    task = TASKS[name](seed)
    world = task.world()
    if not settings.imu:
        veer = degrees(world.chair.veer) + Random(seed).gauss(0, TRIM_ERROR)
        settings = replace(settings, veer=veer)
    rider = Rider(Outing(world, settings), task, heard)
    seconds = rider.ride()
    return len(rider.words) if seconds else inf, seconds or inf, len(world.contacts)


def tasks(args):
    print("| Task |", " | ".join(CHAIRS), "|")
    print("|---" * (len(CHAIRS) + 1) + "|")
    for name in args.tasks:
        cells = []
        for settings in CHAIRS.values():
            runs = [attempt(name, settings, seed, args.heard) for seed in range(args.seeds)]
            words, seconds, contacts = zip(*runs, strict=True)
            cell = f"{median(words):g} words ({max(words):g}), {median(seconds):.0f} s"
            for count, what in (
                (sum(map(bool, contacts)), "touched"),
                (words.count(inf), "failed"),
            ):
                cell += f", {count} {what}" * bool(count)
            cells.append(cell)
        print(f"| {name} |", " | ".join(cells), "|", flush=True)
    print(f"Medians of {args.seeds} (most words). A rider gives up after {PATIENCE_S:g} s.")


def wander(seed):
    """Random words and never a "stop". Pushing, which touches things on purpose, is off."""
    random, world = Random(seed), random_world(seed)
    speed = random.choice(RANDOM_SPEEDS)
    outing = Outing(world, replace(BRISK, awake=True, push=False, speed=speed))
    outing.say("forward", *["faster"] * random.randint(0, 3))
    halted, nearest, fastest = False, inf, 0.0
    while world.now < RANDOM_S:
        for _ in range(random.randint(3, 12)):
            outing.run(0.192)
            nearest, fastest = min(nearest, world.clearance()), max(fastest, world.velocity.linear)
        halted |= outing.drive.guard.pilot.halt is Halt.OBSTACLE
        outing.say(random.choice(RANDOM_WORDS))
        halted |= outing.drive.guard.verdicts[-1].reason is Reason.BLOCKED
    return world.contacts, halted, nearest, fastest


def wanderings(count):
    contacts, halted, nearest, fastest = zip(*map(wander, range(count)), strict=True)
    for seed, touched in enumerate(contacts):
        for contact in touched:
            print(f"seed {seed}: {contact}")
    print(
        f"{count} random runs of {RANDOM_S:g} s: {sum(map(bool, contacts))} touched something, and "
        f"{sum(halted)} were halted or blocked. The least gap was {100 * min(nearest):.1f} cm, and "
        f"{sum(speed > 1 for speed in fastest)} runs passed 1 m/s."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="*", default=["corridor", "door", "lift", "table"])
    parser.add_argument("--seeds", type=int, default=21)
    parser.add_argument("--heard", type=float, default=HEARD, help="the share of words obeyed")
    parser.add_argument("--random", type=int, default=1000, help="runs with no stop")
    args = parser.parse_args()
    if args.tasks:
        tasks(args)
    if args.random:
        wanderings(args.random)


if __name__ == "__main__":
    main()
