"""The guard joined to the serial line, the latches and the odometry: the whole drive, less ROS."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from wheel_controller.guard import LONGEST_PAUSE_S, Guard, Heartbeat
from wheel_controller.latches import Latches
from wheel_controller.motion import REST, Velocity
from wheel_controller.odometry import Odometry
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Hold

if TYPE_CHECKING:  # a drive with no line must load where there is no termios
    from wheel_controller.link import Link

STEP_S = 0.04  # longer than a block, so that a healthy chain sets the pace


class Drive:
    """`clock` is steady. `on_velocity` hears of every step. A replay has no link and no latches."""

    def __init__(
        self,
        settings: DriveSettings,
        clock: Callable[[], float],
        on_velocity: Callable[[Velocity], None] = lambda _velocity: None,
        link: "Link | None" = None,
        latches: Latches | None = None,
    ) -> None:
        self._settings, self._clock = settings, clock
        self._on_velocity = on_velocity
        self._latches = latches
        self._stepped_at = clock()
        self.velocity = REST
        self.guard = Guard(settings, clock())
        self.link = link
        self.odometry = Odometry()
        for hold in latches.engaged() if latches else ():
            self.guard.set_hold(hold, True, clock())

    def hear(self, beat: Heartbeat, test_only: bool) -> None:
        real_port = self.link is not None and not self.link.emulated
        real = real_port or self._settings.cmd_vel != "none"
        unfitted = real_port and self._settings.needs_fitting
        self.guard.set_hold(Hold.NOT_FITTED, unfitted, self._clock())
        forbidden = test_only and real and not self._settings.bench_test
        self.guard.set_hold(Hold.TEST_ONLY, forbidden, self._clock())
        self.guard.hear(beat, self._clock())

    def configure(self, settings: DriveSettings) -> None:
        """Take settings of which only those that are not fixed have changed."""
        self._settings = settings
        self.guard.configure(settings, self._clock())

    def latch(self, hold: Hold, engaged: bool) -> str:
        """Engage or lift the emergency stop or the lock. Returns what went wrong, if anything."""
        if engaged:
            self.guard.set_hold(hold, True, self._clock())
            self.step()  # before the disk, which may be slow
        try:
            if self._latches:
                self._latches.store(hold, engaged)
        except OSError as error:
            return f"the chair is held, but state_dir cannot be written: {error.strerror}"
        self.guard.set_hold(hold, engaged, self._clock())
        return ""

    def step(self) -> float:
        """Bring the wheels up to date. Returns the seconds within which to call again."""
        now, link = self._clock(), self.link
        if link:
            if now < link.free_at:
                return link.free_at - now
            link.listen(now)
            self.guard.set_hold(Hold.LINK, bool(link.fault(now)), now)
        self.velocity = self.guard.step(now)
        if link:
            link.drive(self.velocity.wheels(self._settings.track_width), now)
        self._on_velocity(self.velocity)
        self._reckon(now)
        return STEP_S

    def close(self, sleep: Callable[[float], None]) -> None:
        """Brake to rest, and leave the controller stopped."""
        self.guard.set_hold(Hold.EXIT, True, self._clock())
        while self.velocity != REST:
            sleep(self.step())
        if self.link:
            self.link.leave(sleep)

    def _reckon(self, now: float) -> None:
        self.odometry.advance(min(now - self._stepped_at, LONGEST_PAUSE_S))
        self._stepped_at = now
        wheels = self.link.protocol.measured(now) if self.link else None
        self.odometry.measured = wheels is not None
        track_width = self._settings.track_width
        self.odometry.velocity = self.velocity if wheels is None else wheels.velocity(track_width)
