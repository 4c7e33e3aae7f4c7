"""The default chain without one of its stages, for benchmarks.acceptance."""

import json
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from wheelchair_bringup.config import load_settings
from wheelchair_replay.chain import decisions
from wheelchair_replay.parallel import in_parallel

# The node, and the setting with which it does nothing, or only what the paper's does.
LEFT_OUT = {
    "beamformer": ("beamformer", {"method": "single"}),
    "postfilter": ("beamformer", {"suppression_db": 0.0}),
    "enhancer": ("feature_compensator", {"method": "array"}),
    "talker-model": ("sound_localizer", {"method": "paper"}),
    "network": ("command_recognizer", {"method": "paper"}),
}


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    node, change = LEFT_OUT[sys.argv[1]]
    settings, paths = load_settings(None, {}), [*map(Path, sys.argv[2:])]
    settings[node] = replace(settings[node], **change)
    for path, heard in zip(
        paths, in_parallel(partial(decisions, settings=settings), paths), strict=True
    ):
        for time_s, decision in heard:
            if decision.command:
                print(json.dumps({"file": str(path), "time": time_s, "command": decision.command}))


if __name__ == "__main__":
    main()
