"""Where the chair has got to, by adding up its velocity."""

from dataclasses import dataclass
from math import cos, sin

from wheel_controller.motion import REST, Velocity


@dataclass
class Odometry:
    """Metres and radians from where it started. `measured` is false where the velocity is only
    what was asked for."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    velocity: Velocity = REST
    measured: bool = False

    def advance(self, seconds: float) -> None:
        turn = self.velocity.angular * seconds
        self.x += self.velocity.linear * seconds * cos(self.heading + turn / 2)
        self.y += self.velocity.linear * seconds * sin(self.heading + turn / 2)
        self.heading += turn
