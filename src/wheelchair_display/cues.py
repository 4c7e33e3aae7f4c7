"""Which tone is due. The hearing leaves the tones' pitch out, so no tone can set off the next."""

from math import inf

from wheel_controller.state import Activity, DriveState, Halt, Hold, Outcome, Reason, Verdict
from wheelchair_core.blocks import Rejection
from wheelchair_core.commands import WAKE
from wheelchair_core.ros.names import NODES
from wheelchair_display.board import Board
from wheelchair_display.tones import Tone
from wheelchair_display.wording import Wording

STARTING_S = 20.0  # in which a chair that has never been ready is not yet at fault
FAULT_EVERY_S = 5.0
BATTERY_EVERY_S = 300.0

_NO_FAULT = (None, Hold.JOYSTICK, Hold.EXIT)
_WORTH_REPEATING = (Reason.TOO_SOON, Reason.BRAKING, Reason.MOVE_ENDED)


class Cues:
    def __init__(self, board: Board, say: Wording, now: float) -> None:
        self._board, self._say = board, say
        self._excused_until = now + STARTING_S
        self._before: DriveState | None = None
        self._answered = self._gravity = 0
        self._warned_at = self._reminded_at = -inf

    def due(self, now: float) -> Tone | None:
        """The most urgent one. Call it several times a second."""
        board = self._board
        before, drive = self._before, board.drive(now)
        verdicts = [heard.verdict for heard in board.heard_since(self._answered)]
        self._before, self._answered = drive, board.heard_count
        if board.finished:
            return None
        if self._new_fault(before, drive, now) and now >= self._warned_at + FAULT_EVERY_S:
            self._warned_at = now
            return Tone.FAULT
        if not (before and drive):
            return None
        answers = (self._answer(verdict, drive) for verdict in reversed(verdicts))
        tone = _change(before, drive) or next(filter(None, answers), None)
        idle = drive.activity is not Activity.MOVING and not tone
        if idle and drive.battery_low and now >= self._reminded_at + BATTERY_EVERY_S:
            self._reminded_at = now
            return Tone.LOW_BATTERY
        return tone

    def _answer(self, verdict: Verdict, drive: DriveState) -> Tone | None:
        """While the chair is asleep, all but the wake word is most likely conversation."""
        waking = (verdict.command or self._say.command_of(verdict.word)) == WAKE
        if drive.hold:
            return Tone.FAULT if verdict.command == WAKE else None
        if not (drive.awake or waking):
            return None
        if verdict.outcome is Outcome.OBEYED:
            return Tone.AWAKE if waking else Tone.HEARD
        if verdict.reason in (Reason.BLOCKED, Reason.DROP):
            return Tone.OBSTACLE
        if verdict.outcome is Outcome.ONLY_STOPPED:
            return Tone.HALT
        unsure = verdict.rejection is Rejection.UNSURE
        return Tone.AGAIN if unsure or verdict.reason in _WORTH_REPEATING else None

    def _new_fault(self, before: DriveState | None, drive: DriveState | None, now: float) -> bool:
        """A hold, a node in trouble, or a fault that was over before it could be seen."""
        held = not drive or drive.hold not in _NO_FAULT
        if now < self._excused_until:
            if not held:
                self._excused_until = now
            return False
        absent, troubled = self._board.health.faults(False, now)
        gravity = 2 if held else int(any(node in NODES for node in (*absent, *troubled)))
        worse, self._gravity = gravity > self._gravity, gravity
        return worse or bool(before and drive and drive.faults > before.faults)


def _change(before: DriveState, drive: DriveState) -> Tone | None:
    if drive.halts > before.halts:
        return Tone.OBSTACLE if drive.halt in (Halt.OBSTACLE, Halt.DROP) else Tone.HALT
    if drive.lapsing and not before.lapsing:
        return Tone.LAPSING
    if drive.step_mode and not before.step_mode:
        return Tone.STEP_MODE
    return Tone.ASLEEP if before.awake and not (drive.awake or drive.hold) else None
