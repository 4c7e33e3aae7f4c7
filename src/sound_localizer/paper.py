"""The paper's localiser: a threshold on MUSIC's spectrum inside the user utterance area."""

from collections import deque

import numpy as np

from sound_localizer.music import DirectionFinder, Spectrum, Subspaces
from sound_localizer.settings import LocalizerSettings
from wheelchair_core.blocks import Complex, Localization, Real, Talker, Voice
from wheelchair_core.geometry import box_grid
from wheelchair_core.stft import HERTZ, Analysis, band, correlation

BAND = band(250, 3900, step=2)  # Neighbouring bins tell much the same.

_BLOCKS = 4  # So many make the correlation matrix, and pass between renewals of the noises: 128 ms.
_SPACING_M = (0.05, 0.02, 0.05)  # The grid is finest across the chair, where the array is widest.
_RISE = 2.5  # A bin counts towards Q from so many times its usual power.
_ADAPTATION = 0.02  # That usual power adapts by this share in each block.
_REGULARISER = 3.0  # bins
_MOST_NOISES = 3
_WEAKEST_NOISE = 1.15  # times the U of a random direction


class PaperLocalizer:
    def __init__(self, settings: LocalizerSettings) -> None:
        array = settings.mic_array()
        self._settings = settings
        self._analysis = Analysis(array.gains_db)
        counts = np.ceil((array.area_max - array.area_min) / _SPACING_M).astype(int) + 1
        self._points = box_grid(array.area_min, array.area_max, counts)
        self._inside = Spectrum(array.spherical_paths(self._points), HERTZ[BAND])
        self._outside = DirectionFinder(array, HERTZ[BAND])
        self._recent: deque[Complex] = deque(maxlen=_BLOCKS)
        self._blocks = 0
        self._usual: Real = np.zeros(len(HERTZ[BAND]))
        self._position = array.mouth
        self._directions: Real = np.empty((0, 2))

    def process(self, audio: Real) -> Localization:
        self._recent.append(self._analysis.push(audio)[BAND])
        self._blocks += 1
        matrices = correlation(np.concatenate(self._recent, axis=2))
        subspaces = Subspaces(matrices, self._settings.eigenvalue_exponent)
        q = self._inside(subspaces, self._weights(subspaces), _REGULARISER)  # equation 8
        excess = float(q.max()) / self._settings.user_threshold - 1
        user = excess > 0
        if user:
            self._position = self._points[q.argmax()]
        if self._blocks % _BLOCKS == 0 and not user:  # The user would be a peak of U too.
            self._directions = self._find_noises(subspaces)
        voice = Voice(Talker.RIDER if user else Talker.NOBODY, excess, float(q.max()))
        return Localization(voice, self._position, self._directions, ())

    def _weights(self, subspaces: Subspaces) -> Real:
        """A departure from equation 8, which weighs all bins alike. In loud noise a word is
        present in only a few of them, and would be lost in the sum."""
        rise = np.log(subspaces.largest) - self._usual
        if self._blocks <= _BLOCKS:
            self._usual += rise
            return np.zeros_like(rise)
        self._usual += max(_ADAPTATION, 1 / self._blocks) * rise.clip(-3, 1)
        return (1 - _RISE * np.exp(-rise)).clip(0)

    def _find_noises(self, subspaces: Subspaces) -> Real:
        count = min(round(subspaces.sources.mean()), _MOST_NOISES)
        spectrum = self._outside.short_time_spectrum(subspaces)
        return self._outside.angles[self._outside.peaks(spectrum, count, _WEAKEST_NOISE)]
