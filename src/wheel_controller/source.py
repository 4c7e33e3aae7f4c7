"""A velocity that comes from outside: a joystick's, or Nav2's."""

from math import inf, isfinite

from wheel_controller.motion import REST, Velocity

SOURCE_TIMEOUT_S = 0.3
_DEAD_ZONE = 0.01  # m/s and rad/s


class Source:
    """It is shut at the start and by every halt, and opens only by returning to zero."""

    def __init__(self) -> None:
        self._asked: Velocity | None = None
        self._asked_at = -inf
        self._open = False

    @property
    def heard(self) -> bool:
        return self._asked is not None

    @property
    def waiting(self) -> bool:
        return self.heard and not self._open

    def take(self, velocity: Velocity, now: float) -> None:
        at_zero = all(abs(speed) < _DEAD_ZONE for speed in velocity)
        self._asked = REST if at_zero else velocity
        self._asked_at = now if all(map(isfinite, velocity)) else -inf
        self._open |= at_zero

    def shut(self) -> None:
        self._open &= self._asked == REST

    def wanted(self, now: float) -> Velocity | None:
        """None if it has fallen silent in the middle of a move, or sent what is no number."""
        if not self._open or self._asked == REST:
            return REST
        return self._asked if now - self._asked_at < SOURCE_TIMEOUT_S else None
