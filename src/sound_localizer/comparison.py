"""The default localiser: the best place inside the rider's area against the best outside it.

The paper's threshold asks only whether the area fits well enough, and an attendant behind the
chair often does.
"""

import numpy as np

from sound_localizer.health import MicrophoneHealth
from sound_localizer.noise_tracker import NoiseTracker
from sound_localizer.search import BAND, Match, Search
from sound_localizer.settings import LocalizerSettings
from wheelchair_core.blocks import TONE_HZ, Complex, Localization, Real, Talker, Voice
from wheelchair_core.noise_field import NoiseField
from wheelchair_core.stft import HERTZ, Analysis, power

_LOADING = 0.1
_LOUD = 1.5  # times the noise power, from which a bin begins to count
_ECHO_DECAY = 0.6  # per block, of the level that a bin must exceed to count as an onset
_SUSTAINED = 0.3  # weight of a bin that is no onset, and so holds more echo
_MEMORY = 0.7  # of the evidence, per block
_NEWS = 0.55  # new evidence, as a share of the old, that is worth a new search
# A burst of noise fits some place a little better than chance, and does so in many bins. A voice
# must do better by this share of the power. Others are further off, so more of theirs is echo.
_RIDER_FIT, _OTHERS_FIT = 0.125, 0.06
_GOOD_FIT = 0.22
_FEW_BINS = 6.0  # so that a handful of bins that match by chance make no voice
_SETTLING = 5  # blocks; at first the noise is poorly known, and passes for a voice more easily
_NEAR_BIAS = 0.87  # range is hard to hear, and a missed "stop" is worse than a needless one
_RIDER_HOLD = 12  # blocks after the rider's voice in which nobody else draws the beam
_NOISE_BINS = slice(2, 118, 6)  # within BAND: 300 to 3900 Hz
_NOISE_RENEWAL = 16  # blocks

# The chair's own tones would pass for the rider. A bin counts only above what one could put there.
_BINS_FROM_TONE = np.abs(HERTZ[BAND] - TONE_HZ) / HERTZ[1]
_TONE_LEAKAGE = 10 / _BINS_FROM_TONE**4

_SILENT = Voice(Talker.NOBODY, 0.0, 0.0)


class ComparingLocalizer:
    def __init__(self, settings: LocalizerSettings) -> None:
        array, hertz = settings.mic_array(), HERTZ[BAND]
        self._threshold, self._doubt = settings.voice_threshold, array.doubt
        self._analysis = Analysis(array.gains_db)
        self._health = MicrophoneHealth(array.channels)
        self._noise = NoiseField(len(hertz), array.channels, _LOADING)
        self._tracker = NoiseTracker(array, hertz[_NOISE_BINS], settings.eigenvalue_exponent)
        self._search = Search(array)
        self._echo: Real = np.zeros((len(hertz), 1), np.float32)
        self._heard = np.zeros_like(self._noise.covariance)
        self._searched = self._unsearched = 0.0  # how much evidence that holds
        self._found: list[Match] = []
        self._inverse = self._noise.inverse  # for which those were found
        self._seat = self._position = array.mouth
        self._blocks = self._rider_block = 0

    def process(self, audio: Real) -> Localization:
        spectra = self._analysis.push(audio)[BAND]
        powers = power(spectra)
        failed = self._health.push(np.einsum("fmt->m", powers))
        self._blocks += 1
        self._position = self._seat
        voice = self._listen(spectra, np.einsum("fmt->f", powers), spectra.shape[1] - len(failed))
        self._noise.push(spectra, voice.talker is Talker.RIDER, failed)
        if self._blocks % _NOISE_RENEWAL == 0:
            self._tracker.renew(self._noise.covariance[_NOISE_BINS])
        return Localization(voice, self._position, self._tracker.directions, failed)

    def _listen(self, spectra: Complex, levels: Real, channels: int) -> Voice:
        if not self._noise.ready:
            return _SILENT
        if self._inverse is not self._noise.inverse:
            self._inverse, self._found = self._noise.inverse, []
        whitened = self._inverse @ spectra
        energy = np.vecdot(spectra.mT, whitened.mT).real.clip(1e-6)  # (bin, frame)
        loud = (1 - _LOUD * channels / energy).clip(0)
        loud[levels <= _TONE_LEAKAGE * levels[_BINS_FROM_TONE < 1].max()] = 0
        echo = self._echo
        self._echo = np.maximum(_ECHO_DECAY * echo, (energy[:, :1] + energy[:, 1:]) / 2)

        self._heard *= _MEMORY
        self._searched *= _MEMORY
        self._unsearched *= _MEMORY
        spread = float(np.sqrt(np.vdot(loud, loud) + _FEW_BINS))
        threshold = self._threshold * (1 + _SETTLING / self._blocks)
        if loud.sum() * _GOOD_FIT < threshold * spread:  # even a good match would be too weak
            return _SILENT
        whitened *= energy[:, None] ** -0.5
        weights = loud * (_SUSTAINED + (1 - _SUSTAINED) * (1 - echo / energy).clip(0))
        self._heard += (whitened * weights[:, None]) @ whitened.conj().swapaxes(1, 2)
        self._heard -= self._inverse * (weights.sum(axis=1) / channels)[:, None, None]

        rider, near, far = self._matches(float(weights.sum()))
        outside = near if near.score > _NEAR_BIAS * far.score else far
        best_outside = max(near.score, far.score)
        score = (rider.score - best_outside) / max(abs(rider.score), abs(best_outside), 1e-6)
        score -= self._doubt
        best = rider if score > 0 else outside
        chance = 1 / channels + (_RIDER_FIT if best is rider else _OTHERS_FIT)
        strength = float(np.vdot(loud, _fit(best, whitened) - chance)) / spread
        if best is rider:
            self._position = rider.position
        if strength < threshold:
            return Voice(Talker.NOBODY, score, max(strength, 0.0))
        if best is rider:
            self._seat, self._rider_block = rider.position, self._blocks
            return Voice(Talker.RIDER, score, strength)
        if best is near and self._blocks - self._rider_block > _RIDER_HOLD:
            self._position = near.position
        return Voice(Talker.NEAR if best is near else Talker.FAR, score, strength)

    def _matches(self, weight: float) -> list[Match]:
        """The search is most of the work, and waits until enough new evidence has come in."""
        self._unsearched += weight
        if self._unsearched > _NEWS * self._searched or not self._found:
            self._searched, self._unsearched = self._searched + self._unsearched, 0.0
            self._found = self._search(self._heard, self._inverse)
        return self._found


def _fit(match: Match, whitened: Complex) -> Real:
    """The share of each bin's whitened power, (bin, frame), that comes from the match's place."""
    return power((match.steering.conj()[:, None] @ whitened)[:, 0]) / match.gain[:, None]
