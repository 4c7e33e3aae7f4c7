"""What each word did, and what each would do now."""

from typing import Any

from wheel_controller.state import DriveState, Hold, Outcome, Reason, Verdict, Way
from wheelchair_core.blocks import Rejection
from wheelchair_core.commands import STOP, WAKE
from wheelchair_display.banner import preview
from wheelchair_display.board import Board, Heard
from wheelchair_display.wording import Wording

_SHOWN = 4
_READING_S = 4.0  # for which the rider's word stays on top, whatever others say
# The page has two columns of words, and opposites stand side by side. Any others follow.
_PAIRED = (
    *(WAKE, STOP, "forward", "backward", "left", "right", "nudge_left", "nudge_right"),
    *("faster", "slower", "step_mode", "travel_mode", "turn_around", "resume"),
)
_WAYS = {way.name.lower(): way for way in Way}


def word_list(drive: DriveState, say: Wording) -> list[dict[str, Any]]:
    known = [*say.words, *sorted(say.enrolled - {"ignore"})]
    commands = dict.fromkeys(command for command in (*_PAIRED, *known) if command in known)
    return [_offer(command, drive, say) for command in commands]


def history(board: Board, say: Wording, now: float) -> list[dict[str, Any]]:
    """The latest first. Sounds that did nothing are listed once for each kind, so that a talkative
    bystander does not bury the rider's words."""
    latest: dict[object, Heard] = {}
    for place, heard in enumerate(reversed(board.heard)):
        idle = heard.verdict.outcome is Outcome.IGNORED
        latest.setdefault(heard.verdict.rejection if idle else place, heard)
    shown = list(latest.values())
    if (
        len(shown) > 1
        and shown[0].verdict.rejection is Rejection.NOT_RIDER
        and now < shown[1].at + _READING_S
    ):
        shown[:2] = shown[1], shown[0]
    return [account(heard, say) | {"age": _age(now - heard.at, say)} for heard in shown[:_SHOWN]]


def account(heard: Heard, say: Wording) -> dict[str, Any]:
    """What was heard, what it did, and why."""
    verdict = heard.verdict
    command = verdict.command or say.command_of(verdict.word)
    word = verdict.word if verdict.word in say.words.get(command, ()) else say.word(command)
    why = say.of(verdict.reason) if verdict.reason else ""
    if rejection := verdict.rejection:
        why = say.of(rejection, "why")
        if rejection is Rejection.UNSURE and command:
            word = say("heard.unsure_of", word=word)
        else:  # The nearest command to a word that is none says nothing about that word.
            word = say.of(rejection, "name")
    outcome = verdict.outcome.name.lower()
    did = say(f"heard.{outcome}", effect=_effect(command, heard.before, say))
    return {"word": word, "outcome": outcome, "did": did, "why": why}


def _offer(command: str, drive: DriveState, say: Wording) -> dict[str, Any]:
    unheard = Hold.SILENCE in drive.holds  # The drive would obey some words, if it could hear them.
    verdict = Verdict(Outcome.IGNORED) if unheard else preview(drive, command)
    if verdict.outcome is Outcome.OBEYED:
        effect = _effect(command, drive, say)
    elif verdict.outcome is Outcome.ONLY_STOPPED:
        effect = say("effect.only_stop")
    else:
        blocked = verdict.reason in (Reason.BLOCKED, Reason.DROP)
        effect = say("effect.blocked" if blocked else "effect.nothing")
    return {
        "command": command,
        "word": say.word(command),
        "own": say("heard.own") if command in say.enrolled else "",
        "outcome": verdict.outcome.name.lower(),
        "effect": effect,
    }


def _effect(command: str, drive: DriveState, say: Wording) -> str:
    """Of a command that is obeyed in that state."""
    if command == WAKE and drive.awake:
        return say("effect.stay_awake")
    if not (way := _WAYS.get(command)):
        return say.meaning(command)
    if way in (Way.LEFT, Way.RIGHT):
        if drive.turn and drive.turn is not way:
            return say("effect.straighten")
        return say(f"effect.steer_{command}") if drive.travel else say.meaning(command)
    if way in drive.blocked:
        return say("effect.push")
    if drive.step_mode:
        return say(f"effect.step_{command}")
    return say("effect.keep_going") if drive.travel is way else say.meaning(command)


def _age(seconds: float, say: Wording) -> str:
    if seconds < 60:
        return say("seconds_ago", count=int(seconds))
    return say("minutes_ago", count=int(seconds / 60)) if seconds < float("inf") else ""
