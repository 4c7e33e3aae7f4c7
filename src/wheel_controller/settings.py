"""The drive's settings. No value of any of them switches a time-out off."""

import re
from dataclasses import dataclass, replace
from functools import partial
from math import isfinite, radians
from typing import Any, Self

from wheel_controller.state import Outline
from wheelchair_core.errors import UserError
from wheelchair_core.settings import Settings, setting

POWER_PROTOCOLS = ("roboteq", "sabertooth")
TABLES = {"places": "NAME X Y HEADING", "mounts": "FRAME X Y Z YAW PITCH ROLL"}  # each row's form
UNSCANNED_SPEED = 0.8  # m/s: the most for a chair that does not see where it is going

_USUAL_SPEED = 0.3
_SCANNED_SPEEDS = ("speed", "max_speed")
_TWISTS = ("none", "twist", "twist_stamped")
_TOPIC = re.compile(r"(~?/)?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)
_TOPIC_SETTINGS = ("scan", "ranges", "drop_ranges", "imu", "odometry")
_fixed = partial(setting, fixed=True)


def topics(text: str) -> list[str]:
    return text.replace(",", " ").split()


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
        choices=_TWISTS,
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
    low_battery: int = setting(
        30,
        "The charge at which to warn. A WHILL CR2 switches its port off at 19%.",
        unit="%",
        limits=(20, 90),
    )

    # Other sources of motion
    cmd_vel_in: str = _fixed(
        "none",
        "The type to take on `cmd_vel_in`, from a joystick or a multiplexer.",
        choices=_TWISTS,
    )
    nav_vel: str = _fixed(
        "none",
        "The type to take on `nav_vel`, which drives only on the way to a place.",
        choices=_TWISTS,
    )
    places: str = _fixed(
        "",
        "Where the vocabulary's places are in the frame `map`, each as `NAME X Y HEADING` in "
        "metres and degrees, on lines of their own or parted by semicolons.",
    )

    # What it senses. A sensor that is named here and silent for 300 ms halts the chair.
    scan: str = _fixed("", "Topics of `sensor_msgs/LaserScan`, parted by commas.")
    ranges: str = _fixed("", "Topics of `sensor_msgs/Range` sensors that look for obstacles.")
    drop_ranges: str = _fixed("", "Topics of `sensor_msgs/Range` sensors that look at the floor.")
    imu: str = _fixed("", "A topic of `sensor_msgs/Imu`, by which to hold the heading.")
    odometry: str = _fixed("", "A topic of measured `nav_msgs/Odometry`, for the same.")
    mounts: str = _fixed(
        "",
        "Sensors' frames in `base_link`, each as `FRAME X Y Z YAW PITCH ROLL` in metres and "
        "degrees, written as `places` is. Other frames are looked up in TF.",
    )
    scan_view: float = _fixed(
        360.0,
        "How much of each scan to use, centred on the scanner's own x axis.",
        unit="deg",
        limits=(60.0, 360.0),
    )
    chair_front: float = _fixed(
        0.7,
        "From the driven axle to the foremost point, feet included.",
        unit="m",
        limits=(0.2, 1.5),
    )
    chair_rear: float = _fixed(
        0.4, "From the driven axle to the rearmost point.", unit="m", limits=(0.1, 1.5)
    )
    chair_width: float = _fixed(
        0.65,
        "At the widest. What a scanner sees inside this outline is taken for the chair itself.",
        unit="m",
        limits=(0.4, 1.2),
    )
    standoff: float = setting(
        0.2,
        "How far short of an obstacle a move ends. Asking again creeps closer.",
        unit="m",
        limits=(0.05, 1.0),
    )
    drop_depth: float = setting(
        0.06,
        "How far below the wheels the floor must be to be a drop.",
        unit="m",
        limits=(0.02, 0.2),
    )
    push: bool = setting(
        True, "Let a word that was refused as blocked push one slow step when it is said again."
    )
    until_stop: bool = setting(
        True, 'While a scanner sees the way ahead, "forward" lasts until "stop".'
    )
    assist: bool = setting(True, "With a scanner, keep to corridors and centre in doorways.")
    hold_heading: bool = setting(
        True, "Hold the heading where a WHILL, `imu` or `odometry` measures it."
    )

    # From speed to power, for a Sabertooth or Roboteq
    wheels_fitted: bool = _fixed(
        False,
        "Set by `fit-wheels`, which measures the wiring, the speed and the veer. Until then "
        "a real Sabertooth or Roboteq is refused.",
    )
    rehearsed: bool = _fixed(
        False, "Set by `fit-wheels` on an emulator. Such a fitting drives no real port."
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
    veer: float = _fixed(
        0.0,
        "How far the chair would turn left in each metre, which is trimmed out on the serial line.",
        unit="deg/m",
        limits=(-10.0, 10.0),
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
    speed: float = setting(
        _USUAL_SPEED,
        'The speed of "forward". Above 0.8 needs `scan`.',
        unit="m/s",
        limits=(0.05, 1.4),
    )
    max_speed: float = setting(
        0.0,
        'Where "faster" ends, and the limit for every other source. Above 0.8 needs `scan`. 0 '
        "stands for 0.8, or for `speed` if that is higher, or is set below its default.",
        unit="m/s",
        limits=(0.0, 1.4),
    )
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
    nudge_angle: float = setting(5.0, "How far a nudge turns.", unit="deg", limits=(2.0, 15.0))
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
        "What of the rider's stops a moving chair besides a shout or a protest: any lone `word` "
        "that was not understood, only one that was `unsure` (close to a command), or with `shout` "
        "nothing more.",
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
    require_emergency_stop: bool = _fixed(
        False, "Move only while something publishes on `emergency_stop`."
    )
    state_dir: str = _fixed(
        "~/.ros/wheelchair_voice",
        "Where the emergency stop, the lock and a lowered pace are kept, to outlast a restart.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in _SCANNED_SPEEDS:
            if getattr(self, name) > UNSCANNED_SPEED and not self.scan:
                raise UserError(f"{name} above {UNSCANNED_SPEED:g} m/s needs a scanner: set scan")
        if not self.min_speed <= self.speed <= self.top_speed:
            raise UserError(
                f"speed must be from min_speed to max_speed, {self.min_speed:g} to "
                f"{self.top_speed:g} m/s, not {self.speed:g}"
            )
        if self.port and self.protocol == "none":
            raise UserError("a port needs a protocol: whill, roboteq or sabertooth")
        if self.poses and self.nav_vel == "none":
            raise UserError("places need nav_vel: twist or twist_stamped, as Nav2 publishes")
        _table("mounts", self.mounts)
        self._check_topics()

    @property
    def top_speed(self) -> float:
        """A fitter who asks for a slow ride gets one, whatever the rider says."""
        usual = _USUAL_SPEED <= self.speed <= UNSCANNED_SPEED
        return self.max_speed or (UNSCANNED_SPEED if usual else self.speed)

    def without_inputs(self) -> Self:
        """For a replay, which has no sensor, switch or button."""
        absent: dict[str, Any] = dict.fromkeys(_TOPIC_SETTINGS, "")
        absent |= {"require_enable": False, "require_emergency_stop": False}
        absent |= {name: min(getattr(self, name), UNSCANNED_SPEED) for name in _SCANNED_SPEEDS}
        return replace(self, **absent)

    @property
    def sensing(self) -> bool:
        return bool(self.scan or self.ranges or self.drop_ranges)

    @property
    def outline(self) -> Outline:
        return Outline(self.chair_front, self.chair_rear, self.chair_width / 2)

    @property
    def poses(self) -> dict[str, tuple[float, ...]]:
        """Each place's x, y and heading, in metres and radians."""
        rows = _table("places", self.places)
        return {name: (x, y, radians(heading)) for name, (x, y, heading) in rows.items()}

    @property
    def frames(self) -> dict[str, tuple[float, ...]]:
        """Each mount's x, y, z, yaw, pitch and roll, in metres and radians."""
        rows = _table("mounts", self.mounts)
        return {name: (*row[:3], *map(radians, row[3:])) for name, row in rows.items()}

    @property
    def needs_fitting(self) -> bool:
        """Whether the controller takes power, and nobody has measured what that does."""
        return self.protocol in POWER_PROTOCOLS and (self.rehearsed or not self.wheels_fitted)

    def _check_topics(self) -> None:
        seen = set()
        for name in _TOPIC_SETTINGS:
            named = topics(getattr(self, name))
            if getattr(self, name) and not named:
                raise UserError(f"{name} must name a topic, or be empty")
            if len(named) > 1 and name in ("imu", "odometry"):
                raise UserError(f"{name} takes one topic, not {len(named)}")
            for topic in named:
                if not _TOPIC.fullmatch(topic):
                    raise UserError(f"{name}: {topic!r} is no name for a ROS topic")
                if topic in seen:
                    raise UserError(f"{name}: the topic {topic} is named twice")
                seen.add(topic)


def _table(name: str, text: str) -> dict[str, list[float]]:
    """Rows of a name and numbers."""
    form = TABLES[name]
    rows, count = {}, len(form.split()) - 1
    for line in filter(str.strip, re.split("[;\n]", text)):
        words = re.sub(r",\s", " ", line).split()
        try:
            key, numbers = " ".join(words[:-count]).strip(":/"), [*map(float, words[-count:])]
        except ValueError:
            key, numbers = "", []
        if not key or not all(map(isfinite, numbers)):
            raise UserError(f"{name}: expected {form}, not {line.strip()!r}")
        if key in rows:
            raise UserError(f"{name}: {key} is given twice")
        rows[key] = numbers
    return rows
