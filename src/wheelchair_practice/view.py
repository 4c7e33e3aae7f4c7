"""The page's state in practice: the chair's own, and the world, the course and the room."""

from dataclasses import asdict

from wheelchair_display import view as chair
from wheelchair_display.banner import Banner
from wheelchair_display.view import View
from wheelchair_practice.choices import COURSE, FREE, Noise
from wheelchair_practice.course import Attempt
from wheelchair_practice.session import Session
from wheelchair_practice.summary import summary
from wheelchair_sim.world.things import PERSON_RADIUS, Kind

_REACH_M, _AHEAD_M = 2.5, 1.1  # the map's half width, and how far its middle is ahead of the axle


def view(session: Session) -> View:
    say, attempt, lesson = session.say, session.attempt, session.lesson
    state = chair.view(session.board, say, session.now, _REACH_M)
    if state["around"]:
        state["around"]["ahead"] = _AHEAD_M
    if lesson and not session.board.finished:
        teaching = Banner("teaching", say("teaching.headline"), lesson.remark, lesson.prompt)
        state |= {"banner": teaching._asdict(), "notices": []}
    return state | {
        "scenery": _scenery(attempt),
        "task": _task(session),
        "course": [_row(name, session) for name in (*COURSE, FREE)],
        "meter": {
            "level": round(session.meter.level_db),
            "condition": session.condition,
            "text": say.of(session.condition),
        },
        "room": asdict(session.ambience) | {"noises": {noise: say.of(noise) for noise in Noise}},
        "bystander": session.bystander_remark,
        "voice": _voice(session),
        "lessons": session.lessons,
        "summary": summary(session),  # so that it can be saved even after the practice has ended
    }


def _scenery(attempt: Attempt) -> View:
    world, task = attempt.world, attempt.task
    things = [(thing.kind, thing.segments) for thing in world.plan.things]
    things += [(Kind.DOOR, leaf) for leaf in world.leaves()]
    return {
        "things": [{"kind": kind, "segments": each.round(2).tolist()} for kind, each in things],
        "people": [[*walker.place, PERSON_RADIUS] for walker in world.walkers],
        "goal": task and [task.goal.low, task.goal.high],
        "route": [task.start[:2], *task.waypoints] if task else [],
    }


def _task(session: Session) -> View:
    say, attempt = session.say, session.attempt
    done = say.sentences(
        say("practice.done"), say(f"practice.{'next' if attempt.following else 'last'}")
    )
    return {
        "name": attempt.name,
        "title": say(f"practice.task_name.{attempt.name}"),
        "goal": done if attempt.result else say(f"practice.task_goal.{attempt.name}"),
        "done": bool(attempt.result),
        "scanner": attempt.scanner,
        "words": attempt.score.words,
        "time": say("practice.seconds", count=round(attempt.score.seconds)),
        "bumps": attempt.score.bumps,
    }


def _row(name: str, session: Session) -> View:
    """The latest result with the scanner, and without."""
    latest = {scanner: score for task, scanner, score in session.results if task == name}
    results = [
        session.describe(latest[scanner]) if scanner in latest else "" for scanner in (True, False)
    ]
    return {"name": name, "title": session.say(f"practice.task_name.{name}"), "results": results}


def _voice(session: Session) -> View:
    say, tally = session.say, session.tally
    return {
        "words": [
            {
                "command": command,
                "word": say.word(command),
                "count": say("practice.count", understood=tally.understood[command], tries=tries)
                if (tries := tally.understood[command] + tally.missed[command])
                else "",
                "trouble": command in tally.trouble,
            }
            for command in say.words
        ],
        "verdict": say.sentences(session.lesson_outcome, session.verdict_on_voice()),
        "teaching": bool(session.lesson),
    }
