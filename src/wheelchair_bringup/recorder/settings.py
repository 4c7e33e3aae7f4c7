"""The recorder's settings."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from wheelchair_core.settings import Settings, setting


@dataclass(frozen=True)
class RecorderSettings(Settings):
    record: str = setting("ride", "The folder for the bag.", fixed=True)

    def free_folder(self) -> Path:
        """The folder, or where that is taken, the first of FOLDER_2, FOLDER_3... that is not."""
        first = Path(self.record).expanduser().absolute()
        names = (Path(f"{first}_{number}") if number > 1 else first for number in count(1))
        return next(name for name in names if not name.exists())
