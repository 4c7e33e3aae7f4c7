"""What is kept in `state_dir`, so that the chair is no bolder after a restart or a power cut."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from math import inf
from pathlib import Path
from tempfile import TemporaryFile
from threading import Condition, Thread
from typing import Any

from wheel_controller.settings import DriveSettings
from wheel_controller.state import Hold
from wheelchair_core.errors import UserError

_LATCHES = {Hold.EMERGENCY_STOP: "emergency_stop", Hold.LOCK: "lock"}
_MEMORY = "memory.json"
_LONGEST = 65536  # bytes
_RETRY_S = 1.0
_CLOSING_S = 2.0
# For every other number or switch, the lower value is the more cautious.
_SAFER_WHEN_HIGHER = ("braking", "braking_jerk", "steer_radius", "standoff", "low_battery")


@dataclass(frozen=True)
class Memory:
    """`pace` is set if the rider has slowed down. `settings` has those that were made more cautious
    while the drive ran, each as [the value that it was started with, the new value]."""

    pace: float | None = None
    step_mode: bool = False
    switched_off: bool = False
    settings: Mapping[str, list[Any]] = field(default_factory=dict)

    def applied_to(self, settings: DriveSettings) -> DriveSettings:
        """A setting that the fitter has changed since then is left as they have it."""
        given = asdict(settings)
        kept = {name: new for name, (old, new) in self.settings.items() if given.get(name) == old}
        try:
            return settings.changed(kept)
        except UserError:
            return settings


def more_cautious(given: DriveSettings, present: DriveSettings) -> dict[str, list[Any]]:
    """What `Memory.settings` is to hold."""

    def boldness(name: str, settings: DriveSettings) -> float:
        if name == "startle":
            return settings.declared()[name].choices.index(settings.startle)
        value = settings.top_speed if name == "max_speed" else getattr(settings, name)
        return -value if name in _SAFER_WHEN_HIGHER else value

    return {
        name: [old, getattr(present, name)]
        for name, old in asdict(given).items()
        if old != getattr(present, name) and boldness(name, present) < boldness(name, given)
    }


def engaged(folder: str) -> list[Hold]:
    """The emergency stop and the lock are each engaged while their file exists."""
    return [hold for hold, name in _LATCHES.items() if Path(folder, name).expanduser().exists()]


class Store:
    """A thread of its own writes and syncs, so that a slow disk never holds up the control loop.
    A write that fails is tried again, and is the `problem` meanwhile."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder).expanduser()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise UserError(f"state_dir {self._folder}: {error.strerror}") from error
        self.latches, self.memory = engaged(folder), self._recall()
        self.problem = ""
        self._pending: dict[str, bytes | None] = {}  # None removes the file
        self._changed = Condition()
        self._closed = False
        Thread(target=self._write_all, daemon=True).start()

    def latch(self, hold: Hold, active: bool) -> None:
        self._put(_LATCHES[hold], b"" if active else None)

    def remember(self, memory: Memory) -> None:
        if memory != self.memory:
            self.memory = memory
            self._put(_MEMORY, json.dumps(asdict(memory)).encode())

    def close(self) -> None:
        """Wait a little for what is still to be written."""
        with self._changed:
            self._changed.wait_for(lambda: not self._pending or self.problem, _CLOSING_S)
            self._closed = True
            self._changed.notify_all()

    def _recall(self) -> Memory:
        try:
            with (self._folder / _MEMORY).open("rb") as file:
                memory = Memory(**json.loads(file.read(_LONGEST)))
            pairs = {name: [old, new] for name, (old, new) in memory.settings.items()}
            if memory.pace is None or 0 < memory.pace < inf:
                return Memory(memory.pace, bool(memory.step_mode), bool(memory.switched_off), pairs)
        except FileNotFoundError:
            return Memory()
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            pass
        return Memory(step_mode=True, switched_off=True)  # what it said is lost: assume the worst

    def _put(self, name: str, content: bytes | None) -> None:
        with self._changed:
            self._pending[name] = content
            self._changed.notify_all()

    def _write_all(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._pending or self._closed)
                if self._closed:
                    return
                batch = dict(self._pending)
            problem = ""
            for name in sorted(batch):  # the latches come first
                try:
                    self._write(self._folder / name, batch[name])
                except OSError as error:
                    problem = f"state_dir cannot be written: {error.strerror}"
            with self._changed:
                self.problem = problem
                if not problem:
                    self._pending = dict(self._pending.items() - batch.items())
                self._changed.notify_all()
                if problem:
                    self._changed.wait(_RETRY_S)

    def _write(self, path: Path, content: bytes | None) -> None:
        if content is None:
            path.unlink(missing_ok=True)
        elif content:
            (draft := path.with_suffix(f".{os.getpid()}")).write_bytes(content)
            _sync(draft)
            draft.replace(path)
        else:
            path.touch()
            _sync(path)
        _sync(self._folder)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
