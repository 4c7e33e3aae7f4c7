"""The README's figures, from our own simulator and from public data sets in their own layouts.

uv run python -m benchmarks.headline WORDS SENTENCES NOISE [--scenes 20]

WORDS is Speech Commands, SENTENCES is LibriSpeech, and NOISE has a folder for each kind of noise.
Where WORDS has a testing_list.txt, only the takes on it are played.
"""

import argparse
import os
from collections import defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import rolling
from benchmarks.trials import FIVE, Stage, hear, report
from wheelchair_core.clips import find_clips
from wheelchair_core.zones import Zone
from wheelchair_replay.evaluation.scoring import pooled
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.chair import add_ride
from wheelchair_sim.script import play

SNRS_DB = (20, 15, 10, 5, 0)
OTHERS = (Zone.BEHIND, Zone.BESIDE, Zone.SHOULDER, Zone.FRONT, Zone.FAR)
FEWEST = 10  # commands, for a speaker to count as the worst
SEED = 5000  # The other benchmarks, which were used in development, play lower numbers.


def link(args, corpus):
    """Lay the data out as the other benchmarks expect them."""
    listing = args.words / "testing_list.txt"
    listed = listing.read_text().split() if listing.exists() else None
    takes = [args.words / name for name in listed] if listed else find_clips(args.words)
    links = {f"en/words/dev/{take.parent.name}/{take.name}": take for take in takes}
    links |= {f"en/sentences/dev/{each.name}": each for each in find_clips(args.sentences)}
    links |= {f"noise/dev/{kind.name}": kind for kind in args.noise.iterdir() if kind.is_dir()}
    for name, target in links.items():
        (corpus / name).parent.mkdir(parents=True, exist_ok=True)
        (corpus / name).symlink_to(target.resolve())


def scene(corpus, number):
    stage = Stage(corpus, SEED + number)
    snr_db = SNRS_DB[(number + number // 10) % len(SNRS_DB)]

    def moving(turns):
        sound, labels = play(turns, stage.room, stage.noises(), 15, stage.rng)
        add_ride(sound, stage.room, stage.rng)
        return hear(sound.audio(), labels)

    words = {each.name for each in (corpus / "en/words/dev").iterdir()} - {*FIVE, "back"}
    others = [stage.word(stage.pick(sorted(words)), "other") for _ in range(5)]
    bystanders = [
        stage.word(stage.pick(FIVE[:4]), "bystander", place=stage.room.place(zone))
        for zone in OTHERS
    ]
    return {
        "standing, in noise at 20 to 0 dB": hear(*stage.play(stage.commands(), snr_db)),
        "moving, in noise at 15 dB": moving(stage.commands()),
        "moving; the rider's other words": moving(others),
        "moving; move words by bystanders": moving(bystanders),
    }


def print_parts(name, scores):
    """Accuracy by word and by speaker, and the delay of "stop"."""
    total, speakers = pooled(scores), defaultdict(list)
    for outcome in total.outcomes:
        speakers[Path(outcome.take).stem.split("_")[0]].append(outcome.delay_s is not None)
    speakers.pop("unnamed", None)
    known = [each for each in speakers.values() if len(each) >= FEWEST]
    worst = min(known, key=np.mean, default=[])
    delays = [each.delay_s for each in total.of("stop").outcomes if each.delay_s is not None]
    print(
        f"{name}: {', '.join(f'{word} {total.of(word).accuracy():.0f}%' for word in FIVE)}; the "
        f"worst of {len(known)} speakers {sum(worst)} of {len(worst)}; "
        f'"stop" after {1000 * np.percentile(delays, 95):.0f} ms at the 95th percentile'
    )


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("words", "sentences", "noise"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--scenes", type=int, default=20)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        link(args, corpus := Path(folder))
        report(results := [*in_parallel(partial(scene, corpus), range(args.scenes))])
        for name in [*results[0]][:2]:
            print_parts(name, [each[name][0] for each in results])
        rolling.measure(corpus, range(SEED, SEED + args.scenes // 2))


if __name__ == "__main__":
    main()
