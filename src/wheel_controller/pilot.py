"""What each command does. Whether it may do anything is for the guard to say."""

from dataclasses import dataclass
from math import inf, radians

from wheel_controller.motion import REST, Velocity
from wheel_controller.ramp import Limits, Ramp
from wheel_controller.settings import DriveSettings

_TRAVEL = {"forward": 1, "backward": -1}
_TURN = {"left": 1, "right": -1}
_PACE = {"faster": 1, "slower": -1}


@dataclass
class _Move:
    """Along one axis: which way, and how many metres or radians are left."""

    word: str
    sign: int
    remaining: float


class Pilot:
    """Every move ends by itself, when its time or its distance runs out."""

    def __init__(self, settings: DriveSettings) -> None:
        self._settings = settings
        self._linear = Ramp(*_limits(settings, 1.0))
        self._angular = Ramp(*_limits(settings, 1 / settings.track_width))
        self._travel: _Move | None = None
        self._turn: _Move | None = None
        self._ends_at = -inf
        self._pace = settings.speed
        self._stepping = False

    @property
    def velocity(self) -> Velocity:
        return Velocity(self._linear.speed, self._angular.speed)

    @property
    def doing(self) -> str:
        """The words being obeyed. Empty while braking and at rest."""
        return " and ".join(move.word for move in (self._travel, self._turn) if move)

    @property
    def pace(self) -> str:
        """The speed of the present move, or else of the next "forward"."""
        speed = abs(self._linear_target()) or self._pace
        return "step mode" if self._stepping else f"{speed:g} m/s"

    def configure(self, settings: DriveSettings) -> None:
        """Brake, and take these settings. A rider who has slowed down keeps their pace."""
        if self._pace == self._settings.speed and not self._stepping:
            self._pace = settings.speed
        self._pace = settings.min_speed if self._stepping else max(self._pace, settings.min_speed)
        self._settings = settings
        for ramp, scale in ((self._linear, 1.0), (self._angular, 1 / settings.track_width)):
            ramp.speeding, ramp.braking = _limits(settings, scale)
        self.brake()

    def obey(self, command: str, now: float) -> None:
        """A word that contradicts the present move, or that is not known, only stops."""
        if command in _PACE:
            self._change_pace(_PACE[command])
        elif not self.doing and self.velocity != REST:
            pass  # still braking: it must come to rest first
        elif command in _TRAVEL and _agrees(self._travel, command):
            self._start_travel(command, now)
        elif command in _TURN and _agrees(self._turn, command):
            self._start_turn(command, now)
        else:
            self.brake()

    def brake(self) -> None:
        self._travel = self._turn = None
        self._pace = min(self._pace, self._settings.speed)  # no move starts faster than that

    def cut(self) -> None:
        """For when the wheels have stopped without us: a ramp down would start them again."""
        self.brake()
        self._linear.cut()
        self._angular.cut()

    def advance(self, now: float, seconds: float) -> Velocity:
        if _arriving(self._turn, self._angular, seconds):
            self._turn = None
        if now >= self._ends_at or _arriving(self._travel, self._linear, seconds) or not self.doing:
            self.brake()
        self._linear.advance(self._linear_target(), seconds)
        self._angular.advance(self._angular_target(), seconds)
        for move, ramp in ((self._travel, self._linear), (self._turn, self._angular)):
            if move:
                move.remaining -= move.sign * ramp.speed * seconds
        return self.velocity

    def _start_travel(self, word: str, now: float) -> None:
        settings = self._settings
        if word == "forward":
            self._ends_at = now + settings.forward_s
        elif not self._travel:  # the rider cannot see behind, so "backward" is never renewed
            self._ends_at = now + settings.backward_s
        self._travel = _Move(word, _TRAVEL[word], settings.step_distance if self._stepping else inf)
        self._turn = None

    def _start_turn(self, word: str, now: float) -> None:
        settings = self._settings
        degrees = settings.steer_angle if self._travel else settings.pivot_angle
        self._turn = _Move(
            word, _TURN[word], radians(settings.step_angle if self._stepping else degrees)
        )
        if not self._travel:
            self._ends_at = now + 2 * (1 + self._turn.remaining / radians(settings.pivot_speed))

    def _change_pace(self, sign: int) -> None:
        settings = self._settings
        if self._stepping:
            self._stepping = sign < 0
        elif sign < 0 and self._pace <= settings.min_speed:
            self._stepping = True
            self.brake()
        else:
            cruising = self._travel is not None and self._travel.word == "forward"
            highest = settings.max_speed if cruising else settings.speed
            pace = round(self._pace + sign * settings.speed_change, 6)
            self._pace = min(max(pace, settings.min_speed), highest)

    def _linear_target(self) -> float:
        if not self._travel:
            return 0.0
        backward = self._travel.sign < 0
        return -min(self._pace, self._settings.backward_speed) if backward else self._pace

    def _angular_target(self) -> float:
        if not self._turn:
            return 0.0
        if self._travel:
            return self._turn.sign * abs(self._linear.speed) / self._settings.steer_radius
        return self._turn.sign * radians(self._settings.pivot_speed)


def _limits(settings: DriveSettings, scale: float) -> tuple[Limits, Limits]:
    return (
        Limits(settings.acceleration * scale, settings.jerk * scale),
        Limits(settings.braking * scale, settings.braking_jerk * scale),
    )


def _agrees(move: _Move | None, word: str) -> bool:
    return move is None or move.word == word


def _arriving(move: _Move | None, ramp: Ramp, seconds: float) -> bool:
    """Whether braking now ends nearer the move's goal than braking a step later would."""
    if move is None or move.remaining == inf:
        return False
    return move.remaining <= ramp.stopping_distance() + abs(ramp.speed) * seconds / 2
