"""`wheelchair-voice recognize`: recordings to commands, without ROS."""

import json
from argparse import Namespace
from functools import partial

from wheelchair_core.blocks import Decision
from wheelchair_core.recording import check_recording
from wheelchair_replay.chain import channels, decisions, hearing_settings
from wheelchair_replay.parallel import in_parallel


def main(args: Namespace) -> int:
    settings = hearing_settings(args, args.method)
    microphones = channels(settings)
    for path in args.files:
        check_recording(path, microphones)
    results = in_parallel(partial(decisions, settings=settings), args.files)
    for path, heard in zip(args.files, results, strict=True):
        for time_s, decision in heard:
            if not args.json:
                print(f"{path}  {time_s:8.2f} s  {_describe(decision)}")
            elif decision.command:
                event = {"file": str(path), "time": time_s, "command": decision.command}
                print(json.dumps(event | {"confidence": round(decision.confidence, 3)}))
    return 0


def _describe(decision: Decision) -> str:
    if decision.command:
        return f"{decision.command} ({decision.confidence:.2f})"
    return f"ignored: {decision.rejection}"
