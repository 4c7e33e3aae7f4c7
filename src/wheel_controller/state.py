"""What the drive is doing and why, for programs. msg/DriveState.msg mirrors it, name for name.

Each member's value is its wording for people, which only the log and /diagnostics use.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import NamedTuple

from wheel_controller.motion import REST, STILL, Velocity, Wheels
from wheelchair_core.blocks import Rejection


class Activity(StrEnum):
    STOPPED = "stopped"
    MOVING = "moving"
    BRAKING = "braking"
    HELD = "held"  # it may still be braking, or be driven by its own joystick


class Driver(StrEnum):
    VOICE = "the voice"
    JOYSTICK = "the chair's own joystick"
    OTHER_SOURCE = "cmd_vel_in"
    NAVIGATION = "Nav2"


class Way(StrEnum):
    FORWARD = "forward"
    BACKWARD = "backward"
    LEFT = "left"
    RIGHT = "right"

    @property
    def sign(self) -> int:
        return 1 if self in (Way.FORWARD, Way.LEFT) else -1


class Hold(StrEnum):
    """What keeps the chair still for as long as it lasts, the gravest first."""

    EMERGENCY_STOP = "emergency stop"
    LOCK = "locked"
    EXIT = "shutting down"
    BYPASSED = "another node publishes on cmd_vel"
    JOYSTICK = "the joystick is in use"
    LINK = "no motor controller"
    SILENCE = "nothing is being heard"
    LATE = "hearing is late"
    EARLY = "hearing is stamped in the future"
    NOT_FITTED = "the wheels are not fitted: run wheelchair-voice fit-wheels"
    TEST_ONLY = "this input, clock, method or array is for tests, and needs bench_test to drive"
    NO_STOP_BUTTON = "nothing publishes on emergency_stop"
    NOT_ENABLED = "the enable switch is open or silent"
    SENSOR_SILENT = "a sensor is silent"
    SENSOR_STALE = "a sensor's readings are stale"
    SENSOR_INVALID = "a sensor's readings are empty or invalid"
    SENSOR_MISFRAMED = "a sensor's mount is unknown or unusable"


class Halt(StrEnum):
    """Why the last move ended."""

    STOP_WORD = "told to"
    SLEEP_WORD = "told to sleep"
    OTHER_WORD = "told something else"  # such as "backward" while going forward
    BUTTON = "the stop button"
    ARRIVED = "the move is complete"
    OTHER_SOURCE = "cmd_vel_in returned to zero"
    # The rider asked for none of these.
    LAPSED = "the move's time ran out"
    SHOUT = "the rider cried out"
    PROTEST = "the rider protested"
    MISHEARD = "a word was not understood"
    OBSTACLE = "something is in the way"
    DROP = "the floor drops away"
    OFF_COURSE = "the chair did not hold its heading"
    SOURCE_SILENT = "cmd_vel_in fell silent"
    NAVIGATION_FAILED = "Nav2 did not get there"
    HOLD = "it was held"
    AUDIO_LOST = "blocks of audio were lost"
    STALLED = "the drive stalled"
    SETTING = "a setting was changed"

    @property
    def asked_for(self) -> bool:
        members = list(Halt)
        return members.index(self) < members.index(Halt.LAPSED)


class Outcome(StrEnum):
    OBEYED = "obeyed"
    ONLY_STOPPED = "only stopped the chair"
    REFUSED = "refused"
    IGNORED = "ignored"  # it was no command, and did nothing


class Reason(StrEnum):
    """Why a command was refused, or only stopped the chair."""

    ASLEEP = "needs the wake word first"
    HELD = "came while the chair was held"
    TOO_SOON = "came too soon after a halt"
    SAME_UTTERANCE = "was part of something already acted on"
    MOVE_ENDED = "was meant for a move that has ended"
    CONTRADICTS = "does not go with the present move"
    BRAKING = "came while the chair was braking"
    BLOCKED = "is blocked by an obstacle"
    DROP = "leads to a drop"
    AT_LIMIT = "can go no further"
    NOTHING_TO_RESUME = "has nothing to resume"
    UNKNOWN = "is not a command or place that the drive knows"


class LinkState(StrEnum):
    READY = "ready"
    UNCONFIRMED = "unconfirmed"  # a Sabertooth never answers
    LOST = "lost"  # the port cannot be opened or written
    SILENT = "silent"
    OFF = "switched off"
    ERROR = "in error"


class StopButton(StrEnum):
    """Whether anything publishes on `emergency_stop`."""

    PRESENT = "present"
    LOST = "lost"


class Limit(StrEnum):
    """What keeps the speed below the pace."""

    OBSTACLE = "an obstacle"
    DROP = "a drop"
    CREEPING = "creeping up to an obstacle"
    PUSHING = "pushing"
    BLIND = "the sensors do not see far enough ahead"


class Assist(StrEnum):
    """What is steering, besides the rider."""

    HEADING = "holding its heading"
    CORRIDOR = "keeping to the corridor"
    DOORWAY = "centring in the doorway"


class Outline(NamedTuple):
    """The chair as a rectangle: metres ahead of the axle, behind it, and to each side."""

    front: float
    rear: float
    side: float


class Clearance(NamedTuple):
    """How far the chair could go before it touched something that it sees: in metres, and for a
    pivot in radians. It is infinite where nothing is seen. In the state of a drive that has range
    sensors, it is NaN for a way in which none of them looks."""

    forward: float = inf
    backward: float = inf
    left: float = inf
    right: float = inf


@dataclass(frozen=True)
class Verdict:
    """What the drive made of one decision of the recogniser's. `number` counts them from 1."""

    outcome: Outcome
    reason: Reason | None = None
    command: str = ""
    word: str = ""
    rejection: Rejection | None = None
    number: int = 0


@dataclass(frozen=True)
class DriveState:
    """msg/DriveState.msg explains each field."""

    activity: Activity = Activity.STOPPED
    driver: Driver | None = None
    travel: Way | None = None
    turn: Way | None = None
    place: str = ""
    remaining_s: float = inf
    lapsing: bool = False
    velocity: Velocity = REST
    wheels: Wheels = STILL
    measured: bool = False

    holds: tuple[Hold, ...] = ()
    hold_detail: str = ""
    halt: Halt | None = None
    halt_hold: Hold | None = None
    halts: int = 0
    faults: int = 0

    awake: bool = False
    always_awake: bool = False
    step_mode: bool = False
    pace: float = 0.0
    previews: tuple[Verdict, ...] = ()
    verdicts: tuple[Verdict, ...] = ()

    connected: bool = False
    link: LinkState | None = None
    battery_percent: int | None = None
    battery_low: bool = False
    stop_button: StopButton | None = None
    source_waiting: bool = False

    sensing: bool = False
    outline: Outline = Outline(0.0, 0.0, 0.0)  # noqa: RUF009
    clearance: Clearance = Clearance()  # noqa: RUF009
    blocked: tuple[Way, ...] = ()
    limit: Limit | None = None
    limit_point: tuple[float, float] | None = None
    obstacles: tuple[float, ...] = ()
    assist: Assist | None = None

    @property
    def hold(self) -> Hold | None:
        """The gravest."""
        return self.holds[0] if self.holds else None
