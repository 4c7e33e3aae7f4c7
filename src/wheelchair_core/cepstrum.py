"""Mel cepstra: 25 ms frames every 10 ms, at full rank, so that they turn back into log-mel.

The window and the 80 filters are those that the neural model's pretrained encoder expects.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wheelchair_core.blocks import RATE, Real
from wheelchair_core.stft import power

FRAME = 400
STEP = 160
FRAME_RATE = RATE // STEP
BANDS = 80
# The corners of Slaney's triangles: 15 mel up to 1 kHz, then 27 for every factor of 6.4.
_MELS = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), BANDS + 2)
EDGES_HZ = np.where(_MELS < 15, _MELS * 1000 / 15, 1000 * 6.4 ** ((_MELS - 15) / 27))


def _filters() -> Real:
    """Triangles of equal area."""
    hertz, edges = np.fft.rfftfreq(FRAME, 1 / RATE), EDGES_HZ
    triangles = [np.interp(hertz, corners, [0, 1, 0]) for corners in sliding_window_view(edges, 3)]
    return (np.transpose(triangles) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)


def _dct() -> Real:
    matrix = np.cos(np.outer(np.arange(BANDS), np.arange(BANDS) + 0.5) * np.pi / BANDS)
    return (matrix / np.linalg.norm(matrix, axis=1, keepdims=True)).astype(np.float32)


_FILTERS = _filters()
_WINDOW = FRAME * np.hanning(FRAME + 1)[:-1].astype(np.float32)  # the FFT divides by FRAME
_C = _dct()  # the paper's C; orthonormal, so its inverse is its transpose


def to_cepstra(log_mel: Real) -> Real:
    return log_mel @ _C.T


def to_log_mel(cepstra: Real) -> Real:
    return cepstra @ _C


def log_mel_frames(samples: Real) -> Real:
    """Natural logarithms (frame, band) of the power in every whole frame."""
    frames = samples[np.arange(0, len(samples) - FRAME + 1, STEP)[:, None] + np.arange(FRAME)]
    return np.log(power(np.fft.rfft(frames * _WINDOW, norm="forward")) @ _FILTERS + 1e-14)


def frame_power(log_mel: Real) -> Real:
    """The power of each frame, without the bands below 150 Hz, where wind and engines rule."""
    return np.exp(log_mel[:, 4:]).mean(axis=1)


def speech_level(powers: Real) -> float:
    """The log power of the loud frames of some speech. Both models hear speech at level 0."""
    return float(np.log(powers[powers >= powers.max() / 10].mean()))


class LogMelStream:
    """Blocks of samples to the log-mel frames that they end."""

    def __init__(self) -> None:
        self._pending: Real = np.zeros(0, np.float32)

    def push(self, samples: Real) -> Real:
        samples = np.concatenate([self._pending, samples])
        frames = log_mel_frames(samples)
        self._pending = samples[len(frames) * STEP :]
        return frames
