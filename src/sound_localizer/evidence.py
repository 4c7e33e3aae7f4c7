"""How much likelier a block of sound is with a voice at one of two places than with noise alone.

Whitened noise points every way alike, and a voice's bins point at its place. Each bin may hold the
rider, somebody else, or neither, so a burst of noise counts for nobody, and a word counts for the
rider even while another person talks.
"""

from dataclasses import dataclass

import numpy as np

from sound_localizer.search import Match
from wheelchair_core.blocks import Complex, Real
from wheelchair_core.stft import power

_DIRECT = 0.9  # of a voice's power in a bin that it rules: the rest is echo and noise
_RULED = 0.03  # the odds that a voice rules a bin
_MICROPHONES = 8  # with fewer, no bin is very telling, and a voice needs better odds to be heard
_OTHERS_ODDS = 4  # times those, to notice somebody else: they are further off, and more is echo
_BY_CHANCE = 0.05  # log odds that noise earns for each bin, at the best of so many places
_FEW_BINS = 3.0  # so that a handful of bins that match by chance make no voice
_SLIGHT = 4.0  # log odds, which tell two places apart only slightly
_UNIT = 6.0  # of strength


@dataclass(frozen=True)
class Evidence:
    """`score` runs from 1, if only the rider's place explains anything that the other does not, to
    -1. The strengths are how far a voice at each place stands out from the noise."""

    score: float
    rider_strength: float
    other_strength: float


class Contest:
    """Between a place in the rider's area and one outside it."""

    def __init__(self, rider: Match, other: Match) -> None:
        scales = np.sqrt(_DIRECT / np.array([rider.gain, other.gain]))
        beams = np.array([rider.steering, other.steering]).conj() * scales[..., None]
        self._beams = beams.swapaxes(0, 1)

    def weigh(self, whitened: Complex, weights: Real, channels: int) -> Evidence:
        """For spectra (bin, microphone, frame) of unit whitened power, weighted (bin, frame)."""
        misfits = 1 - power((self._beams @ whitened).swapaxes(0, 1).reshape(2, -1))
        # The complex angular Gaussian density, against the even one.
        ruled = _RULED * max(_MICROPHONES / channels, 1) ** 2.5
        rider, other = ruled * (1 - _DIRECT) * np.maximum(misfits, 1 - _DIRECT) ** -channels
        weights = weights.ravel()
        odds = np.array([rider, other, rider + other, _OTHERS_ODDS * other])
        with_rider, with_other, with_both, lenient = (np.log1p(odds) @ weights).tolist()
        score = (with_rider - with_other) / (2 * with_both - with_rider - with_other + _SLIGHT)
        chance = _BY_CHANCE * float(weights.sum())
        spread = _UNIT * float(weights @ weights + _FEW_BINS) ** 0.5
        return Evidence(score, *(max(each - chance, 0) / spread for each in (with_rider, lenient)))
