"""The default chain without one of its stages, for benchmarks.acceptance."""

import json
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from wheelchair_tools.chain import decisions
from wheelchair_tools.config import load_settings
from wheelchair_tools.parallel import in_parallel

# The node, and the paper's method in which it does nothing, or only what the paper's does.
LEFT_OUT = {
    "beamformer": ("beamformer", "single"),
    "compensation": ("feature_compensator", "array"),
    "comparison": ("sound_localizer", "paper"),
    "network": ("command_recognizer", "paper"),
}


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    node, method = LEFT_OUT[sys.argv[1]]
    settings, paths = load_settings(None, {}), [*map(Path, sys.argv[2:])]
    settings[node] = replace(settings[node], method=method)
    for path, heard in zip(
        paths, in_parallel(partial(decisions, settings=settings), paths), strict=True
    ):
        for time_s, decision in heard:
            if decision.command:
                print(json.dumps({"file": str(path), "time": time_s, "command": decision.command}))


if __name__ == "__main__":
    main()
