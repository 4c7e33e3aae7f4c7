"""One rider's practice. Its clock is the audio: each block takes 32 ms."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from command_recognizer.profile import encode_profile, read_profile
from wheel_controller.state import Halt, Hold
from wheelchair_core.blocks import BLOCK, BLOCK_S, Decision, Real, Rejection
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_display.board import Board
from wheelchair_display.wording import Wording
from wheelchair_practice.bystander import bystander_words
from wheelchair_practice.chair import SimulatedChair
from wheelchair_practice.choices import Ambience
from wheelchair_practice.course import Attempt, Score
from wheelchair_practice.denoiser import Denoiser
from wheelchair_practice.lesson import Lesson
from wheelchair_practice.meter import Condition, Meter
from wheelchair_practice.microphones import Heard
from wheelchair_practice.soundscape import Soundscape
from wheelchair_practice.tally import Tally
from wheelchair_replay.chain import NodeSettings
from wheelchair_sim.world.shapes import Outline

_RECOGNIZER = "command_recognizer"
_NEXT_TASK_S = 4.0
_OWN_WORD_S = 1.2  # a decision this soon after the microphone heard a voice is about that voice
_REMARK_S = 3.5


class Session:
    """`tell` is given a line for each event of the course. `results` has every task that was done:
    its name, whether with the scanner, and its score. `profile` has the words of the `lessons`
    that have succeeded. `problem` is why the microphone gives nothing, in English."""

    def __init__(
        self,
        settings: NodeSettings,
        say: Wording,
        ambience: Ambience,
        meter: Meter,
        tell: Callable[[str], None],
    ) -> None:
        self.say, self.ambience, self.meter = say, ambience, meter
        self._settings, self._tell = settings, tell
        array = settings["sound_localizer"].mic_array()
        voice = settings[_RECOGNIZER].voice
        self._takes = read_profile(Path(voice).expanduser()) if voice else []
        self._soundscape = Soundscape(array, bystander_words(say("code")), meter.voice_db)
        self._denoiser = Denoiser()
        self._silence: Real = np.zeros((BLOCK, array.channels), np.float32)
        self._chair, self._worker = SimulatedChair(settings), ThreadPoolExecutor(1)
        self._taught_chair: Future[SimulatedChair] | None = None
        self.now, self.board, self.tally = 0.0, Board(array, 0.0, nodes=()), Tally()
        self.results: list[tuple[str, bool, Score]] = []
        self.lesson: Lesson | None = None
        self.lesson_outcome, self.profile, self.lessons = "", b"", 0
        self._locked, self.problem = False, ""
        self._remark, self._remark_at = "", -inf

    @property
    def condition(self) -> Condition:
        if self.problem:
            return Condition.MISSING
        waiting = self.meter.condition is Condition.WAITING
        return Condition.GOOD if waiting and self.tally.understood else self.meter.condition

    @property
    def bystander_remark(self) -> str:
        return self._remark if self.now < self._remark_at + _REMARK_S else ""

    def describe(self, score: Score) -> str:
        return self.say("practice.result", **score._asdict() | {"seconds": round(score.seconds)})

    def report(self, task: str, score: Score) -> str:
        return f"{self.say(f'practice.task_name.{task}')}: {self.describe(score)}"

    def verdict_on_voice(self) -> str:
        say, tally = self.say, self.tally
        if trouble := [say("quoted", word=say.word(each)) for each in tally.trouble]:
            return say("practice.some_trouble", words=say.listed(trouble))
        if tally.unnamed > 1:
            return say("practice.unnamed", count=tally.unnamed)
        return say("practice.no_trouble")

    def start(self, task: str, scanner: bool) -> None:
        """Call this once before the first block."""
        front, rear, side = self._settings[CONTROLLER].outline
        outline = Outline(front, rear, 2 * side)
        self.attempt = Attempt(task, scanner, outline, len(self.results), self.now)
        self._chair.seat(scanner, self._locked)
        self.board.path.clear()
        name, goal = (self.say(f"practice.{part}.{task}") for part in ("task_name", "task_goal"))
        self._tell(f"{name}: {goal}")

    def stop(self) -> None:
        self._chair.ride.drive.guard.stop(Halt.BUTTON, self._chair.ride.now)

    def lock(self, engaged: bool) -> None:
        self._locked = engaged
        self._chair.ride.drive.latch(Hold.LOCK, engaged)

    def teach(self, commands: Sequence[str]) -> None:
        if not self.lesson:
            recognizer = self._settings[_RECOGNIZER]
            self.lesson = Lesson(commands, self._takes, recognizer, self.say, self._worker)
            self.lesson_outcome = ""

    def cancel_lesson(self) -> None:
        self.lesson = self._taught_chair = None

    def step(self, heard: Heard) -> None:
        self.now, self.problem = self.now + BLOCK_S, heard.problem
        utterance = None if heard.samples is None else self.meter.push(heard.samples)
        if self.lesson:
            self._follow_lesson(self.lesson, utterance)
        # The screening takes silence for dead microphones, so the guard holds the chair.
        self._drive(
            self._silence if heard.samples is None or self.lesson else self._room(heard.samples)
        )
        attempt = self.attempt
        if attempt.judge():
            self.results.append((attempt.name, attempt.scanner, attempt.score))
            self._tell(f"{self.say('practice.done')} {self.report(attempt.name, attempt.score)}")
        elif attempt.result and attempt.following and self.now > attempt.done_at + _NEXT_TASK_S:
            self.start(attempt.following, attempt.scanner)

    def finish(self) -> None:
        """Brake to rest, as the drive does when it is shut down."""
        self._chair.ride.drive.hold(Hold.EXIT, True)
        self._drive(self._silence)
        while not self.board.finished:
            self._drive(self._silence)
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _room(self, voice: Real) -> Real:
        speed = max(map(abs, self.attempt.world.measured))
        voice = self._denoiser.push(voice)
        audio = self._soundscape.hear(voice, self.meter.voice_db, self.ambience, speed)
        if word := self._soundscape.bystander_said:
            remark = self.say("practice.bystander_said", word=self.say("quoted", word=word))
            self._remark, self._remark_at = remark, self.now
            self._tell(remark)
        return audio

    def _drive(self, audio: Real) -> None:
        world = self.attempt.world
        bumps, moment = len(world.contacts), self._chair.step(audio, world)
        self.board.follow(moment.state, self.now)
        self.board.reckon(world.pose)
        if not moment.audio_fault and (where := self._chair.ride.chain.localization):
            self.board.locate(where, self.now)
        for decision in filter(self._is_the_riders, moment.decisions):
            self.attempt.count_word()
            self.tally.count(decision, self.say.command_of(decision.word), self.now)
        if len(world.contacts) > bumps:
            self._tell(self.say("practice.bump"))

    def _is_the_riders(self, decision: Decision) -> bool:
        """A cry or a protest is reported while it lasts, and again as an utterance afterwards."""
        uttered = decision.rejection in (None, Rejection.UNSURE, Rejection.NOT_COMMAND)
        return uttered and self.meter.quiet_s < _OWN_WORD_S

    def _follow_lesson(self, lesson: Lesson, utterance: Real | None) -> None:
        lesson.step(utterance)
        if lesson.over and not lesson.succeeded:
            self.lesson, self.lesson_outcome = None, lesson.remark
        elif lesson.over and not self._taught_chair:
            self._taught_chair = self._worker.submit(self._chair_for, encode_profile(lesson.takes))
        elif self._taught_chair and self._taught_chair.done():
            self._chair, self._taught_chair = self._taught_chair.result(), None
            self._takes, self.profile = lesson.takes, encode_profile(lesson.takes)
            self.lesson, self.lesson_outcome = None, lesson.remark
            self.lessons += 1
            self.say.enrol(take.command for take in lesson.takes)
            for command in lesson.commands:
                self.tally.forget(command)
            self.start(self.attempt.name, self.attempt.scanner)

    def _chair_for(self, profile: bytes) -> SimulatedChair:
        """The recogniser reads a profile from a file, which lasts only until it has."""
        with TemporaryDirectory() as folder:
            (path := Path(folder, "voice")).write_bytes(profile)
            recognizer = replace(self._settings[_RECOGNIZER], voice=str(path))
            return SimulatedChair({**self._settings, _RECOGNIZER: recognizer})
