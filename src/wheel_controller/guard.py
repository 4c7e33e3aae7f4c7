"""The guard: the one place that decides whether the chair may move.

It starts stopped and asleep. A move needs a command that was heard whole while it was awake and
nothing was wrong. Anything wrong ends the move for good, so that only a new command starts another.
A stop needs no credentials. All times are seconds on a steady clock, passed in.
"""

from collections import deque
from dataclasses import dataclass
from math import inf, nan, nextafter

from wheel_controller.motion import REST, Velocity
from wheel_controller.pilot import Pilot
from wheel_controller.plan import Ruling
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Driver, Halt, Hold, Outcome, Reason, Verdict
from wheelchair_core.blocks import BLOCK_S, Decision, Rejection
from wheelchair_core.commands import ACTION, CALMING, SLEEP, STOP, WAKE
from wheelchair_core.ros.stamps import Sequence

# Nothing may have been wrong for this long before a word began. It outlasts any backlog that is
# not yet stale, and gives the hearing time to recover.
SETTLE_S = 0.5
# Every controller stops by itself after 200 ms. After a pause near that long it may have done so.
LONGEST_PAUSE_S = 0.18
ENABLE_TIMEOUT_S = 0.2
CLOCK_SKEW_S = 0.05  # how far in the future a stamp may be

_VERDICTS = 8  # that are kept for displays
_HEARING_FAULTS = (Hold.SILENCE, Hold.LATE, Hold.EARLY)
_HALTING_WORDS = {STOP: Halt.STOP_WORD, SLEEP: Halt.SLEEP_WORD}
_CRIES = {Rejection.SHOUT: Halt.SHOUT, Rejection.URGENT: Halt.PROTEST}
_STARTLING = {
    "word": (Rejection.NOT_COMMAND, Rejection.UNSURE),
    "unsure": (Rejection.UNSURE,),
    "shout": (),
}


@dataclass(frozen=True)
class Heartbeat:
    """One block through the whole chain. `age_s` is the age of its stamp on the ROS clock."""

    stamp_ns: int
    age_s: float
    decisions: tuple[Decision, ...] = ()


def _moves(command: str) -> bool:
    return command not in (WAKE, *CALMING) and not command.startswith(ACTION)


