"""The acceptance suites' own figures, with intervals over takes, for several systems at once.

uv run python -m benchmarks.acceptance SUITES OUT --system neural pocketsphinx --suite noise

SUITES is the folder with the suites' run.py. OUT keeps the recordings, and each system's commands,
which are used again: delete OUT/SYSTEM after a change.
"""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.ablation import LEFT_OUT
from wheelchair_cli.options import METHODS
from wheelchair_core.commands import COMMANDS
from wheelchair_replay.evaluation.labels import Label
from wheelchair_replay.evaluation.report import CLEAN, Condition, plot, table
from wheelchair_replay.evaluation.scoring import score_recording
from wheelchair_sim.testing.processes import COMMAND

RECOGNIZE = f"{COMMAND} recognize --json"
SYSTEMS = {method: f"{RECOGNIZE} --method {method}" for method in METHODS}
SYSTEMS |= {f"no-{name}": f"{sys.executable} -m benchmarks.ablation {name}" for name in LEFT_OUT}
SYSTEMS |= {"pocketsphinx": f"{sys.executable} -m benchmarks.pocketsphinx_peer"}
SYSTEMS |= {"neural-ja": f"{RECOGNIZE} --language ja"}


def scored(recording, events):
    truth = json.loads(recording.with_suffix(".json").read_text())
    labels = [
        Label(u["start"], u["end"], u["command"] or f"other {u['clip'].split('/')[0]}", u["clip"])
        for u in truth["utterances"]
    ]
    score = score_recording(labels, events, {c: c for c in COMMANDS}, truth["seconds"])
    return Condition(truth["noise"], CLEAN if truth["snr"] is None else truth["snr"]), score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=["neural"])
    parser.add_argument("--suite", nargs="+", default=["noise", "bystander", "talkover", "words"])
    parser.add_argument("--snr", nargs="+", help="only these rows")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    sys.path.insert(0, str(args.suites))
    theirs = import_module("run")
    corpus, recognize = (
        theirs.Corpus(args.suites.parent / "corpus", "dev", args.language),
        theirs.recognize,
    )
    for suite in args.suite:
        recordings = list(theirs.render(corpus, suite, args.count, args.seed, args.out))
        if args.snr:
            recordings = [r for r in recordings if any(f"snr{snr}_" in r.name for snr in args.snr)]
        scores = {}
        for system in args.system:
            kept = args.out / system / f"{suite}-{args.seed}-{len(recordings)}.json"
            if not kept.exists():
                kept.parent.mkdir(exist_ok=True)
                kept.write_text(json.dumps(recognize(SYSTEMS[system], recordings)))
            events, cpu_s = json.loads(kept.read_text())
            theirs.recognize = lambda *_, result=(events, cpu_s): result
            print(f"\n===== {system}", end="")
            theirs.print_table(suite, theirs.measure("", recordings))
            scores[system] = [scored(each, events[each.name]) for each in recordings]
            print(table(scores[system]), flush=True)
        if suite == "noise":
            plot(scores, args.out / "accuracy.png")


if __name__ == "__main__":
    main()
