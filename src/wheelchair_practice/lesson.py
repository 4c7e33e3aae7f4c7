"""Enrolment on the page: it prompts for each take, so nobody needs to touch a key."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future

from command_recognizer.profile import MOST_TAKES, Take
from command_recognizer.settings import RecognizerSettings
from wheelchair_core.blocks import Real
from wheelchair_core.errors import UserError
from wheelchair_display.wording import Wording
from wheelchair_fitting.enrolment.review import Review, review
from wheelchair_fitting.enrolment.takes import cut_take

TAKES = 5  # of each word
_ROUNDS = 6  # of asking again


class Lesson:
    """`takes` are those to keep, from an earlier profile and from this lesson. Once it is `over`,
    they are good if it `succeeded`. `remark` says what went wrong last, if anything."""

    def __init__(
        self,
        commands: Sequence[str],
        earlier: Sequence[Take],
        settings: RecognizerSettings,
        say: Wording,
        worker: Executor,
    ) -> None:
        self.commands, self._settings, self._say, self._worker = commands, settings, say, worker
        self.takes = [take for take in earlier if take.command not in commands]
        self._wanted = [command for command in commands for _ in range(TAKES)]
        self._review: Future[Review] | None = None
        self._rounds = 0
        self.remark = say("teaching.detail")
        self.over = self.succeeded = False
        if not commands:
            self.over, self.remark = True, say("teaching.none_ticked")
        elif len(self.takes) + len(self._wanted) > MOST_TAKES:
            self.over, self.remark = True, say("teaching.too_many")

    @property
    def prompt(self) -> str:
        if not self._wanted:
            return self._say("teaching.checking")
        command = self._wanted[0]
        number = TAKES + 1 - self._wanted.count(command)
        word = self._say("quoted", word=self._say.word(command))
        return self._say("teaching.say", word=word, number=number, count=TAKES)

    def step(self, utterance: Real | None) -> None:
        """Call this for every block, with the utterance that it ended, if any."""
        if self._wanted and utterance is not None:
            self._take(utterance)
        elif self._review and self._review.done():
            found, self._review = self._review.result(), None
            self._conclude(found)

    def _take(self, utterance: Real) -> None:
        try:
            self.takes.append(Take(self._wanted[0], cut_take(utterance)))
        except UserError:
            self.remark = self._say("teaching.bad_take")
            return
        self._wanted.pop(0)
        self.remark = self._say("teaching.detail")
        if not self._wanted:
            self._review = self._worker.submit(review, self.takes, self._settings)

    def _conclude(self, found: Review) -> None:
        say = self._say

        def quoted(command: str) -> str:
            return say("quoted", word=say.word(command) if command in say.words else command)

        self._rounds += 1
        if not (found.odd or found.alike):
            self.over = self.succeeded = True
            self.remark = say("teaching.learnt", words=say.listed(map(quoted, self.commands)))
        elif self._rounds == _ROUNDS:
            self.over, self.remark = True, say("teaching.gave_up")
        elif found.odd:
            self._wanted, self.remark = [self.takes.pop(found.odd[0]).command], say("teaching.odd")
        else:
            command, other = found.alike[0]
            self.takes = [take for take in self.takes if take.command != command]
            self._wanted = [command] * TAKES
            self.remark = say("teaching.alike", word=quoted(command), other=quoted(other))
