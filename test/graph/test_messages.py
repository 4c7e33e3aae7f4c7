"""Messages carry the stages' blocks bit for bit, so the graph hears what `recognize` does."""

from dataclasses import asdict

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message

from wheelchair_core import blocks
from wheelchair_core.ros import messages

RNG = np.random.default_rng(0)
VOICE = blocks.Voice(blocks.Talker.NEAR, np.float64(1 / 3), 2 / 7)


def over_the_wire(message):
    return deserialize_message(serialize_message(message), type(message))


def singles(*shape):
    return RNG.normal(size=shape).astype(np.float32)


@pytest.mark.parametrize(
    "block",
    [
        blocks.Localization(VOICE, RNG.normal(size=3), RNG.normal(size=(3, 2)), (3, 15)),
        blocks.Localization(VOICE, np.zeros(3), np.empty((0, 2)), ()),
        blocks.Enhanced(VOICE, singles(512)),
        blocks.Cepstra(VOICE, singles(3, 80), singles(80, 3).T),
    ],
)
def test_a_block_comes_back_the_same(block):
    name = type(block).__name__.lower()
    message = over_the_wire(getattr(messages, f"pack_{name}")(block))
    unpacked = asdict(getattr(messages, f"unpack_{name}")(message))
    for field, value in asdict(block).items():
        np.testing.assert_array_equal(unpacked[field], value, strict=True)


def test_audio_and_its_stamp_come_back_the_same():
    audio, stamp_ns = singles(512, 8), 1_800_000_000_123_456_789
    audio[7, 3] = np.nan
    message = over_the_wire(messages.pack_audio(audio, messages.header(stamp_ns)))
    np.testing.assert_array_equal(messages.unpack_audio(message), audio, strict=True)
    assert messages.stamp_of(message) == stamp_ns


@pytest.mark.parametrize(("frame", "test_only"), [("base_link", 0), ("recording", 1), ("", 1)])
def test_only_audio_that_the_driver_calls_live_is(frame, test_only):
    audio = messages.pack_audio(singles(512, 8), messages.header(0, frame))
    assert messages.is_test_only(audio) == test_only


def test_decisions_come_back_the_same():
    decisions = [
        blocks.Decision("left", word="hidari", confidence=np.float32(0.7), duration_s=0.1),
        *(blocks.Decision(rejection=each, lone=np.True_) for each in blocks.Rejection),
    ]
    assert messages.unpack_decisions(over_the_wire(messages.pack_decisions(decisions))) == decisions
