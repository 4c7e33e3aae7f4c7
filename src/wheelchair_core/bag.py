"""The audio in a ROS 2 bag, mcap or sqlite3, read without ROS."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from wheelchair_core.blocks import Real
from wheelchair_core.errors import UserError
from wheelchair_core.pcm import PcmLayout

AUDIO, INFO = "audio_common_msgs/msg/AudioDataStamped", "audio_common_msgs/msg/AudioInfo"
_DEFINITIONS = {
    "audio_common_msgs/msg/AudioData": "uint8[] data",
    AUDIO: "std_msgs/Header header\naudio_common_msgs/AudioData audio",
    INFO: "uint8 channels\nuint32 sample_rate\nstring sample_format\nuint32 bitrate\n"
    "string coding_format",
}
_SHORTEST_GAP_S = 0.025  # less is the jitter of a capture node's stamps
_LONGEST_GAP_S = 60.0  # more is a clock that jumped


@cache
def message_types() -> Typestore:
    types = get_typestore(Stores.ROS2_JAZZY)
    for name, definition in _DEFINITIONS.items():
        types.register(get_types_from_msg(definition, name))
    return types


class BagAudio:
    """A bag's folder, or one of its files. Of several audio topics, the chain's own is taken."""

    def __init__(self, path: Path) -> None:
        self._path, self._parts = path, _parts(path)
        self._topic, self.layout = self._describe()

    def samples(self) -> Iterator[Real]:
        """Each message as float32 (sample, channel). Audio that was lost becomes silence, which
        keeps the time, and halts a replay where it halted the ride."""
        rate, due_ns = self.layout.sample_rate, None
        for message in self._messages(self._topic):
            stamp_ns = message.header.stamp.sec * 10**9 + message.header.stamp.nanosec
            if not len(samples := self.layout.decode(message.audio.data.tobytes())):
                continue
            if due_ns is not None and (gap_s := (stamp_ns - due_ns) / 1e9) > _SHORTEST_GAP_S:
                for _ in range(round(min(gap_s, _LONGEST_GAP_S) * rate / len(samples))):
                    yield np.zeros_like(samples)
            due_ns = stamp_ns + len(samples) * 10**9 // rate
            yield samples

    def _describe(self) -> tuple[str, PcmLayout]:
        kinds: dict[str, str] = {}
        for part in self._parts:
            with self._open(part) as reader:
                kinds |= {each.topic: each.msgtype for each in reader.connections if each.msgcount}
        found = [topic for topic, kind in kinds.items() if kind == AUDIO]
        found = [topic for topic in found if topic.endswith("/audio")] or found
        if len(found) != 1:
            listed = ", ".join(f"{topic} ({kind})" for topic, kind in kinds.items()) or "nothing"
            raise UserError(f"{self._path}: expected one topic of {AUDIO}, but it has {listed}")
        info_topic = f"{found[0].rpartition('/')[0]}/audio_info"
        info = next(self._messages(info_topic), None) if kinds.get(info_topic) == INFO else None
        if info is None:
            raise UserError(f"{self._path}: {info_topic} was not recorded, which gives the format")
        layout = PcmLayout.of(info)
        if layout.problem:
            raise UserError(f"{self._path}: {layout.problem}")
        return found[0], layout

    def _messages(self, topic: str) -> Iterator[Any]:
        for part in self._parts:
            with self._open(part) as reader:
                if wanted := [each for each in reader.connections if each.topic == topic]:
                    for connection, _, data in reader.messages(wanted):
                        yield message_types().deserialize_cdr(data, connection.msgtype)

    @contextmanager
    def _open(self, part: Path) -> Iterator[Reader]:
        if part.suffix == ".db3":
            check_sqlite_path(part)
        try:
            with Reader(part) as reader:
                yield reader
        except Exception as error:  # damage surfaces as the errors of half a dozen libraries
            raise UserError(f"{self._path}: the bag is damaged or cut off: {error}") from error


def check_sqlite_path(path: Path) -> None:
    if set("#?%") & set(str(path)):  # rosbags takes the path for a URI
        raise UserError(f"{path}: the path of a sqlite3 bag cannot hold #, ? or %")


def _parts(path: Path) -> list[Path]:
    """What to give the reader. The files are better than their folder: a bag that lost its power
    has no metadata.yaml, and rosbags finds no messages in some folders that have one."""
    if not path.is_dir():
        return [path]
    metadata = path / "metadata.yaml"
    if metadata.is_file() and re.search(rb"compression_format: *['\"]?zstd", metadata.read_bytes()):
        return [path]
    files = [*path.glob("*.mcap"), *path.glob("*.db3")]
    if not files:
        raise UserError(f"{path}: is a folder, but no bag: it has no .mcap or .db3 file")
    return sorted(files, key=lambda file: [int(n) for n in re.findall("[0-9]+", file.stem)])
