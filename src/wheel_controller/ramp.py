"""One speed, brought to its target within limits on acceleration and jerk."""

from copy import copy
from dataclasses import dataclass
from math import copysign, sqrt

_ARRIVED = 1e-4
_LOOKAHEAD_STEP_S = 0.032


@dataclass(frozen=True)
class Limits:
    acceleration: float
    jerk: float


class Ramp:
    """It never passes its target, and passes through rest to change direction.

    The jerk limit has one exception: acceleration that no longer leads to the target is dropped at
    once, so that the chair never gains speed after "stop".
    """

    def __init__(self, speeding: Limits, braking: Limits) -> None:
        self.speeding, self.braking = speeding, braking
        self.speed = self._acceleration = 0.0

    def cut(self) -> None:
        """Be at rest now."""
        self.speed = self._acceleration = 0.0

    def advance(self, target: float, seconds: float) -> float:
        if target * self.speed < 0:
            target = 0.0
        error = target - self.speed
        direction = copysign(1.0, error)
        limits = self.braking if abs(target) < abs(self.speed) else self.speeding
        present = max(self._acceleration * direction, 0.0)
        change = limits.jerk * seconds
        # The most from which it can still ease off in time: a²/2j + a·seconds = |error|.
        landing = sqrt(change**2 + 2 * limits.jerk * abs(error)) - change
        wanted = max(min(landing, present + change, limits.acceleration), present - change)
        if wanted * seconds >= abs(error) - _ARRIVED:
            self.speed, self._acceleration = target, 0.0
        else:
            self._acceleration = direction * wanted
            self.speed += self._acceleration * seconds
        return self.speed

    def stopping_distance(self) -> float:
        """How far it would still go if it were told to stop now."""
        future, distance = copy(self), 0.0
        while future.speed:
            distance += abs(future.advance(0.0, _LOOKAHEAD_STEP_S)) * _LOOKAHEAD_STEP_S
        return distance
