"""The voice profile: a rider's takes, as audio, so that it outlives any change of model.

Version 1 is a NumPy .npz of plain arrays: `version`; `commands` and `lengths`, one for each take;
and `samples`, the takes one after another, as 16-bit mono at 16 kHz.
"""

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.commands import ACTION, COMMANDS, PLACE
from wheelchair_core.errors import UserError

VERSION = 1
IGNORE = "ignore"  # in place of a command: a sound that the rider makes without meaning to
SHORTEST_S, LONGEST_S = 0.1, 2.5
MOST_TAKES = 100

_LARGEST = 2 * MOST_TAKES * LONGEST_S * RATE + 100_000  # bytes, unpacked
# An array whose header declares a huge size gives a MemoryError, or runs out of data.
_DAMAGE = (
    BadZipFile,
    EOFError,
    KeyError,
    MemoryError,
    OverflowError,
    RuntimeError,
    TypeError,
    ValueError,
    zlib.error,
)


@dataclass(frozen=True, eq=False)
class Take:
    command: str
    audio: Real


def encode_profile(takes: Sequence[Take]) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(
        file,
        version=VERSION,
        commands=[take.command for take in takes],
        lengths=[len(take.audio) for take in takes],
        samples=np.concatenate([32767 * t.audio / np.abs(t.audio).max() for t in takes]).astype(
            "<i2"
        ),
    )
    return file.getvalue()


def is_label(name: str) -> bool:
    """Whether takes may be filed under this name."""
    return name in (*COMMANDS, IGNORE) or name.startswith((ACTION, PLACE))


def read_profile(path: Path) -> list[Take]:
    damaged = UserError(f"{path}: is no voice profile, or is damaged")
    try:
        with np.load(path, allow_pickle=False) as file:
            if sum(each.file_size for each in file.zip.infolist()) > _LARGEST:
                raise UserError(f"{path}: holds more than a voice profile's {MOST_TAKES} takes")
            if (version := int(file["version"])) > VERSION:
                raise UserError(f"{path}: its format, {version}, needs a later wheelchair-voice")
            commands, lengths, samples = file["commands"], file["lengths"], file["samples"]
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or 'is damaged'}") from error
    except _DAMAGE as error:
        raise damaged from error
    layout = [(each.ndim, each.dtype.kind) for each in (commands, lengths, samples)]
    if layout != [(1, "U"), (1, "i"), (1, "i")] or not 0 < len(commands) == len(lengths):
        raise damaged
    fitting = np.all((lengths >= SHORTEST_S * RATE) & (lengths <= LONGEST_S * RATE))
    if not (fitting and len(lengths) <= MOST_TAKES and lengths.sum() == len(samples)):
        raise damaged
    audios = np.split(samples.astype(np.float32) / 32768, np.cumsum(lengths)[:-1])
    takes = [Take(*each) for each in zip(commands.tolist(), audios, strict=True)]
    if not all(is_label(take.command) and take.audio.std() for take in takes):
        raise damaged
    return takes
