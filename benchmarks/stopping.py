"""How far the chair is told to go on after a "stop" or a fault, from the drive's own ramp.

uv run python -m benchmarks.stopping [--config FILE]
"""

import argparse
from pathlib import Path

from wheel_controller.ramp import Limits, Ramp
from wheelchair_bringup.config import load_settings

SPEEDS = (0.1, 0.2, 0.3, 0.5, 0.8, 1.4)
WORD_S = 0.5  # to say it
DELAY_S = 0.3  # from the end of the word, or from a fault, to the first braking frame


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path)
    drive = load_settings(parser.parse_args().config, {})["wheel_controller"]
    ramp = Ramp(Limits(drive.acceleration, drive.jerk), Limits(drive.braking, drive.braking_jerk))
    print("| Speed | Braking alone | From a fault, or the end of the word | From its start |")
    print("|---|---|---|---|")
    for ramp.speed in SPEEDS:
        metres = (ramp.stopping_distance() + ramp.speed * s for s in (0, DELAY_S, DELAY_S + WORD_S))
        print(f"| {ramp.speed} m/s |", " | ".join(f"{100 * m:.0f} cm" for m in metres), "|")


if __name__ == "__main__":
    main()
