"""What a sensor's message is taken to mean, and that a bad one is never a free path."""

from math import inf, nan, pi, radians, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from drive.bench import Seat
from wheel_controller.frames import Frames
from wheel_controller.motion import REST, Velocity
from wheel_controller.readings import Mount, Range, read_floor, read_range, read_scan
from wheel_controller.settings import DriveSettings
from wheel_controller.state import Halt, Hold, Limit, Outcome, Reason, Way

OUTLINE = DriveSettings().outline
DOWN = Mount(0.6, 0.0, 0.3, pitch=radians(45))
FLOOR_M = 0.3 * sqrt(2)


def scan(fill=inf, ahead=None, count=361, **fields):
    """`ahead` fills the beams within 20 degrees of the scanner's x axis."""
    angles, ranges = np.linspace(-pi, pi, count), np.full(count, fill, np.float32)
    if ahead is not None:
        ranges[abs(angles) < radians(20)] = ahead
    usual = {"angle_min": -pi, "angle_max": pi, "angle_increment": 2 * pi / max(count - 1, 1)}
    usual |= {"range_min": 0.1, "range_max": 8.0, "ranges": ranges}
    return SimpleNamespace(**usual | fields)


def echo(metres):
    return Range(metres, 0.03, 2.0, 0.4)


class Sensing(Seat):
    """`feed` gives the drive a reading with every block."""

    def __init__(self, feed, **settings):
        self.feed = feed
        super().__init__(**settings)

    def deliver(self, beat):
        self.feed(self.drive.senses, self.now)
        super().deliver(beat)


def scanning(message, mount=Mount(), age_s=0.0):  # noqa: B008
    return lambda senses, now: senses.scan("scan", message, mount, age_s, now)


@pytest.mark.parametrize(
    ("feed", "hold"),
    [
        *(
            (scanning(message), Hold.SENSOR_INVALID)
            for message in (
                *(scan(count=0), scan(nan), scan(0.0), scan(-1.0), scan(0.2), scan(ahead=nan)),
                *(scan(angle_increment=0.0), scan(angle_increment=nan), scan(angle_min=nan)),
                scan(angle_min=-180.0, angle_max=180.0, angle_increment=1.0),
                *(scan(ranges=[inf] * 100), scan(range_max=0.0), scan(range_min=nan)),
            )
        ),
        *((scanning(scan(), age_s=age), Hold.SENSOR_STALE) for age in (0.31, -0.2, 1e9, nan)),
        *(
            (scanning(scan(), mount), Hold.SENSOR_MISFRAMED)
            for mount in (None, Mount(50.0), Mount(nan), Mount(pitch=0.6), Mount(roll=pi / 2))
        ),
    ],
)
def test_one_bad_scan_halts_by_name_and_a_good_one_restarts_nothing(feed, hold):
    seat = Sensing(scanning(scan()), scan="scan")
    seat.say("forward", then=1)
    feed(seat.drive.senses, seat.now)
    seat.run(1)
    assert (seat.velocity, seat.state.halt_hold, seat.state.hold) == (REST, hold, None)
    seat.feed = feed
    seat.say("forward", "backward", then=1)
    assert (seat.velocity, seat.text) == (REST, f"held: {hold}: scan")


@pytest.mark.parametrize(
    ("name", "feed"),
    [
        ("scan", lambda senses, now: senses.scan("a", scan(), Mount(), 0, now)),
        ("ranges", lambda senses, now: senses.range("a", echo(inf), Mount(0.7), 0, now)),
        ("drop_ranges", lambda senses, now: senses.floor("a", echo(FLOOR_M), DOWN, 0, now)),
        ("imu", lambda senses, now: senses.yaw_rate("a", 0.0, 0, now)),
        ("odometry", lambda senses, now: senses.motion("a", REST, 0, now)),
    ],
)
def test_any_sensor_halts_it_after_300_ms_of_silence(name, feed):
    seat = Sensing(feed, **{name: "a"})
    seat.say("forward", then=2)
    seat.feed = lambda *_: None
    seat.run(0.288)
    assert seat.velocity.linear == 0.3
    seat.block()
    assert seat.velocity.linear < 0.3 and seat.state.hold is Hold.SENSOR_SILENT


def test_a_turn_rate_that_is_no_number_is_a_fault():
    def feed(senses, now):
        senses.yaw_rate("a", nan, 0, now)
        senses.motion("b", Velocity(0, inf), 0, now)

    seat = Sensing(feed, imu="a", odometry="b")
    assert (seat.state.hold, seat.state.wheels) == (Hold.SENSOR_INVALID, (0, 0))


def test_a_gyroscope_is_preferred_to_odometry_for_the_turn():
    def feed(senses, now):
        senses.yaw_rate("a", 0.5, 0, now)
        senses.motion("b", Velocity(0.2, 0.1), 0, now)

    assert Sensing(feed, imu="a", odometry="b").odometry.velocity == (0.2, 0.5)


@pytest.mark.parametrize("reading", [-inf, 0.05])
def test_too_close_to_measure_is_an_obstacle_even_from_inside_the_outline(reading):
    seat = Sensing(scanning(scan(ahead=reading)), scan="scan")
    seat.say("forward")
    assert seat.verdict == (Outcome.REFUSED, Reason.BLOCKED)
    seat.say("backward", then=1)
    assert seat.velocity.linear < 0


