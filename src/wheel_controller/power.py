"""Wheel speeds as power, for the controllers that know nothing of speed."""

from math import copysign, radians

from wheel_controller.motion import Velocity, Wheels
from wheel_controller.settings import DriveSettings


def trimmed(velocity: Velocity, settings: DriveSettings) -> Velocity:
    """What to ask for, so that a chair that veers goes at `velocity`."""
    return Velocity(velocity.linear, velocity.angular - radians(settings.veer) * velocity.linear)


def motor_powers(wheels: Wheels, settings: DriveSettings) -> tuple[float, float]:
    """For the controller's first and second motor, as shares of full power."""
    left = _power(-wheels.left if settings.reverse_left else wheels.left, settings)
    right = _power(-wheels.right if settings.reverse_right else wheels.right, settings)
    return (right, left) if settings.swap_wheels else (left, right)


def _power(speed: float, settings: DriveSettings) -> float:
    if not speed:
        return 0.0
    dead_band = settings.dead_band
    return copysign(dead_band, speed) + (1 - dead_band) * speed / settings.full_power_speed
