"""The real drive in a flat world, with words in place of sound."""

from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat
from wheel_controller.power import trimmed
from wheel_controller.readings import Mount
from wheel_controller.settings import DriveSettings
from wheelchair_core.blocks import BLOCK_S, Decision
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.world.world import World


class Outing:
    """The drive gets each of the world's sensors that `scan`, `odometry` or `imu` names."""

    def __init__(self, world: World, settings: DriveSettings) -> None:
        self.world, self.drive = world, Drive(settings, lambda: world.now)
        self._stamp_ns = 0
        self.run(1.0)

    def block(self, *decisions: Decision) -> None:
        """Let 32 ms pass, at the end of which these are heard."""
        world, drive, settings = self.world, self.drive, self.drive.settings
        world.advance(trimmed(drive.velocity, settings), world.now + BLOCK_S)
        self._stamp_ns += BLOCK_NS
        if settings.odometry:
            wheels = world.measured.velocity(world.chair.track_width)
            drive.senses.motion(settings.odometry, wheels, 0.0, world.now)
        if settings.imu:
            drive.senses.yaw_rate(settings.imu, world.yaw_rate, 0.0, world.now)
        drive.hear(Heartbeat(self._stamp_ns, BLOCK_S, decisions), test_only=False)
        drive.step()
        # A scan is used one block after it was taken.
        if settings.scan and (scan := world.scan()):
            x, y, yaw = world.scanner.mount
            drive.senses.scan(settings.scan, scan, Mount(x, y, yaw=yaw), 0.0, world.now)

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / BLOCK_S)):
            self.block()

    def say(self, *commands: str, then: float = 0.0) -> None:
        """Each word takes one block."""
        for command in commands:
            self.block(Decision(command))
        self.run(then)
