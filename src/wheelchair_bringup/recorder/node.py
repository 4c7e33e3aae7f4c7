"""audio, decisions, drive_state, odom and diagnostics -> a bag"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ament_index_python import get_package_share_path
from audio_common_msgs.msg import AudioDataStamped, AudioInfo
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile
from rosbags.typesys import get_types_from_msg
from wheelchair_voice.msg import DriveState, Hearing

from wheelchair_bringup.recorder.settings import RecorderSettings
from wheelchair_core.bag import message_types
from wheelchair_core.bag_writer import new_bag
from wheelchair_core.ros.names import PACKAGE, RECORDER
from wheelchair_core.ros.node import ERROR, OK, QUEUE, BaseNode

# Results go under /recorded, so that playing the bag cannot pass them off as live ones.
_TOPICS = {
    "audio": (AudioDataStamped, "/audio"),
    "audio_info": (AudioInfo, "/audio_info"),
    "decisions": (Hearing, "/recorded/decisions"),
    "drive_state": (DriveState, "/recorded/drive_state"),
    "odom": (Odometry, "/recorded/odom"),
    "/diagnostics": (DiagnosticArray, "/recorded/diagnostics"),
}
_COMMIT_EVERY_S = 1.0


class Node(BaseNode[RecorderSettings]):
    """Writes sqlite3 and commits every second, so a power cut loses no more than that. A full disk
    ends the recording, and not the ride."""

    hung_after_s = 60  # A memory card can stall for seconds, and no other node waits for this one.

    def __init__(self) -> None:
        super().__init__(RECORDER, RecorderSettings)
        store = message_types()
        ours: dict[str, Any] = {}
        for path in (get_package_share_path(PACKAGE) / "msg").glob("*.msg"):
            ours |= get_types_from_msg(path.read_text(), f"{PACKAGE}/msg/{path.stem}")
        store.register(ours)
        self._bag: Any = new_bag(self.settings.free_folder(), "sqlite3")
        self._problem, self._commit_at = "", 0.0
        with self._writing():
            self._bag.open()
            for topic, (kind, stored_as) in _TOPICS.items():
                name = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
                connection = self._bag.add_connection(stored_as, name, typestore=store)
                quality = QoSProfile(depth=4 * QUEUE)
                if kind in (AudioDataStamped, DriveState):
                    quality.durability = DurabilityPolicy.TRANSIENT_LOCAL
                write = partial(self._write, connection)
                self.create_subscription(kind, topic, write, quality, raw=True)

    def poll(self) -> float:
        if not self._problem and time.monotonic() >= self._commit_at:
            self._commit_at = time.monotonic() + _COMMIT_EVERY_S
            with self._writing():
                self._bag.storage.conn.commit()
        recording = f"recording to {self._bag.path}"
        self.report(ERROR if self._problem else OK, self._problem or recording)
        return _COMMIT_EVERY_S / 2

    def readings(self) -> dict[str, object]:
        return {"messages": sum(self._bag.counts.values())}

    def close(self) -> None:
        if not self._problem:
            with self._writing():
                self._bag.close()

    def _write(self, connection: Any, data: bytes) -> None:
        if not self._problem:
            with self._writing():
                self._bag.write(connection, self.now_ns(), data)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self._problem = f"cannot record to {self._bag.path}: {error}"
