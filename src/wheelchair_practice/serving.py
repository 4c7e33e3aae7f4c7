"""The page in practice: the chair's own, with the course's controls added."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from wheelchair_core.errors import UserError
from wheelchair_core.settings import reject_unknown
from wheelchair_display.controls import controls
from wheelchair_display.markup import page_files
from wheelchair_display.server import Action, PageServer, Query
from wheelchair_display.view import View
from wheelchair_practice.choices import COURSE, FREE, SNR_DB, Noise
from wheelchair_practice.session import Session
from wheelchair_practice.view import view

_SWITCH = {"true": True, "false": False}
_ROOM: dict[str, dict[str, Any]] = {
    "noise": {noise.value: noise for noise in Noise},
    "snr_db": {str(level): level for level in range(SNR_DB[0], SNR_DB[1] + 1)},
    "motors": _SWITCH,
    "bystander": _SWITCH,
}


def serve(session: Session, turn: Lock, port: int) -> PageServer:
    """`turn` is held by whoever touches the session."""
    files = dict(page_files(session.say, Path(__file__).with_name("page")))

    def state() -> View:
        with turn:
            if session.profile:
                files["/my.voice"] = "application/octet-stream", session.profile
            return view(session)

    def act(work: Callable[..., None], *arguments: object) -> bool:
        with turn:
            work(*arguments)
        return True

    actions: dict[str, Action] = {
        **controls(lambda: act(session.stop), lambda engaged: act(session.lock, engaged)),
        "/start": lambda query: act(_start, session, query),
        "/room": lambda query: act(_furnish, session, query),
        "/teach": lambda query: act(_teach, session, query),
        "/cancel": lambda _: act(session.cancel_lesson),
    }
    try:
        return PageServer(port, files, state, actions)
    except OSError as error:
        raise UserError(f"no page on port {port}: {error.strerror}") from error


def _start(session: Session, query: Query) -> None:
    task = _chosen(query, "task", {name: name for name in (*COURSE, FREE)})
    session.start(task, _chosen(query, "scanner", _SWITCH))


def _furnish(session: Session, query: Query) -> None:
    reject_unknown(query, _ROOM, "choice")
    changes = {name: _chosen(query, name, _ROOM[name]) for name in query}
    session.ambience = replace(session.ambience, **changes)


def _teach(session: Session, query: Query) -> None:
    """The query's keys are the commands."""
    reject_unknown(query, session.say.words, "command")
    session.teach(list(query))


def _chosen(query: Query, name: str, choices: dict[str, Any]) -> Any:
    reject_unknown([query.get(name)], choices, name)
    return choices[query[name]]
