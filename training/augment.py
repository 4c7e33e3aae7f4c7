"""Changes to speech that leave its words as they were."""

import numpy as np
from scipy import fft

from wheelchair_core.blocks import RATE, Real

_BELOW_4_KHZ = 62  # bands
_MUFFLED = 0.15  # share of all sounds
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
    if rng.random() < _MUFFLED:
        knots_db[-2:] -= rng.uniform(0, 30) * np.array([rng.random(), 1])
    gains = np.interp(fft.rfftfreq(size, 1 / RATE), _KNOTS_HZ, 10 ** (knots_db / 20))
    spectrum = fft.rfft(audio, size) * fft.rfft(response, size) * gains.astype(np.float32)
    return fft.irfft(spectrum, size)[: len(audio)]


def fading(length: int, first: int, last: int, rng: np.random.Generator) -> Real:
    """Gains for `length` samples, of which a word fills `first` to `last`.

    People let a lone word die away, so that noise hides the end of "forward". Synthesisers and
    readers keep their level.
    """
    knee = rng.uniform(0.3, 0.65)
    places = first + (last - first) * np.array([0, 0.8 * knee, knee, knee + 0.15, 1])
    rise_db, fall_db = 10 * rng.random() ** 4, 22 * rng.random() ** 1.7
    levels_db = np.array([rise_db, 0, 0, fall_db * rng.uniform(0.4, 1), fall_db])
    return np.interp(np.arange(length), places, 10 ** (-levels_db / 20)).astype(np.float32)


def warped_frames(count: int, stretch: float, rng: np.random.Generator) -> np.ndarray:
    """For each of `count` frames, the original to play there, to speak `stretch` times as slowly
    and with an uneven rhythm."""
    pace = np.interp(np.arange(count), np.linspace(0, count, 7), rng.lognormal(0, 0.15, 7))
    return (np.cumsum(pace / pace.mean()) / stretch).astype(int)
