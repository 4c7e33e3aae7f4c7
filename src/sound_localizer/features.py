"""What the talker model hears of a block: its spectrum against the noise, and where it comes from.

No feature depends on the number or the order of the microphones, so one model serves any array.
"""

import numpy as np

from sound_localizer.location import LOCATION_FEATURES, Locator
from sound_localizer.search import BAND
from wheelchair_core.blocks import TONE_HZ, Complex, Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.noise_field import NoiseField
from wheelchair_core.stft import HERTZ, pooling, power

_LOADING = 0.1
_LOUD = 1.5  # A bin begins to count at so many times the noise power.
_ECHO_DECAY = 0.6  # per block, of the level that a bin must exceed to count as an onset
_SUSTAINED = 0.3  # The weight of a bin that is no onset, and so holds more echo.
_FEWEST_BINS = 6.0  # A block whose loud bins weigh less is not worth locating.
_DIRECT = 0.9  # The share of a bin's power that comes straight from the source that dominates it.
_PRESENCE = 0.03  # The prior odds that a source dominates a bin.
_ADAPTATION = 0.02  # of the running level, per block

# The chair's own tones are loud and close. A bin counts only above what one could leak into it.
_BINS_FROM_TONE = np.abs(HERTZ[BAND] - TONE_HZ) / HERTZ[1]
_TONE_BINS = np.flatnonzero(_BINS_FROM_TONE < 1)
_TONE_LEAKAGE = (10 / _BINS_FROM_TONE**4).astype(np.float32)

_FINE, _COARSE, _WIDE = (pooling(len(HERTZ[BAND]), bands) for bands in (40, 14, 4))
_PER_BIN = 7
# The features begin with two fine spectra and three outlines: of the rider's beam, of the best
# other beam, and of all the sound. The rest tell of the place.
OUTLINES = slice(2 * 40, 2 * 40 + 3 * 14)
FEATURES = OUTLINES.stop + _PER_BIN * 4 + 4 + 2 + LOCATION_FEATURES


class TalkerFeatures:
    """`locator` has the best places so far, and `noise` must be told of every block afterwards."""

    def __init__(self, array: MicArray) -> None:
        self.noise = NoiseField(len(HERTZ[BAND]), array.channels, _LOADING)
        self.locator = Locator(array, self.noise)
        self._echo: Real = np.zeros((len(HERTZ[BAND]), 1), np.float32)
        self._level, self._blocks = 0.0, 0

    def push(self, spectra: Complex, powers: Real, channels: int) -> Real:
        """(FEATURES,) from spectra and their powers (bin, microphone, frame) within BAND, of which
        so many microphones are working."""
        levels = np.einsum("fmt->f", powers) + 1e-12
        whitened = self.noise.inverse @ spectra
        energy = np.maximum(np.vecdot(spectra.mT, whitened.mT).real, 1e-6)  # (bin, frame)
        whitened *= energy[:, None] ** -0.5
        weights = self._weights(energy, levels, channels)
        totals = _frames(weights) @ _WIDE * len(weights) / 4
        self.locator.push(whitened, weights, channels, totals.sum() >= _FEWEST_BINS)

        # The squared cosines (rider or other, bin, frame) between each bin and the two best places.
        fits = power(self.locator.beams @ whitened).swapaxes(0, 1)
        beams = _frames(fits * energy)
        # The likelihood ratio of the complex angular Gaussian (Ito et al., 2016) against noise.
        odds = _PRESENCE * (1 - _DIRECT) * (1 - _DIRECT * fits.clip(max=1)) ** -min(channels, 8)
        # A signal that leaks into the inputs has the very same phase in all of them.
        in_phase = power(np.einsum("fmt->ft", spectra * (powers + 1e-20) ** -0.5)) / channels**2
        strays = np.log(np.abs(1 - in_phase) + 1e-3) / 3
        per_bin = [*np.log1p([*odds, odds[0] + odds[1]]) / 3, *fits, strays, strays * weights]
        spatial = _frames(per_bin * weights) @ _WIDE * len(weights) / 4 / (totals + 2)

        spectrum = np.log([beams[0] @ _FINE / 2 + 0.1, levels @ _FINE])
        self._blocks += 1
        self._level += max(_ADAPTATION, 1 / self._blocks) * (spectrum[1].mean() - self._level)
        spectrum[1] -= self._level
        outlines = np.log([*beams, _frames(energy) / channels] @ _COARSE / 2 + 0.1)
        microphones = np.einsum("fmt->m", powers) + 1e-12
        balance = np.log([microphones.min() / microphones.mean() + 1e-3, channels / 8])
        parts = spectrum / 3, outlines / 3, 2 * spatial, np.log1p(totals) / 2, balance / 2
        flat = [*(part.ravel() for part in parts), self.locator.features]
        return np.concatenate(flat, dtype=np.float32).clip(-6, 6)

    def _weights(self, energy: Real, levels: Real, channels: int) -> Real:
        """How much each bin tells of a place. Loud ones tell most, and onsets have no echo yet."""
        loud = np.maximum(1 - _LOUD * channels / energy, 0)
        loud *= (levels > _TONE_LEAKAGE * max(levels[_TONE_BINS].tolist()))[:, None]
        echo, self._echo = (
            self._echo,
            np.maximum(_ECHO_DECAY * self._echo, _frames(energy)[:, None] / 2),
        )
        return loud * np.maximum(1 - (1 - _SUSTAINED) * echo / energy, _SUSTAINED)


def _frames(values: Real) -> Real:
    """The sum over a block's two frames."""
    return values[..., 0] + values[..., 1]
