"""The tasks in order, and how each went."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wheelchair_practice.choices import COURSE, FREE
from wheelchair_sim.world import tasks
from wheelchair_sim.world.chassis import Chair
from wheelchair_sim.world.random_worlds import random_world
from wheelchair_sim.world.shapes import Outline
from wheelchair_sim.world.world import World

_CORRIDOR_M = 10.0  # as in the Wheelchair Skills Test
_FREE_WORLD = 5  # the seed of a roomy one, with people in it


class Score(NamedTuple):
    words: int
    seconds: float
    bumps: int


class Attempt:
    """One try at a task. Its time runs from the rider's first word until the chair is at rest in
    the goal, and `result` is set from then on. `seed` varies the start."""

    def __init__(self, name: str, scanner: bool, outline: Outline, seed: int, now: float) -> None:
        self.name, self.scanner, self.seed = name, scanner, seed
        self.task = None if name == FREE else _task(name, outline)(seed)
        model = self.task.world() if self.task else random_world(_FREE_WORLD)
        chair = replace(Chair.random(seed), outline=outline)
        self.world = World(model.plan, model.pose, chair, seed=seed, now=now)
        self.start = model.pose
        self.result: Score | None = None
        self.done_at = 0.0
        self._words, self._began_at = 0, now

    @property
    def score(self) -> Score:
        seconds = self.world.now - self._began_at if self._words else 0.0
        return self.result or Score(self._words, seconds, len(self.world.contacts))

    @property
    def unfinished(self) -> bool:
        """Whether it has been begun, and not done."""
        return bool(self._words and not self.result)

    def count_word(self) -> None:
        if not self._words:
            self._began_at = self.world.now
        self._words += 1

    def judge(self) -> bool:
        """Whether the task has been done just now."""
        if self.result or not (self.task and self.task.done(self.world)):
            return False
        self.result, self.done_at = self.score, self.world.now
        return True

    @property
    def following(self) -> str | None:
        return COURSE[COURSE.index(self.name) + 1] if self.name in COURSE[:-1] else None


def _task(name: str, outline: Outline) -> Callable[[int], tasks.Task]:
    if name == "corridor":
        return partial(tasks.corridor, length=_CORRIDOR_M)
    return partial(tasks.table, front=outline.front) if name == "table" else tasks.TASKS[name]
