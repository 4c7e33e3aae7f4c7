"""The guard joined to the serial line, the sensors and the disk: the whole drive, less ROS."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, nan
from typing import TYPE_CHECKING

from wheel_controller.guard import LONGEST_PAUSE_S, Guard, Heartbeat
from wheel_controller.motion import REST, Velocity
from wheel_controller.obstacles import Room
from wheel_controller.odometry import Odometry
from wheel_controller.power import trimmed
from wheel_controller.senses import SENSOR_HOLDS, Senses
from wheel_controller.settings import DriveSettings
from wheel_controller.state import (
    Activity,
    Clearance,
    Driver,
    DriveState,
    Halt,
    Hold,
    LinkState,
    StopButton,
    Verdict,
    Way,
)
from wheel_controller.store import Memory, Store, more_cautious
from wheelchair_core.commands import ACTION, COMMANDS, PLACE

if TYPE_CHECKING:  # a drive with no line must load where there is no termios
    from wheel_controller.link import Link

STEP_S = 0.04  # longer than a block, so that a healthy chain sets the pace
WARNING_S = 3.0  # before a move lapses: time to hear the tone, say a word, and have it decided


class Drive:
    """`clock` is steady. `on_velocity` hears of every step. A replay has no link and no store.

    `settings` may end up more cautious than those given: see `Memory`.
    """

    def __init__(
        self,
        settings: DriveSettings,
        clock: Callable[[], float],
        on_velocity: Callable[[Velocity], None] = lambda _velocity: None,
        link: "Link | None" = None,
        store: Store | None = None,
    ) -> None:
        self._given, self._clock, self._on_velocity = settings, clock, on_velocity
        self.link, self.store = link, store
        # A run that drives nothing neither inherits the real chair's pace nor changes it.
        self._remembers = bool(link or settings.cmd_vel != "none")
        memory = store.memory if store and self._remembers else Memory()
        self.settings = settings = memory.applied_to(settings)
        self._cautious = more_cautious(self._given, settings)
        self._switched_off, self._has_run = memory.switched_off, False
        self._stepped_at = now = clock()
        self._details: dict[Hold, str] = {}
        self._stop_button: StopButton | None = None
        self.velocity, self.odometry = REST, Odometry()
        self.connected = link is not None or store is None
        self.senses = Senses(settings, self.odometry)
        self.guard = Guard(settings, now)
        self.guard.pilot.set_pace(memory.pace or inf, memory.step_mode)
        for hold in store.latches if store else ():
            self.guard.set_hold(hold, True, now)
        if link and (memory.switched_off or (store and store.latches)):
            link.protocol.may_switch_on = False
        self.see_stop_button(False)

    def hear(self, beat: Heartbeat, test_only: bool) -> None:
        real_port = self.link is not None and not self.link.emulated
        real = real_port or self.settings.cmd_vel != "none"
        self.hold(Hold.NOT_FITTED, real_port and self.settings.needs_fitting)
        self.hold(Hold.TEST_ONLY, test_only and real and not self.settings.bench_test)
        self._sense(self._clock())
        self.guard.hear(beat, self._clock())

    def preview(self, command: str) -> Verdict:
        """What a command would do if it were said now. This changes nothing."""
        return self.guard.preview(command, self._clock())

    def configure(self, settings: DriveSettings) -> None:
        """Take settings of which only those that are not fixed have changed."""
        self.settings, self._cautious = settings, more_cautious(self._given, settings)
        self.senses.configure(settings)
        self.guard.configure(settings, self._clock())

    def hold(self, hold: Hold, active: bool, detail: str = "") -> None:
        self._details[hold] = detail
        self.guard.set_hold(hold, active, self._clock())

    def latch(self, hold: Hold, engaged: bool) -> None:
        """Engage or lift the emergency stop or the lock."""
        if self.store and not (engaged and hold in self.guard.holds):
            self.store.latch(hold, engaged)
        self.hold(hold, engaged)
        if engaged and self.link:
            self.link.protocol.may_switch_on = False
        if hold is Hold.EMERGENCY_STOP and not engaged and self._stop_button is StopButton.LOST:
            self._stop_button = None  # whoever resets it has seen the warning

    def see_stop_button(self, present: bool) -> None:
        """Take note of whether anything publishes on `emergency_stop`."""
        if present or self._stop_button:
            self._stop_button = StopButton.PRESENT if present else StopButton.LOST
        self.hold(Hold.NO_STOP_BUTTON, self.settings.require_emergency_stop and not present)

    def step(self) -> float:
        """Bring the wheels up to date. Returns the seconds within which to call again."""
        now, link = self._clock(), self.link
        if link:
            if now < link.free_at:
                return link.free_at - now
            self._listen(link, now)
        self._sense(now)
        settings, odometry = self.settings, self.odometry
        wheels = link.protocol.measured(now) if link else None
        turning = wheels and wheels.velocity(settings.track_width)
        measured = self.senses.measure(self.velocity, turning, now)
        self.velocity = self.guard.step(now, measured)
        if link:
            link.drive(trimmed(self.velocity, settings).wheels(settings.track_width), now)
        self._on_velocity(self.velocity)
        odometry.measured, odometry.velocity = measured is not None, measured or self.velocity
        if self.store and self._remembers:
            plan = self.guard.pilot.plan
            pace = plan.pace if plan.pace < settings.speed else None
            self.store.remember(Memory(pace, plan.step_mode, self._switched_off, self._cautious))
        return STEP_S

    def close(self, sleep: Callable[[float], None]) -> None:
        """Brake to rest, and leave the controller stopped."""
        self.hold(Hold.EXIT, True)
        while self.velocity != REST:
            sleep(self.step())
        if self.link:
            self.link.leave(sleep)
        if self.store:
            self.store.close()

    @property
    def events(self) -> tuple[object, ...]:
        """A cheap summary, which changes whenever `state` has news that should not wait."""
        guard, pilot = self.guard, self.guard.pilot
        verdict = guard.verdicts[-1].number if guard.verdicts else 0
        doing = pilot.plan.move, pilot.halt, pilot.halts, self.velocity == REST
        return guard.holds, guard.faults, guard.awake, verdict, doing

    @property
    def state(self) -> DriveState:
        now, settings, guard, link = self._clock(), self.settings, self.guard, self.link
        pilot, holds = guard.pilot, guard.holds
        plan, around, lane = pilot.plan, pilot.surroundings, pilot.steering.lane
        if holds or plan.driver:
            activity = Activity.HELD if holds else Activity.MOVING
        else:
            activity = Activity.STOPPED if pilot.velocity == REST else Activity.BRAKING
        timed = plan.travel and plan.metres == inf and not pilot.lasts_until_stop
        remaining_s = plan.ends_at - now if timed else inf
        warning_s = min(WARNING_S, settings.forward_s / 2)
        battery = link.protocol.battery_percent(now) if link else None
        limited = plan.driver or pilot.halt in (Halt.OBSTACLE, Halt.DROP)
        point = pilot.target.point if limited else None
        return DriveState(
            activity=activity,
            driver=Driver.JOYSTICK if Hold.JOYSTICK in holds else plan.driver,
            travel=plan.travel,
            turn=plan.turn,
            place=plan.place,
            remaining_s=remaining_s,
            lapsing=plan.travel is Way.FORWARD and remaining_s < warning_s,
            velocity=self.velocity,
            wheels=self.odometry.velocity.wheels(settings.track_width),
            measured=self.odometry.measured,
            holds=holds,
            hold_detail=self._details.get(holds[0], "") if holds else "",
            halt=pilot.halt,
            halt_hold=pilot.halt_hold,
            halts=pilot.halts,
            faults=guard.faults,
            awake=guard.awake,
            always_awake=settings.awake,
            step_mode=plan.step_mode,
            pace=plan.speed(settings),
            previews=self._previews(now),
            verdicts=tuple(guard.verdicts),
            connected=self.connected,
            link=link.state(now) if link else None,
            battery_percent=battery,
            battery_low=battery is not None and battery <= settings.low_battery,
            stop_button=self._stop_button,
            source_waiting=pilot.other_source.waiting,
            sensing=settings.sensing,
            outline=around.outline,
            clearance=self._clearance(),
            blocked=tuple(way for way in Way if around.room(way) in (Room.NONE, Room.DROP)),
            limit=pilot.target.limit if plan.driver else None,
            limit_point=None if point is None else (point.real, point.imag),
            obstacles=around.shown,
            assist=lane.kind if lane and plan.travel and not plan.turn else None,
        )

    def _clearance(self) -> Clearance:
        """A way that no sensor watches is not known to be free."""
        around = self.guard.pilot.surroundings
        unwatched = set(Way) - around.watched if self.settings.sensing else ()
        unknown = {way.value: nan for way in unwatched if getattr(around.clearance, way) == inf}
        return around.clearance._replace(**unknown)

    def _previews(self, now: float) -> tuple[Verdict, ...]:
        any_place = self.guard.preview(PLACE + next(iter(self.settings.poses), ""), now)
        stock = (self.guard.preview(command, now) for command in (*COMMANDS, ACTION))
        return (*stock, replace(any_place, command=PLACE))

    def _listen(self, link: "Link", now: float) -> None:
        link.listen(now)
        fault = link.fault(now)
        self.hold(Hold.LINK, bool(fault), fault)
        self.hold(Hold.JOYSTICK, not fault and link.protocol.joystick_in_use)
        # A controller that has been switched off may say so, or just fall silent.
        self._has_run |= not fault
        if self._has_run:
            self._switched_off = link.state(now) in (
                LinkState.OFF,
                LinkState.SILENT,
                LinkState.LOST,
            )

    def _sense(self, now: float) -> None:
        self.odometry.advance(min(now - self._stepped_at, LONGEST_PAUSE_S))
        self._stepped_at = now
        faults = self.senses.faults(now)
        for hold in SENSOR_HOLDS:
            self.hold(hold, hold in faults, faults.get(hold, ""))
        self.guard.pilot.surroundings = self.senses.surroundings(now)
