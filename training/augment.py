"""Changes to speech that leave its words as they were."""

import numpy as np
from scipy import fft, ndimage, signal

from beamformer.postfilter import STEADY, let_through
from wheelchair_core.blocks import RATE, Real
from wheelchair_core.cepstrum import BANDS

_BELOW_4_KHZ = 62  # bands
_MUFFLED = 0.22  # share of all sounds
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
        knots_db[-4:] -= rng.uniform(0, 35) * np.linspace(0.25, 1, 4) ** rng.uniform(0.7, 4)
    gains = np.interp(fft.rfftfreq(size, 1 / RATE), _KNOTS_HZ, 10 ** (knots_db / 20))
    spectrum = fft.rfft(audio, size) * fft.rfft(response, size) * gains.astype(np.float32)
    return fft.irfft(spectrum, size)[: len(audio)]


def faded(audio: Real, first: int, last: int, rng: np.random.Generator) -> Real:
    """`audio`, in which a word fills the samples `first` to `last`, with a weak end.

    People let a lone word die away, its high tones first, so that noise hides the end of "forward".
    Synthesisers and readers keep their level.
    """
    knee = rng.uniform(0.3, 0.65)
    places = first + (last - first) * np.array([0, 0.8 * knee, knee, knee + 0.15, 1])
    rise_db, fall_db = 20 * rng.random() ** 4, 22 * rng.random() ** 1.7
    levels_db = np.array([rise_db, 0, 0, fall_db * rng.uniform(0.4, 1), fall_db])
    gains = np.interp(np.arange(len(audio)), places, 10 ** (-levels_db / 20))
    low = signal.lfilter([0.25], [1, -0.75], audio)
    return (gains * (low + (audio - low) * gains ** rng.uniform(-0.2, 0.7))).astype(np.float32)


def perturbed_vocal_tract(log_mel: Real, rng: np.random.Generator) -> Real:
    """Frames (frame, band) with each formant moved a little, in its own direction."""
    shifts = np.interp(np.arange(BANDS), (0, 13, 28, 45, 62, 79), [0, *rng.normal(0, 1.4, 4), 0])
    places = (np.arange(BANDS) + shifts).clip(0, BANDS - 1.001).astype(np.float32)
    below = places.astype(int)
    return log_mel[:, below] + np.diff(log_mel)[:, below] * (places % 1)


def impaired(log_mel: Real, rng: np.random.Generator) -> Real:
    """Frames (frame, band) that are slurred, breathy or broken. These imitate what dysarthria does
    to a spectrogram, and were not compared with real dysarthric speech."""
    match rng.integers(3):
        case 0:  # Slurring blurs the transitions between phones.
            blurred = ndimage.gaussian_filter1d(log_mel, rng.uniform(1.5, 3.5), axis=0)
            return blurred + 0.3 * (log_mel - blurred)
        case 1:  # Breathiness fills the gaps between harmonics with noise.
            outline = ndimage.uniform_filter1d(np.exp(log_mel), 5, axis=1)
            air = outline * rng.gamma(2, 0.5, outline.shape) * rng.uniform(0.4, 1)
            return np.log(air + 0.3 * np.exp(log_mel), dtype=np.float32)
    # A voice that breaks loses its level for a moment, down to the noise.
    gaps = ndimage.gaussian_filter1d(1.0 * (rng.random(len(log_mel)) < 0.03), 2)[:, None]
    kept = (1 - 6 * gaps).clip(0.01)
    floor = np.percentile(log_mel, 20, axis=0)
    return np.log(kept * np.exp(log_mel) + (1 - kept) * np.exp(floor), dtype=np.float32)


def post_filtered(log_mel: Real, noise: Real, rng: np.random.Generator) -> Real:
    """Roughly what the beamformer's post-filter leaves of frames that hold the frames `noise`.

    That filter knows the noise's outline from the other microphones, but not its detail, and takes
    some of the rider's echo for noise too.
    """
    heard, noise = np.exp(log_mel), np.exp(noise)
    usual = noise.mean(axis=0)
    outline = ndimage.uniform_filter(noise, (4, 7)) / ndimage.uniform_filter(usual, 7) * usual
    outline *= ndimage.uniform_filter(rng.lognormal(0, 0.6, noise.shape), 3) / 1.2
    outline += 0.05 * rng.random() * ndimage.uniform_filter1d(heard, 9, axis=0, origin=4)
    excess = outline - STEADY * usual
    share = let_through(excess, ndimage.uniform_filter(heard, 3), rng.uniform(0.05, 0.4))
    return log_mel + np.log(ndimage.uniform_filter1d(share, 3, axis=0), dtype=np.float32)


def warped_frames(count: int, stretch: float, rng: np.random.Generator) -> np.ndarray:
    """For each of `count` frames, the original to play there, to speak `stretch` times as slowly
    and with an uneven rhythm."""
    pace = np.interp(np.arange(count), np.linspace(0, count, 7), rng.lognormal(0, 0.15, 7))
    return (np.cumsum(pace / pace.mean()) / stretch).astype(int)
