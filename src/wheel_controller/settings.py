"""The drive's settings. No value of any of them switches a time-out off."""

from dataclasses import dataclass
from functools import partial

from wheelchair_core.errors import UserError
from wheelchair_core.settings import Settings, setting

POWER_PROTOCOLS = ("roboteq", "sabertooth")

_fixed = partial(setting, fixed=True)


@dataclass(frozen=True)
class DriveSettings(Settings):
    # What it drives
    port: str = _fixed(
        "",
        "The motor controller's serial port, best as /dev/serial/by-id/..., which survives a "
        "replug. Empty for none.",
    )
    protocol: str = _fixed(
        "none",
        "The motor controller's make. A port needs one.",
        choices=("none", "whill", "roboteq", "sabertooth"),
    )
    sabertooth_address: int = _fixed(
        128, "As set on a Sabertooth's DIP switches.", limits=(128, 135)
    )
    sabertooth_baud: int = _fixed(
        9600, "As stored in a Sabertooth.", unit="bit/s", choices=(9600, 19200, 38400, 115200)
    )
    track_width: float = _fixed(
        0.496,
        "The distance between the driven wheels. If this is too high, the chair turns too far.",
        unit="m",
        limits=(0.3, 0.9),
    )
    cmd_vel: str = _fixed(
        "none",
        "The type to publish on `cmd_vel`. With the wrong one, the base hears nothing.",
        choices=("none", "twist", "twist_stamped"),
    )
    publish_tf: bool = _fixed(
        True, "Publish odom to base_link. Switch it off where another node does so."
    )
    bench_test: bool = _fixed(
        False,
        "Let recordings, simulated time, the paper's methods and an array that cannot tell the "
        "rider from others drive a real port or `cmd_vel`. Only with the seat empty and the "
        "wheels off the ground.",
    )

    # From speed to power, for a Sabertooth or Roboteq
    wheels_fitted: bool = _fixed(
        False,
        "Set by `fit-wheels`, which measures the next five. Until then a real Sabertooth or "
        "Roboteq is refused.",
    )
    swap_wheels: bool = _fixed(False, "The controller's first motor is the right wheel.")
    reverse_left: bool = _fixed(False, "Positive power turns the left wheel backward.")
    reverse_right: bool = _fixed(False, "Positive power turns the right wheel backward.")
    dead_band: float = _fixed(
        0.0,
        "The share of full power below which the chair does not move. If this is too high, the "
        "chair starts with a jolt and goes too fast.",
        limits=(0.0, 0.3),
    )
    full_power_speed: float = _fixed(
        2.0,
        "The chair's speed at full power. If this is too low, the chair goes faster than every "
        "limit below.",
        unit="m/s",
        limits=(1.0, 6.0),
    )

    # When it listens
    awake: bool = setting(
        False, 'Obey without the wake word. A "right" in conversation can then turn the chair.'
    )
    sleep_after_s: float = setting(
        5.0,
        "How long the chair stays awake at rest. After that, a move needs the wake word again.",
        unit="s",
        limits=(2.0, 120.0),
    )

    # How it drives
    speed: float = setting(0.3, 'The speed of "forward".', unit="m/s", limits=(0.05, 0.8))
    max_speed: float = setting(0.8, 'Where "faster" ends.', unit="m/s", limits=(0.05, 0.8))
    min_speed: float = setting(
        0.1,
        'The speed of step mode, which is where "slower" goes from this speed.',
        unit="m/s",
        limits=(0.05, 0.3),
    )
    speed_change: float = setting(
        0.1, 'What one "faster" or "slower" does.', unit="m/s", limits=(0.02, 0.3)
    )
    forward_s: float = setting(10.0, 'How long one "forward" lasts.', unit="s", limits=(1.0, 30.0))
    backward_speed: float = setting(
        0.2, 'The highest speed of "backward".', unit="m/s", limits=(0.05, 0.3)
    )
    backward_s: float = setting(3.0, 'How long "backward" lasts.', unit="s", limits=(0.5, 3.0))
    pivot_speed: float = setting(
        30.0, "How fast the chair turns on the spot.", unit="deg/s", limits=(10.0, 60.0)
    )
    pivot_angle: float = setting(
        45.0, 'How far "left" and "right" turn at rest.', unit="deg", limits=(5.0, 90.0)
    )
    steer_angle: float = setting(
        20.0, 'How far "left" and "right" turn while moving.', unit="deg", limits=(5.0, 90.0)
    )
    steer_radius: float = setting(
        1.5, "The radius of a turn while moving.", unit="m", limits=(0.8, 5.0)
    )
    step_distance: float = setting(
        0.15, "How far one word moves in step mode.", unit="m", limits=(0.03, 0.3)
    )
    step_angle: float = setting(
        10.0, "How far one word turns in step mode.", unit="deg", limits=(3.0, 20.0)
    )
    acceleration: float = setting(
        0.4, "The limit when speeding up.", unit="m/s²", limits=(0.1, 1.0)
    )
    jerk: float = setting(
        1.0, "How fast the acceleration may change.", unit="m/s³", limits=(0.3, 5.0)
    )
    braking: float = setting(
        1.5,
        "The limit when slowing down. Lower takes longer to stop; higher may throw a rider with "
        "no belt.",
        unit="m/s²",
        limits=(1.0, 3.0),
    )
    braking_jerk: float = setting(
        15.0, "How fast the braking may change.", unit="m/s³", limits=(5.0, 40.0)
    )

    # When it stops
    startle: str = setting(
        "word",
        "What of the rider's stops a moving chair besides a shout: any lone `word` that was not "
        "understood, only one that was `unsure` (close to a command), or only the `shout`.",
        choices=("word", "unsure", "shout"),
    )
    startle_min_s: float = setting(
        0.0,
        "A lone word shorter than this does not stop the chair. For a rider who makes short "
        "involuntary sounds.",
        unit="s",
        limits=(0.0, 1.0),
    )
    hearing_timeout_s: float = setting(
        0.2,
        "How long the chain may be silent before the chair stops. Above 0.2, braking can start "
        "more than 300 ms after a fault.",
        unit="s",
        limits=(0.1, 0.5),
    )
    max_delay_s: float = setting(
        0.3,
        'How old audio may be when its result reaches the drive. Older means that a "stop" '
        "would be late, so the chair stops.",
        unit="s",
        limits=(0.1, 0.5),
    )
    require_enable: bool = _fixed(
        False, "Move only while `enable` keeps saying true, as from a head switch."
    )
    state_dir: str = _fixed(
        "~/.ros/wheelchair_voice",
        "Where the emergency stop and the lock are kept, so that they outlast a restart.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.min_speed <= self.speed <= self.max_speed:
            raise UserError(
                f"speed must be from min_speed to max_speed, {self.min_speed:g} to "
                f"{self.max_speed:g} m/s, not {self.speed:g}"
            )
        if self.port and self.protocol == "none":
            raise UserError("a port needs a protocol: whill, roboteq or sabertooth")

    @property
    def needs_fitting(self) -> bool:
        """Whether the controller takes power, and nobody has measured what that does."""
        return self.protocol in POWER_PROTOCOLS and not self.wheels_fitted
