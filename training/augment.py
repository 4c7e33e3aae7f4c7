"""Changes to speech that leave its words as they were."""

import numpy as np
from scipy import fft

from wheelchair_core.blocks import RATE, Real

_BELOW_4_KHZ = 62  # bands
_KNOTS_HZ = (0, 150, 350, 700, 1200, 2000, 3200, 5000, 8000)


def narrow_band(log_mel: Real) -> Real:
    """Frames (frame, band) as if recorded at 8 kHz."""
    narrowed = log_mel.copy()
    narrowed[:, _BELOW_4_KHZ:] = -30
    return narrowed


def coloured(audio: Real, response: Real, spread_db: float, rng: np.random.Generator) -> Real:
    """`audio` through an impulse response and a random equaliser, at its old length."""
    size = fft.next_fast_len(len(audio) + len(response), real=True)
    knots_db = rng.normal(0, spread_db, len(_KNOTS_HZ))
    knots_db += rng.normal(0, spread_db) * np.linspace(-1.5, 1.5, len(_KNOTS_HZ))
    gains = np.interp(fft.rfftfreq(size, 1 / RATE), _KNOTS_HZ, 10 ** (knots_db / 20))
    spectrum = fft.rfft(audio, size) * fft.rfft(response, size) * gains.astype(np.float32)
    return fft.irfft(spectrum, size)[: len(audio)]


def warped_frames(count: int, stretch: float, rng: np.random.Generator) -> np.ndarray:
    """For each of `count` frames, the original to play there, to speak `stretch` times as slowly
    and with an uneven rhythm."""
    pace = np.interp(np.arange(count), np.linspace(0, count, 7), rng.lognormal(0, 0.15, 7))
    return (np.cumsum(pace / pace.mean()) / stretch).astype(int)
