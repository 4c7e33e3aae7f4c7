"""`wheelchair-voice recognize`: recordings to commands, or to what the wheels would do."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wheel_controller.motion import REST
from wheel_controller.wording import describe, refusal
from wheelchair_core.blocks import Decision
from wheelchair_core.errors import UserError
from wheelchair_core.recording import check_recording
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_replay.chain import channels, decisions, hearing_settings
from wheelchair_replay.parallel import in_parallel
from wheelchair_replay.ride import Moment, changes

# The seconds of audio consumed, and what happened then: a sentence, or the fields of a JSON object.
Events = Iterator[tuple[float, str | dict[str, Any]]]


def main(args: Namespace) -> int:
    if args.awake and not args.wheels:
        raise UserError("--awake needs --wheels: without it, every command is printed anyway")
    settings = dict(hearing_settings(args, args.method))
    drive = settings[CONTROLLER].without_inputs()
    settings[CONTROLLER] = replace(drive, awake=drive.awake or args.awake)
    microphones = channels(settings)
    for path in args.files:
        check_recording(path, microphones)
    replay: Callable[..., Any] = changes if args.wheels else decisions
    report: Callable[[Any], Events] = _ride_events if args.wheels else _hearing_events
    results = in_parallel(partial(replay, settings=settings), args.files)
    for path, result in zip(args.files, results, strict=True):
        _print(path, report(result), args.json)
    return 0


def _print(path: Path, events: Events, as_json: bool) -> None:
    for time_s, event in events:
        if as_json and isinstance(event, dict):
            print(json.dumps({"file": str(path), "time": time_s} | event))
        elif not as_json and isinstance(event, str):
            print(f"{path}  {time_s:8.2f} s  {event}")


def _hearing_events(heard: list[tuple[float, Decision]]) -> Events:
    for time_s, decision in heard:
        if decision.command:
            yield time_s, f"{decision.command} ({decision.confidence:.2f})"
            yield time_s, {"command": decision.command, "confidence": round(decision.confidence, 3)}
        else:
            yield time_s, f"ignored: {decision.rejection}"


def _ride_events(moments: list[Moment]) -> Events:
    fault, state, velocity = "", "", REST
    for moment in moments:
        time_s = moment.time_s
        if moment.audio_fault not in ("", fault):
            yield time_s, f"audio withheld: {moment.audio_fault}"
        yield from _hearing_events([(time_s, decision) for decision in moment.decisions])
        for verdict in moment.state.verdicts[-len(moment.decisions) :] if moment.decisions else ():
            if words := refusal(verdict):
                yield time_s, words
        if describe(moment.state) != state:
            yield time_s, f"the chair is {(state := describe(moment.state))}"
        if moment.velocity != velocity:
            yield time_s, {name: round(v, 4) for name, v in moment.velocity._asdict().items()}
        fault, velocity = moment.audio_fault, moment.velocity
