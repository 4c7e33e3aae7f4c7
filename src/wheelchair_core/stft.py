"""The streaming short-time Fourier transform of the array: two half-overlapping frames a block."""

import numpy as np

from wheelchair_core.blocks import BLOCK, RATE, Complex, Real

HOP = BLOCK // 2
HERTZ = np.fft.rfftfreq(BLOCK, 1 / RATE)

_WINDOW = np.sin(np.pi * (np.arange(BLOCK) + 0.5) / BLOCK).astype(np.float32)
_LARGEST_SAMPLE = 1e6  # a float file may exceed full scale, but its squares must stay finite


def band(low_hz: float, high_hz: float, step: int = 1) -> slice:
    """The bins from one frequency to another."""
    return slice(*np.searchsorted(HERTZ, [low_hz, high_hz]), step)


class Analysis:
    """Audio blocks to spectra. Samples that are no numbers count as silence."""

    def __init__(self, channels: int) -> None:
        self._tail: Real = np.zeros((HOP, channels), np.float32)

    def push(self, audio: Real) -> Complex:
        """Spectra (bin, microphone, frame) of the two frames that this block ends."""
        audio = np.where(np.abs(audio) < _LARGEST_SAMPLE, audio, 0)
        frames = np.stack([np.concatenate([self._tail, audio[:HOP]]), audio], axis=-1)
        self._tail = audio[HOP:]
        return np.fft.rfft(frames * _WINDOW[:, None, None], axis=0)


class Synthesis:
    """One channel's spectra back to a block of samples, HOP samples late."""

    def __init__(self) -> None:
        self._tail: Real = np.zeros(HOP, np.float32)

    def push(self, spectra: Complex) -> Real:
        """`spectra` is (bin, frame)."""
        first, second = np.fft.irfft(spectra.T) * _WINDOW
        samples = first + np.concatenate([self._tail, second[:HOP]])
        self._tail = second[HOP:]
        return samples


def correlation(spectra: Complex) -> Complex:
    """Equation 3: (bin, microphone, microphone) from spectra (bin, microphone, frame)."""
    return spectra @ spectra.conj().swapaxes(1, 2) / spectra.shape[2]


def power(values: Complex) -> Real:
    return values.real**2 + values.imag**2