class Guard:
    """`actions` collects the names of the user's own actions, for whoever publishes them."""

    def __init__(self, settings: DriveSettings, now: float) -> None:
        self._settings = settings
        self.pilot = Pilot(settings, now)
        self._sequence = Sequence()
        self._holds: set[Hold] = set()
        self._heard_at = self._enabled_at = self._active_at = -inf
        self._trouble_at = self._stepped_at = now
        # Overlaps are judged on the audio's own clock, which no delay disturbs.
        self._audio_s, self._acted_until_s = 0.0, -inf
        self._told_to_stop = self.awake = False
        self.faults = 0  # how often hearing failed, or this process stalled
        self.verdicts: deque[Verdict] = deque(maxlen=_VERDICTS)
        self.actions: deque[str] = deque(maxlen=_VERDICTS)
        self._watch(now)

    @property
    def holds(self) -> tuple[Hold, ...]:
        return tuple(hold for hold in Hold if hold in self._holds) if self._holds else ()

    @property
    def forbids_motion(self) -> bool:
        """For sources that do not pass through the guard. Nothing says when they are at zero, so
        a stop lasts until the rider's next wake word or move."""
        return bool(self._holds) or self._told_to_stop

    def configure(self, settings: DriveSettings, now: float) -> None:
        self._trouble(Halt.SETTING, now)
        self._settings = settings
        self.pilot.configure(settings)

    def stop(self, halt: Halt, now: float) -> None:
        """Stop, go to sleep, and void any word that is on its way."""
        self._trouble(halt, now)
        self._active_at, self._told_to_stop = -inf, True
        self.awake = self._settings.awake

    def set_hold(self, hold: Hold, active: bool, now: float) -> None:
        if active or hold in self._holds:
            self._trouble(Halt.HOLD, now, hold)
        if not active:
            self._holds.discard(hold)
        elif hold not in self._holds:
            self._holds.add(hold)
            self.faults += hold in _HEARING_FAULTS and self._heard_at > -inf
        if active and hold in (Hold.LINK, Hold.JOYSTICK):
            self.pilot.cut()

    def enable(self, closed: bool, now: float) -> None:
        """Take a reading of the enable switch."""
        self._watch(now)
        self._enabled_at = now if closed else -inf
        self._watch(now)

    def take_velocity(self, velocity: Velocity, now: float) -> None:
        """From a joystick or another source."""
        source = self.pilot.other_source
        if source.wanted(now) is None:  # so that this message cannot hide the silence before it
            self.pilot.stop(Halt.SOURCE_SILENT, now)
        source.take(velocity, now)
        if self._holds:
            source.shut()

    def hear(self, beat: Heartbeat, now: float) -> None:
        self._watch(now)  # first, so that this beat cannot hide the silence before it
        self._heard_at = now
        self._audio_s += BLOCK_S
        self.set_hold(Hold.SILENCE, False, now)
        self.set_hold(Hold.LATE, not beat.age_s <= self._settings.max_delay_s, now)
        self.set_hold(Hold.EARLY, beat.age_s < -CLOCK_SKEW_S, now)
        if self._sequence.breaks_at(beat.stamp_ns):
            self._fault(Halt.AUDIO_LOST, now)  # one of those blocks may have held a "stop"

        block_ended_at = now - max(beat.age_s - BLOCK_S, 0.0)
        for decision in sorted(beat.decisions, key=lambda each: not self._halt_for(each)):
            outcome, reason = self._act_on(decision, block_ended_at, now)
            number = self.verdicts[-1].number + 1 if self.verdicts else 1
            heard = decision.command, decision.word, decision.rejection
            self.verdicts.append(Verdict(outcome, reason, *heard, number))

    def preview(self, command: str, now: float) -> Verdict:
        """What a command would do if it were said now. This changes nothing."""
        if command in _HALTING_WORDS:
            return Verdict(Outcome.OBEYED, None, command)
        ruling = self._rule(command, nextafter(now, inf), False, now)
        return Verdict(ruling.outcome, ruling.reason, command)

    def step(self, now: float, measured: Velocity | None = None) -> Velocity:
        """The velocity to drive at now. Call it after every input, and at least every 50 ms."""
        self._watch(now)
        seconds, self._stepped_at = now - self._stepped_at, now
        if 0 <= seconds <= LONGEST_PAUSE_S:
            return self.pilot.advance(now, seconds, measured)
        self._fault(Halt.STALLED, now)
        self.pilot.cut()
        return REST

    def _act_on(
        self, decision: Decision, block_ended_at: float, now: float
    ) -> tuple[Outcome, Reason | None]:
        if halt := self._halt_for(decision):
            return self._halt(halt, now), None
        if not decision.command or decision.rejection:
            return Outcome.IGNORED, None
        sensible = decision.onset_s >= 0 and decision.duration_s >= 0
        onset_s = max(decision.onset_s, decision.duration_s) if sensible else nan
        began_s = self._audio_s - onset_s
        overlaps = began_s <= self._acted_until_s
        ruling = self._rule(decision.command, block_ended_at - onset_s, overlaps, now)
        if ruling.outcome is Outcome.OBEYED:
            self._active_at = now
            self._told_to_stop &= decision.command != WAKE and not _moves(decision.command)
        if decision.command == WAKE:  # it spends nothing, so a command may follow in one breath
            if ruling.outcome is Outcome.OBEYED:
                self.awake, self.pilot.halt, self.pilot.halt_hold = True, None, None
            return ruling.outcome, ruling.reason
        self.pilot.follow(ruling, now)
        if ruling.outcome is not Outcome.REFUSED or ruling.blocked:
            self._acted_until_s = began_s + decision.duration_s if sensible else self._audio_s
        if ruling.outcome is Outcome.OBEYED and decision.command.startswith(ACTION):
            self.actions.append(decision.command.removeprefix(ACTION))
        return ruling.outcome, ruling.reason

    def _rule(self, command: str, began_at: float, overlaps: bool, now: float) -> Ruling:
        pilot = self.pilot
        if self._holds:
            reason = Reason.HELD
        elif not began_at >= self._trouble_at + SETTLE_S:
            reason = Reason.TOO_SOON
        elif command == WAKE:
            return Ruling(Outcome.OBEYED, None, pilot.plan)
        elif overlaps:
            return Ruling(Outcome.REFUSED, Reason.SAME_UTTERANCE, pilot.plan)
        elif not self.awake:
            reason = Reason.ASLEEP
        elif _moves(command) and began_at <= pilot.halted_at:
            reason = Reason.MOVE_ENDED if pilot.plan_at(began_at).driver else Reason.TOO_SOON
        else:
            return pilot.rule(command, began_at, now)
        if pilot.plan.driver and command != WAKE:  # the rider wants something other than this
            return Ruling(Outcome.ONLY_STOPPED, reason, pilot.plan.ended(self._settings))
        return Ruling(Outcome.REFUSED, reason, pilot.plan)

    def _halt_for(self, decision: Decision) -> Halt | None:
        settings = self._settings
        if decision.command in _HALTING_WORDS:
            return _HALTING_WORDS[decision.command]
        if decision.rejection in _CRIES:
            return _CRIES[decision.rejection]
        misheard = decision.lone and decision.rejection in _STARTLING[settings.startle]
        brief = decision.duration_s < settings.startle_min_s
        return Halt.MISHEARD if misheard and not brief else None

    def _halt(self, halt: Halt, now: float) -> Outcome:
        moving = self.pilot.plan.driver is not None
        if moving:
            self._acted_until_s = self._audio_s
        if halt is Halt.SLEEP_WORD:
            self.stop(halt, now)
        else:
            self.pilot.stop(halt, now)
            self._told_to_stop |= halt is not Halt.MISHEARD
        if halt.asked_for:
            return Outcome.OBEYED
        return Outcome.ONLY_STOPPED if moving else Outcome.IGNORED

    def _watch(self, now: float) -> None:
        self.set_hold(Hold.SILENCE, now - self._heard_at >= self._settings.hearing_timeout_s, now)
        released = now - self._enabled_at >= ENABLE_TIMEOUT_S
        self.set_hold(Hold.NOT_ENABLED, self._settings.require_enable and released, now)
        # A spoken move keeps the chair awake until it is at rest. Another source's does not.
        driver = self.pilot.plan.driver
        braking = not driver and self.pilot.velocity != REST and self._active_at > -inf
        if driver in (Driver.VOICE, Driver.NAVIGATION) or (braking and self.awake):
            self._active_at = now
        self.awake = self._settings.awake or now - self._active_at < self._settings.sleep_after_s

    def _fault(self, halt: Halt, now: float) -> None:
        self.faults += 1
        self._trouble(halt, now)

    def _trouble(self, halt: Halt, now: float, hold: Hold | None = None) -> None:
        self._trouble_at = now
        self.pilot.stop(halt, now, hold)
