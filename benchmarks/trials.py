"""Scenes from our own simulator, heard by the default chain, for the benchmarks that follow."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.clips import find_clips
from wheelchair_core.commands import COMMANDS
from wheelchair_core.geometry import load_array
from wheelchair_replay.chain import Chain
from wheelchair_replay.evaluation.report import with_interval
from wheelchair_replay.evaluation.scoring import pooled, score_recording
from wheelchair_sim.script import Turn, draw_room, play

FIVE = ("forward", "backward", "left", "right", "stop")
clips_in = cache(find_clips)


@dataclass
class Stage:
    """One room, with one kind of the corpus's `dev` noise. Its number is its seed."""

    corpus: Path
    number: int
    array: object = field(default_factory=lambda: load_array("paper"))

    def __post_init__(self):
        self.rng = np.random.default_rng([2, self.number])
        self.room = draw_room(self.array, self.rng)

    def pick(self, items):
        return items[self.rng.integers(len(items))]

    def word(self, word, text=None, **more):
        return Turn(self.pick(clips_in(self.corpus / "en/words/dev" / word)), text or word, **more)

    def commands(self, repeats=2):
        return [self.word(word) for word in self.rng.permutation(FIVE * repeats).tolist()]

    def attendant(self):
        return self.rng.uniform([-0.75, -0.25, 1.45], [-0.45, 0.25, 1.75])

    def noises(self, offset=0):
        kinds = sorted((self.corpus / "noise/dev").iterdir())
        return clips_in(kinds[(self.number + offset) % len(kinds)])

    def play(self, turns, snr_db=10):
        scene, labels = play(turns, self.room, self.noises(), snr_db, self.rng)
        return scene.audio(), labels


def hear(audio, labels, **settings):
    chain = Chain(load_settings(None, settings))
    blocks = (
        audio[: len(audio) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK, audio.shape[1])
    )
    decisions = [
        (n * BLOCK_S, d) for n, block in enumerate(blocks, 1) for d in chain.process(block)
    ]
    heard = [(time_s, decision.command) for time_s, decision in decisions if decision.command]
    return score_recording(labels, heard, {c: c for c in COMMANDS}, len(audio) / RATE), len(labels)


def report(results):
    """`results` has a dictionary for each scene, of what `hear` gave under each condition."""
    results = list(results)
    for name in results[0]:
        scores, said = zip(*(each[name] for each in results), strict=True)
        total = pooled(scores)
        print(
            f"{name:44} {with_interval(total):>15} of {len(total.outcomes):3}; "
            f"{sum(said) - len(total.outcomes):3} to ignore; false moves {total.false_moves}, "
            f"stops {total.false_stops}, wakes {total.false_wakes}",
            flush=True,
        )
