"""The stages' blocks as ROS messages and back, bit for bit."""

from array import array
from dataclasses import asdict
from typing import Any

import numpy as np
from audio_common_msgs.msg import AudioDataStamped
from builtin_interfaces.msg import Time
from std_msgs.msg import Header
from wheelchair_voice import msg

from wheelchair_core import blocks
from wheelchair_core.blocks import BLOCK, Real
from wheelchair_core.ros.names import BASE_FRAME

Message = Any


def header(stamp_ns: int, frame: str = BASE_FRAME) -> Header:
    seconds, nanoseconds = divmod(stamp_ns, 10**9)
    return Header(stamp=Time(sec=seconds, nanosec=nanoseconds), frame_id=frame)


def stamp_of(message: Message) -> int:
    return message.header.stamp.sec * 10**9 + message.header.stamp.nanosec


def is_test_only(message: Message) -> bool:
    if isinstance(message, AudioDataStamped):
        return message.header.frame_id != BASE_FRAME
    return message.test_only


def pack_audio(block: Real, stamped: Header) -> AudioDataStamped:
    message = AudioDataStamped(header=stamped)
    message.audio.data = array("B", block.astype("<f4").tobytes())
    return message


def unpack_audio(message: AudioDataStamped) -> Real:
    return np.frombuffer(message.audio.data, "<f4").reshape(BLOCK, -1)


def pack_localization(where: blocks.Localization) -> msg.Localization:
    message = msg.Localization(
        voice=_pack_voice(where.voice),
        noise_azimuths=where.noise_directions[:, 0].tolist(),
        noise_elevations=where.noise_directions[:, 1].tolist(),
        failed_microphones=where.failed_microphones,
    )
    message.position.x, message.position.y, message.position.z = where.position.tolist()
    return message


def unpack_localization(message: msg.Localization) -> blocks.Localization:
    return blocks.Localization(
        _unpack_voice(message.voice),
        np.array([message.position.x, message.position.y, message.position.z]),
        np.column_stack([message.noise_azimuths, message.noise_elevations]),
        tuple(message.failed_microphones),
    )


def pack_enhanced(enhanced: blocks.Enhanced) -> msg.Enhanced:
    return msg.Enhanced(voice=_pack_voice(enhanced.voice), samples=_floats(enhanced.samples))


def unpack_enhanced(message: msg.Enhanced) -> blocks.Enhanced:
    return blocks.Enhanced(_unpack_voice(message.voice), np.asarray(message.samples))


def pack_cepstra(cepstra: blocks.Cepstra) -> msg.Cepstra:
    return msg.Cepstra(
        voice=_pack_voice(cepstra.voice),
        coefficients=cepstra.noisy.shape[1],
        noisy=_floats(cepstra.noisy),
        compensated=_floats(cepstra.compensated),
    )


def unpack_cepstra(message: msg.Cepstra) -> blocks.Cepstra:
    return blocks.Cepstra(
        _unpack_voice(message.voice),
        np.asarray(message.noisy).reshape(-1, message.coefficients),
        np.asarray(message.compensated).reshape(-1, message.coefficients),
    )


def pack_decisions(decisions: list[blocks.Decision]) -> msg.Hearing:
    return msg.Hearing(decisions=[_pack_decision(decision) for decision in decisions])


def unpack_decisions(message: msg.Hearing) -> list[blocks.Decision]:
    return [_unpack_decision(decision) for decision in message.decisions]


def _pack_decision(decision: blocks.Decision) -> msg.Decision:
    # rclpy aborts the process on a NumPy scalar, hence the conversions here and below.
    return msg.Decision(
        command=decision.command,
        rejection=str(decision.rejection or ""),
        word=decision.word,
        confidence=float(decision.confidence),
        duration_s=float(decision.duration_s),
        lone=bool(decision.lone),
        onset_s=float(decision.onset_s),
    )


def _unpack_decision(message: msg.Decision) -> blocks.Decision:
    fields = {name: getattr(message, name) for name in asdict(blocks.Decision())}
    fields["rejection"] = blocks.Rejection(message.rejection) if message.rejection else None
    return blocks.Decision(**fields)


def _pack_voice(voice: blocks.Voice) -> msg.Voice:
    return msg.Voice(
        talker=str(voice.talker),
        rider_score=float(voice.rider_score),
        strength=float(voice.strength),
    )


def _unpack_voice(message: msg.Voice) -> blocks.Voice:
    return blocks.Voice(blocks.Talker(message.talker), message.rider_score, message.strength)


def _floats(values: Real) -> "array[float]":
    # Any other kind of sequence is checked number by number, hundreds of times more slowly.
    return array("f", values.astype(np.float32).tobytes())
