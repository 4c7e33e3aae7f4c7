"""`wheelchair-voice evaluate`: score labelled recordings, simulated or real."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from tqdm import tqdm

from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.clips import find_clips
from wheelchair_core.commands import COMMANDS
from wheelchair_core.recording import check_recording
from wheelchair_replay.chain import NodeSettings, channels, decisions, hearing_settings
from wheelchair_replay.evaluation.labels import label_path, read_labels
from wheelchair_replay.evaluation.report import CLEAN, UNKNOWN, Condition, plot, table
from wheelchair_replay.evaluation.scoring import Score, score_recording
from wheelchair_replay.parallel import in_parallel


def main(args: Namespace) -> int:
    runs = [hearing_settings(args, method) for method in dict.fromkeys(args.methods or [None])]
    paths = list(dict.fromkeys(_recordings(args.paths)))
    seconds = {path: check_recording(path, channels(runs[0])) for path in paths}
    labels = {path: read_labels(label_path(path), seconds[path]) for path in paths}
    words = load_vocabulary(runs[0]["command_recognizer"].language)
    commands = {word.text.lower(): word.command for word in words} | {c: c for c in COMMANDS}

    jobs = [(path, settings) for settings in runs for path in paths]
    results = tqdm(in_parallel(_heard, jobs), total=len(jobs), unit="recording", disable=None)
    methods: dict[str, list[tuple[Condition, Score]]] = {}
    for (path, settings), heard in zip(jobs, results, strict=True):
        score = score_recording(labels[path], heard, commands, seconds[path])
        methods.setdefault(settings["command_recognizer"].method, []).append(
            (_condition(path), score)
        )

    for method, scores in methods.items():
        print(f"Method {method}\n{table(scores)}\n")
    texts = Counter(label.text for each in labels.values() for label in each)
    if others := [f"{text!r} ({n})" for text, n in texts.most_common() if text not in commands]:
        print(f"Labels that count as no command: {', '.join(others)}")
    if texts.keys() & commands:
        figure = args.plot or _unused_name()
        plot(methods, figure)
        print(f"Accuracy against SNR: {figure}")
    return 0


def _recordings(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        bags = sorted(each.parent for each in path.rglob("metadata.yaml"))
        if not path.is_dir():
            yield path
        else:
            yield from bags or find_clips(path)


def _condition(path: Path) -> Condition:
    """The noise is the folder's name, and the SNR is in the file's: street/snr-5_03.flac."""
    found = re.search(r"snr[ _]?(-?\d+)|(?<![a-z])clean(?![a-z])", path.name.lower())
    snr_db = UNKNOWN if not found else float(found[1]) if found[1] else CLEAN
    return Condition(path.resolve().parent.name, snr_db)


def _heard(job: tuple[Path, NodeSettings]) -> list[tuple[float, str]]:
    return [(time_s, each.command) for time_s, each in decisions(*job) if each.command]


def _unused_name() -> Path:
    names = (Path(f"accuracy-{number}.png") for number in count(1))
    return next(name for name in names if not name.exists())
