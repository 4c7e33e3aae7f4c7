"""Taking the real room's steady noise out of the microphone's sound.

Left in, that noise would come from the rider's mouth. The hearing would learn the mouth as the
place of a noise, and take the rider for somebody else.
"""

from collections import deque
from math import log

import numpy as np
from scipy.ndimage import uniform_filter1d

from wheelchair_core.blocks import RATE, TONE_HZ, Real
from wheelchair_core.stft import HERTZ, HOP, Analysis, Synthesis, power

_REMEMBERED = round(4 * RATE / HOP)  # frames
_RENEWED_EVERY = 8  # blocks
_QUANTILE = 0.3  # A bin is taken to hold no speech for at least this share of the time.
_NEIGHBOURS = 7  # bins
_SMOOTHING = 0.96
_FLOOR = 0.03  # the least gain
_OWN_TONES = np.abs(HERTZ - TONE_HZ) < 100  # A laptop's loudspeaker is next to its microphone.


class Denoiser:
    """A Wiener filter with the decision-directed estimate of the SNR (Ephraim and Malah, 1984),
    and a quantile of each bin's power for the noise. It delays the sound by 16 ms."""

    def __init__(self) -> None:
        self._analysis, self._synthesis = Analysis(np.zeros(1)), Synthesis()
        self._powers: deque[Real] = deque(maxlen=_REMEMBERED)
        self._noise = self._speech = np.zeros(len(HERTZ))
        self._blocks = 0

    def push(self, block: Real) -> Real:
        spectra = self._analysis.push(block[:, None])[:, 0]
        powers = power(spectra)
        self._powers.extend(powers.T)
        if self._blocks % _RENEWED_EVERY == 0:
            # The power of a steady noise in one bin has an exponential distribution.
            noise = np.quantile(self._powers, _QUANTILE, axis=0) / -log(1 - _QUANTILE)
            # A bin whose estimate is low by chance would twitter, so its neighbours set a floor.
            self._noise = np.maximum(noise, uniform_filter1d(noise, _NEIGHBOURS))
        self._blocks += 1
        for frame, heard in enumerate(powers.T):
            excess = np.maximum(heard - self._noise, 0)
            speech = _SMOOTHING * self._speech + (1 - _SMOOTHING) * excess
            gains = np.maximum(speech / (speech + self._noise + 1e-30), _FLOOR)
            spectra[:, frame] *= gains
            self._speech = gains**2 * heard
        spectra[_OWN_TONES] *= _FLOOR
        if self._blocks <= _RENEWED_EVERY:  # The noise is not yet known.
            spectra *= _FLOOR
        return self._synthesis.push(spectra).astype(np.float32)
