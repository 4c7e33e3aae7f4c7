"""Enrolment on the page: it prompts for each take, so nobody needs to touch a key."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future

from command_recognizer.profile import MOST_TAKES, Take
from command_recognizer.settings import RecognizerSettings
from wheelchair_core.blocks import Real
from wheelchair_core.commands import STOP
from wheelchair_display.wording import Wording, key_of
from wheelchair_fitting.enrolment.review import Review, review
from wheelchair_fitting.enrolment.takes import TAKES, BadTakeError, cut_take

_ROUNDS = 6  # of asking again


class Lesson:
    """`takes` are those to keep, from an earlier profile and from this lesson. Once it is `over`,
    they are good if it `succeeded`, and `commands` are those that it learnt. `remark` says what
    went wrong last, if anything."""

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
        self._earlier = earlier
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
        except BadTakeError as error:
            self.remark = self._say(key_of(error.kind))
            return
        self._wanted.pop(0)
        self.remark = self._say("teaching.detail")
        self._review_if_complete()

    def _review_if_complete(self) -> None:
        if not self._wanted:
            self._review = self._worker.submit(review, self.takes, self._settings)

    def _conclude(self, found: Review) -> None:
        """What is wrong with this lesson's takes is asked for again, and in the end set aside."""
        say = self._say
        odd = [number for number in found.odd if self.takes[number].command in self.commands]
        pairs = (sorted(pair, key=self._reluctance) for pair in found.alike)
        alike = [pair for pair in pairs if pair[0] in self.commands]
        self._rounds += 1
        if odd:
            command, count = self.takes.pop(odd[0]).command, 1
            self.remark = say("teaching.odd")
        elif alike:
            (command, other), count = alike[0], TAKES
            self.takes = [take for take in self.takes if take.command != command]
            self.remark = say(
                "teaching.alike", word=self._quoted(command), other=self._quoted(other)
            )
        else:
            self.over = self.succeeded = True
            self.remark = say("teaching.learnt", words=say.listed(map(self._quoted, self.commands)))
            return
        if self._rounds < _ROUNDS:
            self._wanted = [command] * count
        elif all(take.command != command for take in self.takes):
            self.commands = [each for each in self.commands if each != command]
            self.takes += [take for take in self._earlier if take.command == command]
        if self.commands:
            self._review_if_complete()
        else:
            self.over, self.remark = True, say("teaching.gave_up")

    def _reluctance(self, command: str) -> tuple[bool, bool]:
        """Of two words that are alike, the one to change is this lesson's, and is not the stop."""
        return command not in self.commands, command == STOP

    def _quoted(self, command: str) -> str:
        say = self._say
        return say("quoted", word=say.word(command) if command in say.words else command)
