"""Layouts of eight microphones: how often each obeys the rider, and move words from elsewhere.

uv run python -m benchmarks.layouts CORPUS
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.trials import FIVE, Stage, hear
from wheelchair_core.geometry import load_array
from wheelchair_core.zones import RIDER_ZONES, Zone
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.testing.arrays import write_array

SCENES, WORDS, SNR_DB = 10, 2, 10
ZONES = (*RIDER_ZONES, Zone.BEHIND, Zone.SHOULDER, Zone.FRONT, Zone.ABOVE, Zone.BELOW)
PAPER, RAISED = load_array("paper"), load_array("raised")


def moved(changes):
    """The raised array, with some of its microphones somewhere else."""
    return np.array([changes.get(n, place) for n, place in enumerate(RAISED.microphones)])


LAYOUTS = {
    "paper": PAPER.microphones,
    "one post": moved(dict(enumerate(PAPER.microphones[:4]))),
    "raised": RAISED.microphones,
    "two on the backrest": moved({3: (-0.25, 0.2, 0.95), 7: (-0.25, -0.2, 0.95)}),
}


def scene(corpus, microphones, number):
    """For each zone, the words that moved the chair. Every layout gets the same room and words."""
    stage, moves = Stage(corpus, number, replace(PAPER, microphones=microphones)), Counter()
    with TemporaryDirectory() as folder:
        array = write_array(microphones, folder)
        for zone in ZONES:
            own, words = zone in RIDER_ZONES, [stage.pick(FIVE[:4]) for _ in range(WORDS)]
            text, place = None if own else "bystander", stage.room.place(zone)
            turns = [stage.word(word, text, place=place) for word in words]
            score, _ = hear(*stage.play(turns, SNR_DB), array=array)
            obeyed = sum(each.delay_s is not None for each in score.outcomes)
            moves[zone] = obeyed if own else score.false_moves
    return moves


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    print(f"Moves from {SCENES * WORDS} words", *(f"{zone.name.lower():>9}" for zone in ZONES))
    for name, microphones in LAYOUTS.items():
        job = partial(scene, Path(sys.argv[1]), microphones)
        total = sum(in_parallel(job, range(SCENES)), Counter())
        print(f"{name:19}", *(f"{total[zone]:9}" for zone in ZONES), flush=True)
