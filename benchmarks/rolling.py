"""Every halt and every unasked move of a rolling chair whose rider reads aloud.

uv run python -m benchmarks.rolling CORPUS [SCENES]

The real hearing and the real guard run among motors, knocks and noise at 15 dB. Whenever the chair
has come to rest, or its move is about to lapse, it is given a "forward" that nobody spoke.
"""

import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.trials import Stage, clips_in
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, RATE, Decision
from wheelchair_core.commands import CALMING
from wheelchair_replay.parallel import in_parallel
from wheelchair_replay.ride import Ride
from wheelchair_sim.chair import add_ride
from wheelchair_sim.script import Turn, play

SENTENCES, SNR_DB = 12, 15


def scene(corpus, number):
    stage, counts = Stage(corpus, number), Counter()
    turns = [Turn(stage.pick(clips_in(corpus / "en/sentences/dev")), "") for _ in range(SENTENCES)]
    sound, _ = play([stage.word("left"), *turns], stage.room, stage.noises(), SNR_DB, stage.rng)
    add_ride(sound, stage.room, stage.rng)
    audio = sound.audio().astype(np.float32)
    ride = Ride(load_settings(None, {"awake": True}))
    hear, state = ride.chain.process, ride.drive.state

    def listen(block):
        heard = hear(block)
        if ride.now < 4:  # The rider's first word sets their usual level.
            return []
        counts["false moves"] += sum(each.command not in ("", *CALMING) for each in heard)
        wanted = state.driver is None or state.lapsing
        return heard or [Decision("forward")] * wanted

    ride.chain.process = listen
    for block in audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK, audio.shape[1]):
        before, state = state, ride.process(block).state
        counts["seconds rolling"] += (state.driver is not None) * BLOCK / RATE
        if before.driver and not state.driver:
            counts["halts"] += 1
            counts[f"halts because {state.halt.value if state.halt else 'the move ended'}"] += 1
    return counts


def measure(corpus, numbers):
    total = sum(in_parallel(partial(scene, corpus), numbers), Counter())
    hours = total.pop("seconds rolling") / 3600
    print(f"{60 * hours:.0f} minutes of rolling, while the rider reads aloud")
    for name in sorted({*total, "halts", "false moves"}):
        print(f"{name:60} {total[name]:4}, or {total[name] / hours:.0f} an hour")


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    measure(Path(sys.argv[1]), range(int(sys.argv[2]) if sys.argv[2:] else 10))
