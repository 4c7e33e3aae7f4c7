"""Turning down the moments and frequencies in which other sounds outdo the rider.

What the microphones hear apart from the rider's own wave shows how loud the noise is right now.
One channel alone could not tell a neighbour's syllable from the rider's.
"""

import numpy as np

from wheelchair_core.blocks import Complex, Real
from wheelchair_core.stft import power

STEADY = 0.6  # of the usual noise is left in: the network hears soft consonants through it
_OVER = 1.5  # times the rest is taken out
_NEIGHBOURS = np.full(5, 1 / 10, np.float32)  # bins, of two frames each


def gains(spectra: Complex, beam: Complex, inverse: Complex, usual: Real, floor: float) -> Real:
    """For each bin of the `beam` (bin, frame), which was made from `spectra`.

    `inverse` is that of the noise covariance, with which the beam's noise has the power `usual`.
    `floor` is the least share of the power that is let through.
    """
    whitened = np.vecdot(spectra.reshape(len(beam), -1), (inverse @ spectra).reshape(len(beam), -1))
    heard = power(beam[:, 0]) + power(beam[:, 1])
    noise = (whitened.real * usual - heard) / (spectra.shape[1] - 1)
    excess = np.correlate(noise - 2 * STEADY * usual, _NEIGHBOURS, "same")
    return np.sqrt(let_through(excess, np.correlate(heard, _NEIGHBOURS, "same"), floor))


def let_through(excess: Real, heard: Real, floor: float) -> Real:
    """The share of the power `heard` that is kept, when `excess` of it is unwanted noise."""
    share = 1 - _OVER * excess / (heard + 1e-20)
    return np.minimum(np.maximum(share, floor), 1)
