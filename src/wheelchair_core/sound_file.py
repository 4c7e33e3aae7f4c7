"""Opening a sound file, which is either whole or refused."""

import os
import re
from pathlib import Path

import soundfile

from wheelchair_core.errors import UserError
from wheelchair_core.pcm import HIGHEST_RATE, LOWEST_RATE

_CHUNKED = ("WAV", "WAVEX", "RF64", "W64", "AIFF")
_SHORTENED = re.compile(r"^ *(?:data|SSND|riff|Data Size) *: (\d+) \(should be (\d+)\)", re.M)
_ENDS_EARLY = ("does not match value from 'ds64'", "lacks an end-of-stream bit", "without an End")
# A recorder that writes to a pipe cannot know the length, and declares about one of these.
_UNKNOWN_LENGTHS, _ABOUT = (2**31, 2**32, 2**63), 2**24 + 2**16
_PADDING = 1024  # bytes


def open_audio(path: Path) -> soundfile.SoundFile:
    """Open a sound file, or say why it is of no use."""
    if not path.is_file():
        raise UserError(f"{path}: {'is a folder' if path.is_dir() else 'no such file'}")
    if not path.stat().st_size:
        raise UserError(f"{path}: the file is empty")
    try:
        # Given a descriptor, soundfile goes by the content, and the name may be any bytes.
        sound = soundfile.SoundFile(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
    except soundfile.LibsndfileError as error:
        cause = f"cannot be read as audio ({error.error_string.rstrip('.')})"
        raise UserError(f"{path}: {cause}: convert it to WAV or FLAC") from error
    if problem := _problem(sound):
        sound.close()
        raise UserError(f"{path}: {problem}")
    return sound


def _problem(sound: soundfile.SoundFile) -> str:
    if not LOWEST_RATE <= sound.samplerate <= HIGHEST_RATE:
        return f"its rate of {sound.samplerate} Hz is not from {LOWEST_RATE} to {HIGHEST_RATE} Hz"
    if sound.frames and (_was_shortened(sound) or not _reads_to_the_end(sound)):
        return "the file is cut off"
    if sound.format in _CHUNKED and _audio_follows(sound.name):
        return "its header gives too short a length: repair it, as with sox --ignore-length"
    if not sound.frames:
        return "the file holds no audio"
    sound.seek(0)
    return ""


def _was_shortened(sound: soundfile.SoundFile) -> bool:
    """libsndfile reads what there is of a cut-off file, and tells only its log."""
    lengths = [map(int, found) for found in _SHORTENED.findall(sound.extra_info)]
    return any(words in sound.extra_info for words in _ENDS_EARLY) or any(
        declared > found and all(abs(declared - each) > _ABOUT for each in _UNKNOWN_LENGTHS)
        for declared, found in lengths
    )


def _reads_to_the_end(sound: soundfile.SoundFile) -> bool:
    try:
        sound.seek(-1, soundfile.SEEK_END)
        return bool(len(sound.read(1)))
    except soundfile.LibsndfileError:
        return False


def _audio_follows(descriptor: int) -> bool:
    """Whether something that is neither a chunk nor a tag follows the sample that was read last."""
    left = os.fstat(descriptor).st_size - os.lseek(descriptor, 0, os.SEEK_CUR)
    trailer = os.read(descriptor, 16).lstrip(b"\0")
    if left <= _PADDING or trailer.startswith((b"ID3", b"TAG", b"APETAGEX")):
        return False
    sizes = (int.from_bytes(trailer[4:8], order) for order in ("little", "big"))
    is_w64_chunk = trailer[6:8] in (b"\xd3\x11", b"\xcf\x11", b"\xd2\x11")  # these are in its GUID
    return not (is_w64_chunk or (re.match(rb"[\w ]{4}", trailer) and min(sizes) <= left))
