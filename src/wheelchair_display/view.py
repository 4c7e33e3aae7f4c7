"""The board as the page shows it: finished sentences and plain data, and None for what is stale."""

from math import degrees, dist, isnan
from typing import Any

import numpy as np

from wheel_controller.state import Activity, DriveState, Hold, LinkState, StopButton, Way
from wheelchair_core.ros.names import DRIVER
from wheelchair_display.banner import banner
from wheelchair_display.board import Board, rolling
from wheelchair_display.wording import Wording
from wheelchair_display.words import history, word_list

View = dict[str, Any]

_LOCALIZER = "sound_localizer"
_SPEAKING_S = 0.5  # so that a short word shows
_SIDES = (
    *("ahead", "ahead_left", "left", "behind_left"),
    *("behind", "behind_right", "right", "ahead_right"),
)
_FAR_M, _FAR_DEGREES = 3.0, 180  # beyond these, a way is simply free
_NEAR_M = 2.0  # the least that is drawn around the chair
_BLIND = {Hold.SENSOR_SILENT, Hold.SENSOR_STALE, Hold.SENSOR_INVALID, Hold.SENSOR_MISFRAMED}


def view(board: Board, say: Wording, now: float, reach: float | None = None) -> View:
    """Once the drive has finished, all that remains is the ride: what was heard, and the path.
    `reach` fixes the metres that are drawn around the chair."""
    drive = None if board.finished else board.drive(now)
    live = not board.finished
    return {
        "language": say("code"),
        "banner": banner(board, say, now)._asdict(),
        "drive": drive and _drive(board, drive, say),
        "notices": _notices(board, drive, say, now) if live else [],
        "heard": history(board, say, now),
        "words": drive and word_list(drive, say),
        "around": _around(board, drive, say, reach) if drive or board.finished else None,
        "sounds": _sounds(board, say, now) if live else None,
        "microphones": _microphones(board, say, now) if live else None,
        "messages": [
            f"{node}: {status.text}"
            for node in board.health.statuses
            if live and (status := board.health.status(node, now)) and not status.healthy
        ],
    }


def _drive(board: Board, drive: DriveState, say: Wording) -> View:
    if drive.battery_percent is not None:
        battery = say("mode.battery", percent=drive.battery_percent)
    else:
        battery = say("mode.no_battery") if board.has_battery else ""
    pace = say("mode.step") if drive.step_mode else say("mode.pace", speed=f"{drive.pace:.1f}")
    return {
        "still": drive.activity is not Activity.MOVING and not rolling(drive),
        "locked": Hold.LOCK in drive.holds,
        "awake": drive.awake and not drive.hold,
        "mode": "" if drive.hold else say("mode.awake" if drive.awake else "mode.asleep"),
        "pace": pace,
        "battery": battery,
    }


def _notices(board: Board, drive: DriveState | None, say: Wording, now: float) -> list[str]:
    """The causes come first."""
    deaf = Hold.SILENCE in drive.holds if drive else not board.where(now)
    absent, troubled = board.health.faults(deaf, now)

    def part(node: str) -> str:
        return say(f"part.{node}") if f"part.{node}" in say.texts else node

    notices = [say("notice.not_running", part=part(node)) for node in absent]
    notices += [say("notice.returned", part=part(node)) for node in board.health.returned(now)]
    if failed := _failed_microphones(board, now):
        key = "microphones_failed" if len(failed) > 1 else "microphone_failed"
        notices.append(say(f"notice.{key}", numbers=say.listed(failed)))
    for node in troubled:
        if node == DRIVER and board.health.value(DRIVER, "levels_db", now) == []:
            notices.append(say("notice.no_audio"))
        elif not (failed and node in (DRIVER, _LOCALIZER)):
            notices.append(say("notice.trouble", part=part(node)))
    if drive:
        names = dict.fromkeys(say.of(hold, "name") for hold in drive.holds)
        notices += [say("notice.also_held", name=name) for name in list(names)[1:]]
        warnings = {
            "battery_low": drive.battery_low,
            "not_connected": not drive.connected,
            "stop_button_lost": drive.stop_button is StopButton.LOST,
            "source_waiting": drive.source_waiting,
        }
        notices += [say(f"notice.{key}") for key, true in warnings.items() if true]
    return notices