def test_a_scanner_may_be_upside_down_turn_clockwise_be_very_fine_or_be_masked():
    message = scan(count=3601)
    message.ranges[2700] = 1.0
    clockwise = scan(count=3601, angle_min=pi, angle_max=-pi, angle_increment=-pi / 1800)
    clockwise.ranges[2700] = 1.0
    for each, mount, view, points in (
        (message, Mount(0.5), 2 * pi, [0.5 + 1j]),
        (message, Mount(roll=pi), 2 * pi, [-1j]),
        (clockwise, Mount(yaw=pi / 2), 2 * pi, [1]),
        (message, Mount(), 3.0, []),
    ):
        assert read_scan(each, mount, OUTLINE, view).points.tolist() == approx(points)


@pytest.mark.parametrize(
    ("metres", "nearest"), [(0.5, 1.2), (-inf, 0.73), (0.0, 0.73), (2.0, None)]
)
def test_an_echo_is_an_arc_across_the_field_of_view(metres, nearest):
    points = read_range(echo(metres), Mount(0.7), OUTLINE).points
    assert (points.real.max() if len(points) else None) == approx(nearest)
    assert not len(points) or np.ptp(np.angle(points - 0.7)) == approx(0.4)


def test_a_range_that_makes_no_sense_is_a_fault():
    for read, mount, wrong in (
        (read_range, Mount(), DOWN),
        (lambda *arguments: read_floor(*arguments, 0.06), DOWN, Mount(z=0.3)),
    ):
        assert read(echo(nan), mount, OUTLINE).fault is Hold.SENSOR_INVALID
        assert read(Range(1.0, 0.0, 0.0, 0.0), mount, OUTLINE).fault is Hold.SENSOR_INVALID
        assert read(echo(1.0), wrong, OUTLINE).fault is Hold.SENSOR_MISFRAMED
        assert read(echo(1.0), None, OUTLINE).fault is Hold.SENSOR_MISFRAMED


def floor(metres, mount=DOWN):
    return lambda senses, now: senses.floor("down", echo(metres), mount, 0, now)


@pytest.mark.parametrize("metres", [FLOOR_M + 0.1, inf])
def test_a_drop_halts_in_time_and_cannot_be_pushed_but_can_be_left(metres):
    seat = Sensing(floor(FLOOR_M + 0.05), drop_ranges="down", speed=0.8)
    seat.say("forward", then=3)
    assert seat.state.limit is Limit.DROP and 0.3 < seat.velocity.linear < 0.8
    seat.feed, seen_at = floor(metres), seat.odometry.x
    seat.run(1)
    assert seat.state.halt is Halt.DROP and seat.odometry.x - seen_at < 0.2
    for command in ("forward", "forward", "left", "right"):
        seat.say(command, then=0.5)
        assert (seat.velocity, seat.verdict) == (REST, (Outcome.REFUSED, Reason.DROP))
    seat.say("backward", then=1)
    assert seat.velocity.linear < 0


def test_a_drop_at_a_corner_forbids_the_pivot_towards_it_and_a_kerb_is_an_obstacle():
    rear_left = Mount(-0.4, 0.3, 0.3, yaw=pi, pitch=radians(45))
    seat = Sensing(floor(inf, rear_left), drop_ranges="down")
    assert seat.state.blocked == (Way.BACKWARD, Way.RIGHT)
    seat = Sensing(floor(0.15), drop_ranges="down")
    assert Way.FORWARD in seat.state.blocked and Way.BACKWARD not in seat.state.blocked


def test_mounts_come_from_the_settings_or_through_any_chain_of_static_frames():
    frames, none = Frames(DriveSettings(mounts="sonar 0.7 0 0.3 90 0 0").frames), (0, 0, 0, 1)
    assert (frames.mount("base_link"), frames.mount("laser"), frames.mount("")) == (
        Mount(),
        None,
        None,
    )
    frames.add("footprint", "base_link", (0.1, 0, 0), none)
    frames.add("footprint", "/mast", (0.5, 0, 0.2), (0, 0, sqrt(0.5), sqrt(0.5)))
    frames.add("mast", "laser", (0.1, 0, 0), (1, 0, 0, 0))
    frames.add("base_link", "sonar", (0, 0, 0), none)
    assert frames.mount("/laser") == approx((0.4, 0.1, 0.2, pi / 2, 0, pi))
    assert frames.mount("sonar") == approx((0.7, 0, 0.3, pi / 2, 0, 0))
    frames.add("mast", "laser", (0, 0, 0), (0, 0, 0, 0))
    frames.add("egg", "hen", (0, 0, 0), none)
    frames.add("hen", "egg", (0, 0, 0), none)
    assert frames.mount("laser") is frames.mount("egg") is None


def test_a_mount_may_move_but_a_frame_that_the_chair_moves_in_is_no_mount():
    frames, none = Frames({}), (0, 0, 0, 1)
    frames.add("odom", "base_link", (0, 0, 0), none, moving=True)
    frames.add("seat", "laser", (0.5, 0, 0), none)
    for height in (0.2, 0.4):
        frames.add("base_link", "seat", (0, 0, height), none, moving=True)
        assert frames.mount("laser") == approx((0.5, 0, height, 0, 0, 0))
    assert frames.mount("odom") is None
    assert frames.is_fixed("base_link") and not frames.is_fixed("laser")
