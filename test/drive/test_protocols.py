"""Bytes as the makers' own libraries and manuals give them, and replies as they really arrive."""

from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wheel_controller.motion import STILL, Velocity, Wheels
from wheel_controller.protocols import PROTOCOLS, roboteq, sabertooth, whill
from wheel_controller.settings import DriveSettings

WHILL_STATE = bytes.fromhex("af1f01" + "00" * 14 + "57ff970600fa0001f4fe0c0104006e1e")
ROBOTEQ_ANSWERS = b"RWD=200\rMXMD=0\rMXRPM=1000:1000\rMDEC=20000:20000\rFF=0\r"
HEALTHY = {"whill": WHILL_STATE, "roboteq": ROBOTEQ_ANSWERS}


def whill_velocity(linear, angular):
    return whill.velocity(Velocity(linear, angular).wheels(0.496))


@pytest.mark.parametrize(
    ("frame", "golden"),
    [
        (whill.POWER_ON, "af 03 02 01 af"),
        (whill.RELEASE, "af 05 03 01 00 00 a8"),
        (whill.STOP_STREAM, "af 02 01 ac"),
        (whill.start_stream(100), "af 06 00 01 00 64 04 c8"),
        (whill_velocity(0, 0), "af 07 08 00 00 00 00 00 a0"),
        (whill_velocity(0.5, 0), "af 07 08 00 01 c2 00 00 63"),
        (whill_velocity(-0.2, 0), "af 07 08 00 ff 4c 00 00 13"),
        (whill_velocity(0, 0.5), "af 07 08 00 00 00 ff 21 7e"),
        (whill_velocity(175 / 900, 0), "af 07 08 00 00 af 00 00 0f"),
        (whill_velocity(72.2, -72.2), "af 07 08 00 05 dc 02 ee 95"),
        (whill_velocity(-72.2, 72.2), "af 07 08 00 fe 0c fd 12 bd"),
        (roboteq.motors(0, 0), "21 4d 20 30 20 30 0d"),
        (roboteq.motors(300, -300), "21 4d 20 33 30 30 20 2d 33 30 30 0d"),
        (roboteq.watchdog(200), "5e 52 57 44 20 32 30 30 0d"),
        (sabertooth.motor(128, 1, 0), "80 00 00 00"),
        (sabertooth.motor(128, 2, 0), "80 04 00 04"),
        (sabertooth.motor(128, 1, 64), "80 00 40 40"),
        (sabertooth.motor(128, 1, -64), "80 01 40 41"),
        (sabertooth.motor(128, 2, -30), "80 05 1e 23"),
        (sabertooth.motor(130, 1, 64), "82 00 40 42"),
        (sabertooth.motor(128, 2, 4548), "80 04 7e 02"),
        (sabertooth.timeout(128, 200), "80 0e 02 10"),
        (sabertooth.timeout(128, 250), "80 0e 03 11"),
    ],
)
def test_golden_bytes(frame, golden):
    assert frame.hex(" ") == golden


@pytest.mark.parametrize("speed", [nan, inf, -inf])
def test_a_speed_that_is_no_number_goes_out_as_zero(speed):
    assert whill.velocity(Wheels(speed, speed)) == whill.velocity(STILL)
    assert roboteq.motors(speed, speed) == roboteq.motors(0, 0)
    assert sabertooth.motor(128, 1, speed) == sabertooth.motor(128, 1, 0)


@given(st.floats(min_value=0))
def test_no_speed_wraps_around(speed):
    assert 0 <= int.from_bytes(whill.velocity(Wheels(speed, speed))[4:6], signed=True) <= 1500
    assert 0 <= int(roboteq.motors(speed, 0).split()[1]) <= 1000
    _, command, power, _ = sabertooth.motor(128, 1, speed)
    assert command == 0 and power <= 126


def test_whill_telemetry():
    (payload,), rest = whill.split_frames(WHILL_STATE)
    state = whill.parse_state(payload)
    assert (state.battery_percent, state.powered, state.error, rest) == (87, True, 0, b"")
    assert state.wheels == pytest.approx((2 / 3.6, 2 / 3.6))


def test_a_start_byte_inside_whill_data_is_data():
    payload = bytes([1, 0xAF, 0x02, 0xAF, 0x1F]) + bytes(25)
    assert whill.split_frames(whill.framed(payload) * 2) == ([payload] * 2, b"")


JUNK = st.lists(
    st.binary(max_size=40)
    | st.sampled_from([b"\xaf", b"\xaf\x1f", b"\xaf\x02", b"\r", b"RWD=", b"FF=", b"!M 0 0\r+\r"])
    | st.builds(
        lambda reply, n: reply[:n], st.sampled_from([*HEALTHY.values()]), st.integers(0, 32)
    )
    | st.builds(whill.framed, st.binary(max_size=31)),
).map(b"".join)


@pytest.mark.parametrize("name", HEALTHY)
@given(junk=JUNK, size=st.integers(1, 50))
def test_a_parser_survives_junk_and_cut_frames_in_any_pieces_and_recovers(name, junk, size):
    protocol = PROTOCOLS[name](DriveSettings())
    for now, data in enumerate([junk, HEALTHY[name] * 3]):
        for start in range(0, len(data), size):
            protocol.receive(data[start : start + size], now)
            protocol.frame(STILL, now)
    assert protocol.fault(1.0) is None
    assert "does not answer" in protocol.fault(1.21).text
