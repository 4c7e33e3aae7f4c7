"""Which tone is due. Only a command or a change of state has one, never a sound that was ignored,
so no tone can set off the next."""

from math import inf

from wheelchair_core.commands import WAKE
from wheelchair_core.ros.names import NODES
from wheelchair_display.board import Board, Heard
from wheelchair_display.tones import Tone

VERDICT_S = 0.1  # for the drive to say what it made of a command
STARTING_S = 20.0  # in which a chair that has never been ready is not yet at fault
FAULT_EVERY_S = 5.0


class Cues:
    def __init__(self, board: Board, now: float) -> None:
        self._board = board
        self._excused_until = now + STARTING_S
        self._answered: Heard | None = None
        self._faults: int | None = None
        self._awake, self._gravity = False, 0
        self._warned_at = -inf

    def due(self, now: float) -> Tone | None:
        """Call it several times a second."""
        heard = self._board.last_command
        unanswered = heard if heard is not self._answered else None
        if unanswered and now < unanswered.at + VERDICT_S:
            return None
        self._answered = heard
        drive = self._board.drive(now)
        held = not drive or bool(drive.values["hold"])
        was_awake, self._awake = self._awake, bool(drive and drive.values["awake"] == "True")

        if self._new_fault(held, now) and now >= self._warned_at + FAULT_EVERY_S:
            self._warned_at = now
            return Tone.FAULT
        if unanswered and unanswered.decision.command == WAKE:
            return Tone.FAULT if unanswered.refusal else Tone.AWAKE
        if held or (unanswered and unanswered.refusal):
            return None
        if was_awake and not self._awake:
            return Tone.ASLEEP
        # Asleep, a command is most likely a word of a conversation.
        return Tone.HEARD if unanswered and self._awake else None

    def _new_fault(self, held: bool, now: float) -> bool:
        """A hold, a node in trouble, or a halt that was over before it could be seen."""
        drive = self._board.drive(now)
        statuses = [self._board.status(node, now) for node in NODES]
        gravity = 2 if held else int(any(status and not status.healthy for status in statuses))
        counted, self._faults = self._faults, int(drive.values["faults"]) if drive else None
        if now < self._excused_until:
            if not held:
                self._excused_until = now
            return False
        halted = counted is not None and self._faults is not None and self._faults > counted
        worse, self._gravity = gravity > self._gravity, gravity
        return halted or worse
