"""The real hearing and the real drive, joined to a chair in the flat world."""

from dataclasses import replace

from mic_array_driver.settings import DriverSettings
from wheel_controller.drive import Drive
from wheel_controller.readings import Mount
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Hold
from wheelchair_core.blocks import BLOCK_S, Real
from wheelchair_core.ros.names import CONTROLLER, DRIVER
from wheelchair_replay.chain import NodeSettings
from wheelchair_replay.ride import Moment, Ride
from wheelchair_sim.world.world import World

_SCAN, _ODOMETRY = "scan", "wheels"


class SimulatedChair:
    """It has encoders, as a WHILL has, and a scanner if it is seated with one."""

    def __init__(self, settings: NodeSettings) -> None:
        self._settings: DriveSettings = settings[CONTROLLER]
        # The levels at which a real array counts as muted or overloaded say nothing of this one.
        self.ride = Ride({**settings, DRIVER: DriverSettings(array=settings[DRIVER].array)})

    def seat(self, scanner: bool, locked: bool) -> None:
        """Start the drive afresh. The hearing keeps what it has learnt of the room."""
        self.ride.drive = Drive(_simulated(self._settings, scanner), lambda: self.ride.now)
        self.ride.drive.latch(Hold.LOCK, locked)

    def step(self, audio: Real, world: World) -> Moment:
        drive, now = self.ride.drive, self.ride.now
        velocity = world.measured.velocity(world.chair.track_width)
        drive.senses.motion(_ODOMETRY, velocity, 0.0, now)
        if drive.settings.scan and (scan := world.scan()):
            drive.senses.scan(_SCAN, scan, Mount(), 0.0, now)
        moment = self.ride.process(audio)
        world.advance(moment.velocity, world.now + BLOCK_S)
        return moment


def _simulated(fitted: DriveSettings, scanner: bool) -> DriveSettings:
    """A real chair's config keeps its speeds and its rules, and loses all its hardware."""
    hardware = "port", "protocol", "cmd_vel", "cmd_vel_in", "nav_vel", "places", "scan_view"
    changes = {name: getattr(DriveSettings, name) for name in hardware}
    if scanner:
        changes |= {"scan": _SCAN, "speed": fitted.speed, "max_speed": fitted.max_speed}
    return replace(fitted.without_inputs(), odometry=_ODOMETRY, **changes)
