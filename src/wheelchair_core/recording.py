"""Audio of any rate, from a file, a bag or a sound card, cut into the chain's blocks."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from wheelchair_core.blocks import BLOCK, RATE, Real
from wheelchair_core.errors import UserError
from wheelchair_core.sound_file import open_audio


class BlockCutter:
    """Resamples a stream (sample, channel) and cuts it into blocks."""

    def __init__(self, rate: int, channels: int) -> None:
        # The higher qualities hold back several times more audio, which would delay a "stop".
        self._resampler = soxr.ResampleStream(rate, RATE, channels, quality="LQ")
        self._pending: Real = np.empty((0, channels), np.float32)

    def push(self, samples: Real) -> list[Real]:
        """The blocks that these float32 samples complete."""
        audio = np.concatenate([self._pending, self._resampler.resample_chunk(samples)])
        whole = len(audio) // BLOCK * BLOCK
        self._pending = audio[whole:]
        return list(audio[:whole].reshape(-1, BLOCK, audio.shape[1]))


def is_bag(path: Path) -> bool:
    """Whether a recording is to be read as a ROS 2 bag: its folder, or one of its files."""
    return path.is_dir() or (path.is_file() and path.suffix in (".mcap", ".db3"))


def check_recording(path: Path, channels: int) -> float:
    """The length in seconds of a recording or bag from an array of so many microphones."""
    if is_bag(path):
        rate, pieces = _bag_audio(path, channels)
        if not (samples := sum(map(len, pieces))):
            raise UserError(f"{path}: the bag holds no audio")
        return samples / rate
    with open_audio(path) as sound:
        _check_channels(path, sound.channels, channels)
        return float(sound.frames / sound.samplerate)


def read_blocks(path: Path, channels: int) -> Iterator[Real]:
    """The whole blocks of a recording or bag, of which little is in memory at a time."""
    rate, pieces = (_bag_audio if is_bag(path) else _file_audio)(path, channels)
    cutter = BlockCutter(rate, channels)
    for piece in pieces:
        yield from cutter.push(piece)


def _file_audio(path: Path, channels: int) -> tuple[int, Iterator[Real]]:
    def seconds() -> Iterator[Real]:
        try:
            with sound:
                yield from sound.blocks(sound.samplerate, dtype="float32")
        except soundfile.LibsndfileError as error:
            raise UserError(f"{path}: the file is damaged: {error.error_string}") from error

    check_recording(path, channels)
    sound = open_audio(path)
    return sound.samplerate, seconds()


def _bag_audio(path: Path, channels: int) -> tuple[int, Iterator[Real]]:
    from wheelchair_core.bag import BagAudio  # here, because rosbags is slow to load

    bag = BagAudio(path)
    _check_channels(path, bag.layout.channels, channels)
    return bag.layout.sample_rate, bag.samples()


def _check_channels(path: Path, found: int, channels: int) -> None:
    if found != channels:
        has = f"{found} channel{'s' * (found != 1)}"
        raise UserError(f"{path}: has {has}, but the array has {channels} microphones")
