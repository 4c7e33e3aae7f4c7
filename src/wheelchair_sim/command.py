"""`wheelchair-voice simulate`: labelled scenes from folders of speech and noise."""

import math
from argparse import Namespace
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from tqdm import tqdm

from wheelchair_core.bag_writer import write_bag
from wheelchair_core.clips import check_clip, find_clips
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray, load_array
from wheelchair_core.zones import Zone
from wheelchair_replay.evaluation.labels import write_labels
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.chair import add_ride
from wheelchair_sim.script import Turn, draw_room, play

_BYSTANDER_DB = (-10, 5)
_BYSTANDER_ZONES = (Zone.BEHIND, Zone.BEHIND, Zone.BESIDE, Zone.FAR, Zone.SHOULDER, Zone.FRONT)


@dataclass(frozen=True)
class _Job:
    stem: Path
    noises: list[Path]
    snr_db: float
    seed: tuple[int, int]


def main(args: Namespace) -> int:
    array = load_array(args.array or "paper")
    speech, noises = _by_folder(args.speech), _by_folder(args.noise)
    if args.out.exists() and any(args.out.iterdir()):
        raise UserError(f"{args.out}: is not empty; name a new folder")
    jobs, conditions = [], product(noises, dict.fromkeys(args.snr), range(args.count))
    for number, (kind, snr_db, index) in enumerate(conditions):
        name = f"snr{snr_db:g}" if math.isfinite(snr_db) else "clean"
        stem = args.out / kind / f"{name}_{index:03}"
        stem.parent.mkdir(parents=True, exist_ok=True)
        jobs.append(_Job(stem, noises[kind], snr_db, (args.seed, number)))
    done = in_parallel(partial(_render, args, array, speech), jobs)
    count = sum(1 for _ in tqdm(done, total=len(jobs), unit="scene", disable=None))
    print(f"Wrote {count} labelled scenes to {args.out}")
    return 0


def _by_folder(root: Path) -> dict[str, list[Path]]:
    """The clips under the name of the folder in `root` that holds them, or else under root's."""
    groups = defaultdict(list)
    for clip in find_clips(root):
        check_clip(clip)
        groups[(*clip.relative_to(root).parts[:-1], root.resolve().name)[0]].append(clip)
    return groups


def _render(args: Namespace, array: MicArray, speech: dict[str, list[Path]], job: _Job) -> None:
    rng = np.random.default_rng(job.seed)
    room, texts = draw_room(array, rng), list(speech)
    turns = []
    for text in rng.permutation(np.resize(rng.permutation(texts), args.words)).tolist():
        clip = speech[text][rng.integers(len(speech[text]))]
        if rng.random() < args.bystanders:
            level_db = rng.uniform(*_BYSTANDER_DB)
            place = room.place(Zone(rng.choice(_BYSTANDER_ZONES)))
            turns.append(Turn(clip, f"bystander {text}", place, level_db))
        else:
            turns.append(Turn(clip, text))
    scene, labels = play(turns, room, job.noises, job.snr_db, rng)
    if args.moving:
        add_ride(scene, room, rng)
    if args.format == "flac":
        scene.write(job.stem.with_suffix(".flac"))
    else:
        write_bag(job.stem, scene.audio(), args.format)
    write_labels(job.stem.with_suffix(".txt"), labels)
