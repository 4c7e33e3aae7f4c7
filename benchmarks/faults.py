"""The fault matrix: how soon each chair brakes, and whether it stays still afterwards.

uv run python -m benchmarks.faults [--count 96]

Every fault comes equally often if the count is a multiple of their number, which is 24. A trial
that cannot be completed is counted, and fails the run just as a late one does.
"""

import argparse
import random
from collections import defaultdict

from std_srvs.srv import Trigger

from wheelchair_sim.testing.faults import DEADLINE_S, FAULTS, trial
from wheelchair_sim.testing.rig import Rig

LONGEST_RIDE_S = 0.6  # The fault strikes at a random moment within this, as the chair speeds up.


def run_trials(rig, count):
    """Gives each verdict by fault and make, and the number of trials that gave none."""
    rng = random.Random(0)
    names = (list(FAULTS) * count)[:count]
    rng.shuffle(names)
    verdicts, incomplete = defaultdict(list), 0
    for number, name in enumerate(names, 1):
        try:
            found = trial(rig, name, rng.uniform(0, LONGEST_RIDE_S))
        except TimeoutError as error:
            incomplete += 1
            print(f"{number} {name}: INCOMPLETE, {error}", flush=True)
            rig.call(Trigger, "stop")
            rig.await_ready()
            continue
        for make, verdict in found.items():
            verdicts[name, make].append(verdict)
        shown = (
            f"{make} {1000 * s:.0f} ms{' MOVED' * moved}" for make, (s, moved) in found.items()
        )
        print(f"{number} {name}:", ", ".join(shown), flush=True)
    return verdicts, incomplete


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=4 * len(FAULTS), help="of trials")
    count = parser.parse_args().count
    with Rig(settings=["awake: true"]) as rig:
        verdicts, incomplete = run_trials(rig, count)
    print("\nWorst ms until braking\n\n| Fault |", " | ".join(rig.chairs), "|")
    print("|---" * (1 + len(rig.chairs)) + "|")
    for name in FAULTS:
        if all((name, make) in verdicts for make in rig.chairs):
            worst = (max(verdicts[name, make]).delay_s for make in rig.chairs)
            print(f"| {name} |", " | ".join(f"{1000 * each:.0f}" for each in worst), "|")
    every = [verdict for each in verdicts.values() for verdict in each]
    late = sum(verdict.delay_s > DEADLINE_S for verdict in every)
    moved = sum(verdict.moved for verdict in every)
    print(f"\n{count} faults on {len(rig.chairs)} chairs: {incomplete} incomplete,", end=" ")
    print(f"{late} late, {moved} moved afterwards")
    return int(bool(incomplete or late or moved))


if __name__ == "__main__":
    raise SystemExit(main())
