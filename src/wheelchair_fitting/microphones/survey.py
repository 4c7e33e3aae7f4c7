"""What a recording of speech shows of the microphones, without using their positions."""

from dataclasses import dataclass

import numpy as np

from wheelchair_core.blocks import BLOCK, RATE, Complex, Real
from wheelchair_core.geometry import SOUND_SPEED
from wheelchair_core.stft import Analysis, band, correlation, power

_BAND = band(400, 7000)
_PIECE = 32  # frames: half a second, in which a head hardly moves
_LOUD = 30.0  # times the background
_FEWEST_BINS = 150  # that are loud, in a piece of speech
_CLEAREST = 0.2  # the share of a piece's sound that must come from one place
_FINE = 16  # times the sample rate, for delays


@dataclass(frozen=True, eq=False)
class Survey:
    """For each piece of speech and each microphone: `paths`, the metres that the sound travelled,
    less their mean, and `levels_db`. `background_db` is for each microphone, and `likeness` for
    each pair: how much of all sound, echoes and noise too, the two have in common."""

    paths: Real
    levels_db: Real
    background_db: Real
    likeness: Real


def survey(audio: Real) -> Survey:
    channels = audio.shape[1]
    analysis = Analysis(np.zeros(channels))
    blocks = audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK, channels)
    spectra = np.concatenate([analysis.push(block)[_BAND] for block in blocks], axis=2)
    powers = power(spectra) + 1e-14
    phases = spectra / np.sqrt(powers)
    typical = np.median(powers, axis=1)  # (bin, frame)
    background = np.percentile(typical, 20, axis=1, keepdims=True)
    # The first sound after a rise has come straight from the mouth.
    before = np.maximum(np.roll(typical, 2, axis=1), np.roll(typical, 3, axis=1))
    weights = (typical > _LOUD * background) * (1 - before / typical).clip(0)

    paths, levels = [], []
    for start in range(0, typical.shape[1], _PIECE):
        at = np.s_[..., start : start + _PIECE]
        if weights[at].sum() > _FEWEST_BINS and (found := _paths(phases[at], weights[at])).size:
            paths.append(found)
            levels.append(
                np.einsum("fmt,ft->m", 10 * np.log10(powers[at]), weights[at]) / weights[at].sum()
            )
    quiet = np.argsort(np.log(typical).mean(axis=0))[: typical.shape[1] // 5]
    return Survey(
        np.reshape(paths, (-1, channels)),
        np.reshape(levels, (-1, channels)),
        10 * np.log10(powers[..., quiet].mean(axis=(0, 2))),
        np.abs(correlation(phases[: len(phases) // 4])).mean(axis=0),
    )


def _paths(phases: Complex, weights: Real) -> Real:
    """By the pairs' cross-correlations; empty if the sound has no one place."""
    channels = phases.shape[1]
    cross = np.zeros((channels, channels, BLOCK // 2 + 1), np.complex64)
    cross[..., _BAND] = correlation(phases * np.sqrt(weights)[:, None]).transpose(1, 2, 0)
    lags = np.fft.irfft(cross, _FINE * BLOCK)
    peaks = lags.max(axis=2)
    if np.median(peaks) < _CLEAREST * np.median(peaks.diagonal()):
        return np.empty(0)
    steps = (lags.argmax(axis=2) + lags.shape[2] // 2) % lags.shape[2] - lags.shape[2] // 2
    differences = steps * SOUND_SPEED / (RATE * _FINE)
    paths = differences[:, peaks.sum(axis=0).argmax()]
    for _ in range(3):  # medians, since an echo wins in some pairs
        paths = np.median(differences + paths, axis=1)
    return paths - paths.mean()
