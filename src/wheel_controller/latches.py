"""The emergency stop and the lock, kept on disk so that a restart lifts neither."""

from pathlib import Path
from tempfile import TemporaryFile

from wheel_controller.state import Hold
from wheelchair_core.errors import UserError

_FILES = {Hold.EMERGENCY_STOP: "emergency_stop", Hold.LOCK: "lock"}


class Latches:
    """Each is engaged while its file exists."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder).expanduser()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise UserError(f"state_dir {self._folder}: {error.strerror}") from error

    def engaged(self) -> list[Hold]:
        return [hold for hold, name in _FILES.items() if (self._folder / name).exists()]

    def store(self, hold: Hold, engaged: bool) -> None:
        path = self._folder / _FILES[hold]
        if engaged:
            path.touch()
        else:
            path.unlink(missing_ok=True)
