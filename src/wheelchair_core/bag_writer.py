"""Writing ROS 2 bags, without ROS."""

from pathlib import Path
from typing import Any

import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer, WriterError

from wheelchair_core.bag import AUDIO, INFO, check_sqlite_path, message_types
from wheelchair_core.blocks import BLOCK, Real
from wheelchair_core.errors import UserError
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.names import RECORDING_FRAME
from wheelchair_core.ros.stamps import BLOCK_NS

_START_NS = 10**18  # not zero, which in ROS means that there is no time yet


class _FirstPart:
    """Stands in for a bag's folder. rosbags names the file after the folder's `name`, whereas
    `ros2 bag reindex` takes only files that are numbered, as in NAME_0.db3."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.name = folder, f"{folder.name}_0"

    def __truediv__(self, name: str) -> Path:
        return self._folder / name


class _Writer(Writer):
    STORAGE_PLUGINS: Any = {  # noqa: RUF012
        plugin: lambda folder, mode, kind=kind: kind(_FirstPart(folder), mode)
        for plugin, kind in Writer.STORAGE_PLUGINS.items()
    }


def new_bag(path: Path, storage: str) -> Writer:
    """A writer, not yet open, for the storage "mcap" or "sqlite3"."""
    if storage == "sqlite3":
        check_sqlite_path(path)
    try:
        # Version 8 is the newest that every release since Jazzy reads.
        return _Writer(path, version=8, storage_plugin=StoragePlugin[storage.upper()])
    except WriterError as error:
        raise UserError(f"{path}: exists already, and a bag is never overwritten") from error


def write_bag(path: Path, audio: Real, storage: str = "mcap") -> None:
    """Write 16 kHz audio (sample, microphone) to a new folder, as the driver would publish it."""
    store = message_types()
    time, header, data = (
        store.types[name]
        for name in (
            "builtin_interfaces/msg/Time",
            "std_msgs/msg/Header",
            "audio_common_msgs/msg/AudioData",
        )
    )
    info = store.types[INFO](bitrate=0, **PcmLayout(audio.shape[1])._asdict())
    with new_bag(path, storage) as bag:
        infos = bag.add_connection("/audio_info", INFO, typestore=store)
        bag.write(infos, _START_NS, store.serialize_cdr(info, INFO))
        blocks = bag.add_connection("/audio", AUDIO, typestore=store)
        for count in range(len(audio) // BLOCK):
            stamp_ns = _START_NS + count * BLOCK_NS
            samples = audio[count * BLOCK :][:BLOCK].astype("<f4").tobytes()
            message = store.types[AUDIO](
                header(time(*divmod(stamp_ns, 10**9)), RECORDING_FRAME),
                data(np.frombuffer(samples, np.uint8)),
            )
            bag.write(blocks, stamp_ns + BLOCK_NS, store.serialize_cdr(message, AUDIO))
