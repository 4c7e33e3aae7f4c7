"""Enrolment on the page, without the page."""

from concurrent.futures import Executor, Future

import numpy as np

from command_recognizer.profile import Take
from command_recognizer.settings import RecognizerSettings
from own_takes import take
from wheelchair_display.wording import load_wording
from wheelchair_practice import lesson as lessons


class AtOnce(Executor):
    def submit(self, work, *arguments):
        (done := Future()).set_result(work(*arguments))
        return done


def begin(commands, earlier=()):
    return lessons.Lesson(commands, earlier, RecognizerSettings(), load_wording("en"), AtOnce())


def test_a_bad_take_is_asked_for_again_by_its_cause():
    lesson = begin(["left"])
    lesson.step(np.clip(take("banana", 0) * 30, -1, 1))
    assert lesson.remark == "That was too loud." and "1 of 5" in lesson.prompt


def test_a_word_that_stays_too_like_the_stop_is_left_as_it_was_and_the_rest_learnt(monkeypatch):
    monkeypatch.setattr(lessons, "_ROUNDS", 2)
    earlier = [Take("left", take("hidari", number)) for number in range(3)]
    lesson, prompts = begin(["stop", "left"], earlier), []
    while not lesson.over:
        prompts.append(lesson.prompt)
        lesson.step(take("banana", len(prompts) % 4))
    assert sum("left" in each for each in prompts) == 10
    assert lesson.succeeded and lesson.commands == ["stop"]
    assert [each for each in lesson.takes if each.command == "left"] == earlier
