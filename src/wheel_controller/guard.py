"""The guard: the one place that decides whether the chair may move.

It starts stopped and asleep. A move needs a command that was heard whole while it was awake and
nothing was wrong. Anything wrong ends the move for good, so that only a new command starts another.
A stop needs no credentials. All times are seconds on a steady clock, passed in.
"""

from dataclasses import dataclass
from math import inf

from wheel_controller.motion import REST, Velocity
from wheel_controller.pilot import Pilot
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Hold
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.commands import STOP, WAKE
from wheelchair_core.ros.stamps import Sequence

# Nothing may have been wrong for this long before a word began. It covers the chain's delay and
# the recogniser's wait after a word, and outlasts any backlog that is not yet stale.
SETTLE_S = 0.5
# Every controller stops by itself after 200 ms. After a pause near that long it may have done so.
LONGEST_PAUSE_S = 0.18
ENABLE_TIMEOUT_S = 0.2
CLOCK_SKEW_S = 0.05  # how far in the future a stamp may be

SLEEP = "sleep"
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


class Guard:
    def __init__(self, settings: DriveSettings, now: float) -> None:
        self._settings = settings
        self._pilot = Pilot(settings)
        self._sequence = Sequence()
        self._holds: set[Hold] = set()
        self._heard_at = self._enabled_at = self._active_at = -inf
        self._trouble_at = self._stepped_at = now
        self.stopped_by = self._trouble_was = ""
        self.awake = False
        self.faults = 0  # how often hearing failed, or this process stalled
        self._watch(now)

    @property
    def hold(self) -> Hold | None:
        return next((hold for hold in Hold if hold in self._holds), None)

    @property
    def doing(self) -> str:
        return self._pilot.doing

    @property
    def pace(self) -> str:
        return self._pilot.pace

    @property
    def state(self) -> str:
        """In words, for the rider and the log."""
        if self.hold:
            return f"held: {self.hold}"
        if self.doing:
            return f"moving {self.doing} ({self.pace})"
        outlook = f"next: {self.pace}" if self.awake else "asleep"
        return f"stopped{self.stopped_by and ': '}{self.stopped_by} ({outlook})"

    def configure(self, settings: DriveSettings, now: float) -> None:
        self._trouble("a setting was changed", now)
        self._settings = settings
        self._pilot.configure(settings)

    def stop(self, reason: str, now: float) -> None:
        """A stop that is not spoken. It also voids any word that is on its way."""
        self._trouble(reason, now)
        self._active_at = -inf

    def set_hold(self, hold: Hold, active: bool, now: float) -> None:
        if active or hold in self._holds:
            self._trouble(str(hold), now)
        if not active:
            self._holds.discard(hold)
        elif hold not in self._holds:
            self._holds.add(hold)
            self.faults += hold in (Hold.SILENCE, Hold.LATE, Hold.EARLY) and self._heard_at > -inf
        if active and hold is Hold.LINK:
            self._pilot.cut()

    def enable(self, closed: bool, now: float) -> None:
        """Take a reading of the enable switch."""
        self._watch(now)
        self._enabled_at = now if closed else -inf
        self._watch(now)

    def hear(self, beat: Heartbeat, now: float) -> None:
        self._watch(now)  # first, so that this beat cannot hide the silence before it
        self._heard_at = now
        self.set_hold(Hold.SILENCE, False, now)
        self.set_hold(Hold.LATE, not beat.age_s <= self._settings.max_delay_s, now)
        self.set_hold(Hold.EARLY, beat.age_s < -CLOCK_SKEW_S, now)
        if self._sequence.breaks_at(beat.stamp_ns):
            self._fault("blocks of audio were lost", now)  # one of which may have held a "stop"

        commands = {decision.command for decision in beat.decisions}
        if SLEEP in commands:
            self.stop("told to sleep", now)
        elif STOP in commands:
            self._stop("told to")
        elif any(map(self._startles, beat.decisions)):
            if self.doing:
                self._stop("the rider cried out")
        else:
            for decision in beat.decisions:
                self._consider(decision, now)

    def step(self, now: float) -> Velocity:
        """The velocity to drive at now. Call it after every input, and at least every 50 ms."""
        self._watch(now)
        seconds, self._stepped_at = now - self._stepped_at, now
        if 0 <= seconds <= LONGEST_PAUSE_S:
            return self._pilot.advance(now, seconds)
        self._fault("the drive stalled", now)
        self._pilot.cut()
        return self._pilot.velocity

    def _consider(self, decision: Decision, now: float) -> None:
        if not decision.command or decision.rejection:
            return
        heard_whole = 0 <= decision.duration_s <= now - self._trouble_at - SETTLE_S
        if self._holds or not heard_whole:
            self._stop(f'"{decision.command}" came too soon after a halt: {self._trouble_was}')
        elif decision.command == WAKE:
            self.stopped_by, self.awake, self._active_at = "", True, now
        elif self.awake:
            self.stopped_by, self._active_at = "", now
            self._pilot.obey(decision.command, now)
        else:
            self._stop(f'"{decision.command}" needs the wake word first')

    def _startles(self, decision: Decision) -> bool:
        settings = self._settings
        misheard = decision.lone and decision.rejection in _STARTLING[settings.startle]
        brief = decision.duration_s < settings.startle_min_s
        return decision.rejection is Rejection.SHOUT or (misheard and not brief)

    def _watch(self, now: float) -> None:
        self.set_hold(Hold.SILENCE, now - self._heard_at >= self._settings.hearing_timeout_s, now)
        released = now - self._enabled_at >= ENABLE_TIMEOUT_S
        self.set_hold(Hold.NOT_ENABLED, self._settings.require_enable and released, now)
        if self.doing or (self._pilot.velocity != REST and self._active_at > -inf):
            self._active_at = now
        self.awake = self._settings.awake or now - self._active_at < self._settings.sleep_after_s

    def _fault(self, reason: str, now: float) -> None:
        self.faults += 1
        self._trouble(reason, now)

    def _trouble(self, reason: str, now: float) -> None:
        self._trouble_at, self._trouble_was = now, reason
        if self.doing:
            self._stop(reason)

    def _stop(self, reason: str) -> None:
        self.stopped_by = reason
        self._pilot.brake()
