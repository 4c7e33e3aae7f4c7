"""How a chair's wheels answer a command, and what its own sensors make of that."""

from dataclasses import dataclass, field
from math import exp, sqrt
from random import Random

from wheel_controller.motion import REST, STILL, Velocity, Wheels
from wheelchair_sim.world.shapes import Outline, Pose

_SLIP_LASTS_S = 0.5
_STILL_BELOW = 1e-3  # m/s: friction holds a wheel that is slower than this


@dataclass(frozen=True)
class Chair:
    """The figures are plausible ones for an indoor chair. None was measured on a real one.

    `lag_s` is the motors' time constant. `veer` is radians to the left for each metre, from
    unequal motors, so the encoders see it. `slip` is the standard deviation of the share by which
    a tyre's travel differs from its wheel's, which they do not see. `gyro_bias` is in rad/s.
    """

    outline: Outline = field(default_factory=Outline)
    track_width: float = 0.496
    lag_s: float = 0.15
    veer: float = 0.0
    slip: float = 0.01
    gyro_bias: float = 0.0

    @staticmethod
    def random(seed: int) -> "Chair":
        """It veers by up to about one degree a metre."""
        draw = Random(seed).uniform
        return Chair(lag_s=draw(0.1, 0.2), veer=draw(-0.02, 0.02), gyro_bias=draw(-5e-4, 5e-4))


class Chassis:
    """`measured` is what the encoders read, and `odometry` their sum since the start."""

    def __init__(self, chair: Chair, seed: int) -> None:
        self._chair, self._random = chair, Random(seed)
        self._slips = [0.0, 0.0]
        self.measured, self.odometry = STILL, Pose()

    def roll(self, command: Velocity, seconds: float) -> Velocity:
        """The velocity over the ground, if nothing is in the way."""
        chair = self._chair
        veering = Velocity(command.linear, command.angular + chair.veer * command.linear)
        kept = exp(-seconds / chair.lag_s) if chair.lag_s else 0.0
        left, right = (
            wanted + kept * (speed - wanted) if wanted or abs(speed) > _STILL_BELOW else 0.0
            for wanted, speed in zip(veering.wheels(chair.track_width), self.measured, strict=True)
        )
        self.measured = Wheels(left, right)
        if self.measured == STILL:
            return REST
        # Each tyre's slip is a first-order Gauss-Markov process.
        kept = exp(-seconds / _SLIP_LASTS_S)
        fresh = chair.slip * sqrt(1 - kept**2)
        self._slips = [kept * slip + self._random.gauss(0, fresh) for slip in self._slips]
        ground = Wheels(left * (1 + self._slips[0]), right * (1 + self._slips[1]))
        return ground.velocity(chair.track_width)

    def stall(self) -> None:
        self.measured = STILL

    def count(self, seconds: float) -> None:
        linear, angular = self.measured.velocity(self._chair.track_width)
        self.odometry = self.odometry.after(linear * seconds, angular * seconds)
