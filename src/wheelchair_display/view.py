"""The board as the page shows it: plain data, with None for whatever is stale."""

import json
from typing import Any

import numpy as np

from wheelchair_core.blocks import Rejection
from wheelchair_core.geometry import MicArray
from wheelchair_core.ros.names import CONTROLLER, DRIVER, NODES
from wheelchair_display.board import Board, Heard

View = dict[str, Any]

_LOCALIZER = "sound_localizer"
_ROLLING = 0.02  # m/s, of either wheel
_BRAKING_S = 3.0
_SPEAKING_S = 0.5  # so that a short word shows
_IGNORED_SHOWN = 3
_REASONS = {
    Rejection.NOT_RIDER: "not from the rider's place",
    Rejection.NOT_COMMAND: "not a command on its own",
    Rejection.UNSURE: "not heard clearly enough",
    Rejection.SHOUT: "a shout, which only stops the chair",
    Rejection.URGENT: "a protest, which only stops the chair",
}


def view(board: Board, array: MicArray, now: float) -> View:
    motion = _motion(board, now)
    return {
        "drive": _drive(board, motion, now),
        "command": board.last_command and _command(board.last_command, now),
        "ignored": _ignored(board, now),
        "layout": _layout(board, array),
        "sounds": _sounds(board, now),
        "channels": _channels(board, now),
        "motion": motion,
        "problems": _problems(board, now),
    }


def _drive(board: Board, motion: View | None, now: float) -> View | None:
    """It says "Stopped" only while the wheels are known to be still."""
    if not motion or not (drive := board.drive(now)):
        return None
    values = drive.values
    hold, doing = values["hold"], values["doing"]
    rolling = max(abs(motion["left"]), abs(motion["right"])) >= _ROLLING
    if hold:
        kind, headline, detail = "held", "Held", drive.text.removeprefix("held: ")
    elif doing:
        verb = "Turning" if doing in ("left", "right") else "Moving"
        kind, headline, detail = "moving", f"{verb} {doing}", ""
    elif rolling:
        braking = now - board.driven_at < _BRAKING_S
        kind, headline = "moving", "Stopping" if braking else "Rolling"
        detail = values["stopped_by"] if braking else "not on a voice command"
    else:
        kind, headline, detail = "stopped", "Stopped", values["stopped_by"]
    return {
        "kind": kind,
        "headline": headline,
        "detail": "told to stop" if detail == "told to" else detail,
        "still": not (doing or rolling),
        "awake": values["awake"] == "True",
        "pace": values["pace"],
        "battery": values.get("battery_percent"),
    }


def _command(heard: Heard, now: float) -> View:
    decision = heard.decision
    return {
        "command": decision.command,
        "word": decision.word or decision.command,
        "refusal": heard.refusal,
        "age": int(now - heard.at),
    }


def _ignored(board: Board, now: float) -> list[View]:
    """The latest of each kind, so that a talkative bystander does not bury the rider's word."""
    latest: dict[tuple[str, str], View] = {}
    for heard in reversed(board.heard):
        decision = heard.decision
        if reason := _REASONS[decision.rejection] if decision.rejection else heard.refusal:
            # The nearest command to a word that is none says nothing about that word.
            word = "" if decision.rejection is Rejection.NOT_COMMAND else decision.word
            entry = {"word": word, "reason": reason, "age": int(now - heard.at)}
            latest.setdefault((word, reason), entry)
    return list(latest.values())[:_IGNORED_SHOWN]


def _layout(board: Board, array: MicArray) -> View:
    """The localiser reports the rider's area, which its parameters can move."""
    area = [array.area_min.tolist(), array.area_max.tolist()]
    if localizer := board.statuses.get(_LOCALIZER):
        area = [json.loads(localizer.values[key]) for key in ("area_min", "area_max")]
    return {"microphones": array.microphones[:, :2].tolist(), "area": area}


def _sounds(board: Board, now: float) -> View | None:
    if not (where := board.where(now)):
        return None
    return {
        "rider": board.rider_position,
        "speaking": now - board.rider_spoke_at < _SPEAKING_S,
        "noises": np.degrees(where.noise_directions[:, 0]).round().tolist(),
    }


def _channels(board: Board, now: float) -> list[View] | None:
    """Health is unknown while the localiser, which judges it, gets no audio."""
    driver, where = board.status(DRIVER, now), board.where(now)
    if not driver or not (levels := json.loads(driver.values["levels_db"])):
        return None
    failed = where.failed_microphones if where else ()
    working = "ok" if where else "unknown"
    return [
        {"level": level, "health": "failed" if channel in failed else working}
        for channel, level in enumerate(levels)
    ]


def _motion(board: Board, now: float) -> View | None:
    if not board.reckons(now) or not (drive := board.drive(now)):
        return None
    left, right = board.velocity.wheels(float(drive.values["track_width"]))
    return {
        "left": round(left, 2),
        "right": round(right, 2),
        "measured": drive.values["odometry"] == "measured",
        "pose": board.pose,
        "path": list(board.path),
    }


def _problems(board: Board, now: float) -> list[str]:
    """In the order of the chain, so that the cause comes first."""
    problems = []
    for node in dict.fromkeys([*NODES, *board.statuses]):
        if not (status := board.status(node, now)):
            if node in board.statuses:
                problems.append(f"{node} is not reporting")
        elif not status.healthy and not (node == CONTROLLER and status.values["hold"]):
            starved = status.text == "waiting for audio"
            if not (starved and problems):
                problems.append(f"{node}: {status.text}")
    return problems
