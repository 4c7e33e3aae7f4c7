"""The chair's velocity, as a body and as two wheels."""

from typing import NamedTuple


class Velocity(NamedTuple):
    """Metres a second forward, and radians a second to the left."""

    linear: float
    angular: float

    def wheels(self, track_width: float) -> "Wheels":
        difference = self.angular * track_width / 2
        return Wheels(self.linear - difference, self.linear + difference)


class Wheels(NamedTuple):
    """Metres a second over the ground, forward."""

    left: float
    right: float

    def velocity(self, track_width: float) -> Velocity:
        return Velocity((self.left + self.right) / 2, (self.right - self.left) / track_width)


REST = Velocity(0.0, 0.0)
STILL = Wheels(0.0, 0.0)
