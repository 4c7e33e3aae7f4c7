"""Single-channel speech and noise, from folders of sound files."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.cepstrum import FRAME, STEP, frame_power, log_mel_frames
from wheelchair_core.errors import UserError
from wheelchair_core.sound_file import open_audio

_SUFFIXES = {".aif", ".aiff", ".au", ".caf", ".flac", ".mp3", ".oga", ".ogg", ".opus", ".rf64"}
_SUFFIXES |= {".w64", ".wav"}
_UNREADABLE = {".3gp", ".aac", ".amr", ".m4a", ".mov", ".mp4", ".pcm", ".raw", ".webm", ".wma"}
_LONGEST_S = 600  # of a file is read
_SHORTEST_S = 0.05


def find_clips(folder: Path, needed: bool = True, strict: bool = True) -> list[Path]:
    """The sound files in and below a folder, without those that are hidden or in hidden folders.
    One in a format that cannot be read is an error, or is listed as well if not `strict`."""
    if not folder.is_dir():
        raise UserError(f"{folder}: {'is no folder' if folder.exists() else 'no such folder'}")
    paths = sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    )
    clips = [path for path in paths if path.suffix.lower() in _SUFFIXES and not path.is_dir()]
    converted = {clip.with_suffix("") for clip in clips}
    for path in paths:
        if path.suffix.lower() in _UNREADABLE and path.with_suffix("") not in converted:
            if strict:
                raise UserError(f"{path}: {path.suffix} files cannot be read: convert them to WAV")
            clips.append(path)
    if needed and not clips:
        raise UserError(f"{folder}: holds no sound files ({', '.join(sorted(_SUFFIXES))})")
    return clips


def check_clip(path: Path) -> None:
    with open_audio(path) as sound:
        if sound.frames < _SHORTEST_S * sound.samplerate:
            raise UserError(f"{path}: is shorter than {1000 * _SHORTEST_S:.0f} ms")


def read_clip(path: Path) -> Real:
    """A sound file as one channel at the chain's rate."""
    with open_audio(path) as sound:
        try:
            audio = sound.read(_LONGEST_S * sound.samplerate, "float32", always_2d=True)
        except soundfile.LibsndfileError as error:
            raise UserError(f"{path}: the file is damaged: {error.error_string}") from error
        if not np.isfinite(audio).all() or not audio.any():
            raise UserError(f"{path}: holds no sound")
        return soxr.resample(audio.mean(axis=1), sound.samplerate, RATE)


def trimmed(clip: Real) -> Real:
    """Without the quiet before and after the speech."""
    return clip[slice(*speech_span(clip))]


def speech_span(clip: Real) -> tuple[int, int]:
    """The first sample of the speech, and the one after its last."""
    powers = frame_power(log_mel_frames(clip))
    background = min(np.percentile(powers, 10), powers.max() / 300)
    first, last = np.flatnonzero(powers >= max(4 * background, powers.max() / 10_000))[[0, -1]]
    return int(first * STEP), int(last * STEP + FRAME)
