"""The fault matrix: how soon each chair brakes, and whether it stays still afterwards.

uv run python -m benchmarks.faults [--count 500]
"""

import argparse
import random
from collections import defaultdict

from wheelchair_sim.testing.faults import FAULTS, trial
from wheelchair_sim.testing.rig import Rig

DEADLINE_S = 0.3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    count = parser.parse_args().count
    rng = random.Random(0)
    names = (list(FAULTS) * count)[:count]
    rng.shuffle(names)
    delays, moves = defaultdict(list), 0
    with Rig(settings=["awake: true"]) as rig:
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
