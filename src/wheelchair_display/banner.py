"""The top of the page: what is true now, why, and what to do next."""

from typing import NamedTuple

from wheel_controller.state import (
    Activity,
    Driver,
    DriveState,
    Halt,
    Hold,
    Limit,
    Outcome,
    Verdict,
    Way,
)
from wheelchair_display.board import Board, rolling
from wheelchair_display.wording import Wording

_COASTING_S = 3.0  # for which wheels that still turn are put down to the last move


class Banner(NamedTuple):
    """`kind` is moving, stopped, held, finished or stale."""

    kind: str
    headline: str
    detail: str = ""
    advice: str = ""


def banner(board: Board, say: Wording, now: float) -> Banner:
    """It says "Stopped" only while the wheels are known to be still."""
    if board.finished:
        return Banner("finished", say("headline.finished"), say("detail.finished"))
    if not (drive := board.drive(now)):
        return Banner("stale", say("page.no_data"), say("detail.no_drive"))
    if drive.hold:
        return _held(drive, drive.hold, say)
    if drive.activity is Activity.MOVING:
        return _moving(drive, board.limit(now), say)
    if drive.activity is Activity.BRAKING or rolling(drive):
        if now < board.driven_at + _COASTING_S:
            return Banner("moving", say("headline.stopping"), _cause(drive, say))
        return Banner("moving", say("headline.rolling"), say("detail.rolling"))
    recovered = drive.halt in (Halt.HOLD, Halt.AUDIO_LOST, Halt.STALLED, None)
    detail = say.sentences(_cause(drive, say), say("detail.ready") if recovered else "")
    return Banner("stopped", say("headline.stopped"), detail, _next_word(drive, say))


def preview(drive: DriveState, command: str) -> Verdict:
    """What the drive would make of a command now. All actions are alike, and so are all places."""
    kind = "".join(command.partition(":")[:2])
    found = (each for each in drive.previews if each.command == kind)
    return next(found, Verdict(Outcome.REFUSED))


def _held(drive: DriveState, hold: Hold, say: Wording) -> Banner:
    if hold is Hold.JOYSTICK and rolling(drive):
        return Banner("moving", say("headline.joystick"), advice=say.of(hold, "remedy"))
    detail = say.sentences(
        say("detail.still_turning") if rolling(drive) else "",
        say.of(drive.link) if hold is Hold.LINK and drive.link else "",
        say("advice.no_word"),
    )
    return Banner("held", say.of(hold, "name"), detail, say.of(hold, "remedy"))


def _moving(drive: DriveState, limit: Limit | None, say: Wording) -> Banner:
    ways = "_".join(way.name.lower() for way in (drive.travel, drive.turn) if way)
    if drive.driver is Driver.NAVIGATION:
        headline = say("headline.place", place=say.word(f"place:{drive.place}"))
    elif drive.driver is Driver.OTHER_SOURCE:
        headline = say("headline.other_source")
    else:
        headline = say(f"headline.{ways or 'moving'}")
    influence = limit or drive.assist
    detail = say("detail.lapsing") if drive.lapsing else say.of(influence) if influence else ""
    renewable = drive.lapsing and drive.travel is Way.FORWARD
    return Banner("moving", headline, detail, say("advice.renew" if renewable else "advice.stop"))


def _cause(drive: DriveState, say: Wording) -> str:
    if drive.halt is Halt.HOLD and drive.halt_hold:
        return say.of(drive.halt_hold, "over")
    return say.of(drive.halt) if drive.halt else ""


def _next_word(drive: DriveState, say: Wording) -> str:
    if not drive.awake:
        return say("advice.wake")
    if Way.FORWARD in drive.blocked or (drive.halt is Halt.OBSTACLE and drive.blocked):
        insisted = (way for way in drive.blocked if _offered(drive, way.name.lower()))
        way = next(insisted, None)
        return (
            say("advice.push", word=say.quoted(way.name.lower())) if way else say("advice.blocked")
        )
    if drive.halt is Halt.OBSTACLE:
        return say("advice.near")
    resumable = "resume" in say.words and _offered(drive, "resume")
    if resumable:
        return say("advice.resume")
    return say("advice.move" if "forward" in say.words else "advice.any_word")


def _offered(drive: DriveState, command: str) -> bool:
    return preview(drive, command).outcome is Outcome.OBEYED
