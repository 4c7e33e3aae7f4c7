"""Saving a result whole or not at all, and never over another unasked."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from wheelchair_core.errors import UserError


def check_new(path: Path, replace: bool) -> None:
    """Call this before the work, so that nobody speaks for a minute in vain."""
    if path.is_dir():
        raise UserError(f"{path}: is a folder")
    if path.exists() and not replace:
        raise UserError(f"{path}: exists; choose another name, or add --replace")
    if not os.access(path.parent, os.W_OK):
        raise UserError(f"{path.parent}: no such folder, or it cannot be written to")


def write_new(path: Path, content: bytes, replace: bool, private: bool = False) -> None:
    """A `private` file is for its owner alone. Any other keeps the mode of the one it replaces."""
    check_new(path, replace)
    path = path.resolve()
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if private or path.exists():
            draft.chmod(0o600 if private else path.stat().st_mode)
        draft.replace(path)
