"""Single-channel speech and noise, from folders of sound files."""

from pathlib import Path

import soxr

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.errors import UserError
from wheelchair_core.recording import open_audio

_SUFFIXES = {".aif", ".aiff", ".flac", ".mp3", ".ogg", ".opus", ".wav"}


def find_clips(folder: Path) -> list[Path]:
    """The sound files in and below a folder, without hidden ones."""
    if not folder.is_dir():
        raise UserError(f"{folder}: no such folder")
    paths = (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    clips = sorted(path for path in paths if not path.name.startswith("."))
    if not clips:
        raise UserError(f"{folder}: holds no sound files ({', '.join(sorted(_SUFFIXES))})")
    return clips


def read_clip(path: Path) -> Real:
    """A sound file as one channel at the chain's rate."""
    with open_audio(path) as sound:
        audio = sound.read(dtype="float32", always_2d=True).mean(axis=1)
        return soxr.resample(audio, sound.samplerate, RATE)