def _around(board: Board, drive: DriveState | None, say: Wording, reach: float | None) -> View:
    """With a sensor it is drawn close up, and without one so that the whole path shows."""
    last = board.last_state or DriveState()
    sees = drive if drive and drive.sensing and not _BLIND & set(drive.holds) else None
    farthest = 0.0 if sees else max((dist(each, board.pose[:2]) for each in board.path), default=0)
    reach = reach or max(_NEAR_M, 1.1 * farthest)
    grid = 0.5 if reach < 3 else 1 if reach < 8 else 5
    path = say("around.measured" if last.measured else "around.estimated", metres=grid)
    linked = drive and drive.link not in (LinkState.LOST, LinkState.SILENT)
    return {
        "pose": board.pose,
        "path": list(board.path),
        "reach": reach,
        "grid": grid,
        "outline": last.outline,
        "wheels": [round(speed, 2) for speed in last.wheels] if linked else None,
        "obstacles": np.round(sees.obstacles, 2).reshape(-1, 2).tolist() if sees else [],
        "limit": sees and sees.limit_point,
        "ways": [_way(way, sees, say) for way in Way] if sees else [],
        "caption": path if last.sensing or not drive else say("around.no_sensor"),
    }


def _way(way: Way, drive: DriveState, say: Wording) -> View:
    room = getattr(drive.clearance, way.name.lower())
    kind = "blocked" if way in drive.blocked else "unseen" if isnan(room) else "free"
    if kind != "free":
        text = say(f"around.{kind}")
    elif way in (Way.FORWARD, Way.BACKWARD) and room < _FAR_M:
        text = say("around.free_metres", metres=f"{room:.1f}")
    elif way in (Way.LEFT, Way.RIGHT) and degrees(room) < _FAR_DEGREES:
        text = say("around.free_degrees", degrees=int(degrees(room) / 5) * 5)
    else:
        text = say("around.free")
    return {"way": way.name.lower(), "name": say.of(way), "kind": kind, "text": text}


def _sounds(board: Board, say: Wording, now: float) -> View | None:
    if not (where := board.where(now)):
        return None
    speaking = now - board.rider_spoke_at < _SPEAKING_S
    noises = np.degrees(where.noise_directions[:, 0]).round().tolist()
    sides = dict.fromkeys(say(f"sounds.side.{_SIDES[round(each / 45) % 8]}") for each in noises)
    # The localiser reports the rider's area, since its parameters can move that.
    area = [
        board.health.value(_LOCALIZER, key, now) or getattr(board.array, key).tolist()
        for key in ("area_min", "area_max")
    ]
    return {
        "microphones": board.array.microphones[:, :2].tolist(),
        "failed": where.failed_microphones,
        "area": area,
        "rider": board.rider_position,
        "speaking": speaking,
        "noises": noises,
        "caption": say.sentences(
            say("sounds.speaking" if speaking else "sounds.silent"),
            say("sounds.noise", sides=say.listed(sides)) if sides else say("sounds.no_noise"),
        ),
    }


def _microphones(board: Board, say: Wording, now: float) -> list[View] | None:
    failed = _failed_microphones(board, now)
    return [
        {
            "name": say("microphone.name", number=channel),
            "level": level,
            "failed": channel in failed,
            "health": say("microphone.failed" if channel in failed else "microphone.ok"),
        }
        for channel, level in enumerate(board.health.value(DRIVER, "levels_db", now) or [])
    ] or None


def _failed_microphones(board: Board, now: float) -> list[int]:
    """The localiser finds one that is unlike the rest. With two dead, it gets no audio to judge."""
    where = board.where(now)
    screened = board.health.value(DRIVER, "bad_channels", now) or []
    return sorted({*screened, *(where.failed_microphones if where else ())})
