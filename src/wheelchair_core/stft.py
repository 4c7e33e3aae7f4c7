"""The streaming short-time Fourier transform of the array: two half-overlapping frames a block."""

import numpy as np

from wheelchair_core.blocks import BLOCK, RATE, Complex, Real

HOP = BLOCK // 2
HERTZ = np.fft.rfftfreq(BLOCK, 1 / RATE)

_WINDOW = np.sin(np.pi * (np.arange(BLOCK) + 0.5) / BLOCK).astype(np.float32)
_LARGEST_SAMPLE = 1e6  # a float file may exceed full scale, but its squares must stay finite


def band(low_hz: float, high_hz: float, step: int = 1) -> slice:
    """The bins from one frequency to another."""
    first, end = np.searchsorted(HERTZ, [low_hz, high_hz])
    return slice(first, end, step)


class Analysis:
    """Audio blocks to spectra, as if the microphones' gains were equal. Samples that are no
    numbers count as silence."""

    def __init__(self, gains_db: Real) -> None:
        self._frames = np.zeros((len(gains_db), 2, BLOCK), np.float32)
        gains = BLOCK * 10 ** (-gains_db / 20)  # NumPy's FFT is quicker when it divides by BLOCK
        self._window = np.outer(gains, _WINDOW).astype(np.float32)[:, None]

    def push(self, audio: Real) -> Complex:
        """Spectra (bin, microphone, frame) of the two frames that this block ends."""
        frames = self._frames
        frames[:, 0, :HOP] = frames[:, 1, HOP:]
        sane = np.abs(audio) < _LARGEST_SAMPLE
        frames[:, 1] = (audio if sane.all() else np.where(sane, audio, 0)).T
        frames[:, 0, HOP:] = frames[:, 1, :HOP]
        spectra = np.fft.rfft(frames * self._window, norm="forward")
        return np.ascontiguousarray(spectra.transpose(2, 0, 1))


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


def pooling(bins: int, bands: int) -> Real:
    """A matrix (bin, band) that averages bins into bands, which widen with frequency."""
    extra = np.geomspace(1, 30, bands + 1)
    edges = np.arange(bands + 1) + np.rint((bins - bands) * (extra - 1) / 29)
    member = np.searchsorted(edges, np.arange(bins), "right")[:, None] - 1 == np.arange(bands)
    return (member / member.sum(axis=0)).astype(np.float32)
