"""The default localiser: the best place inside the rider's area against the best outside it.

The paper's threshold asks only whether the area fits well enough, and an attendant behind the
chair often does.
"""

from collections import deque

import numpy as np

from sound_localizer.evidence import Contest, Evidence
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
# New evidence, as a share of the old, that is worth a new search: of a voice, and of other sounds.
_NEWS, _IDLE_NEWS = 0.55, 1.5
_HINT = 0.3  # of the threshold: the strength at which a voice may be beginning
_FEW_BINS = 6.0  # so that a handful of loud bins are not worth a search
_BINS_NEEDED = 3.5  # for a voice, as the root of their number, per unit of the threshold
_SETTLING = 5  # blocks; at first the noise is poorly known, and passes for a voice more easily
_NEAR_BIAS = 0.8  # range is hard to hear, and a missed "stop" is worse than a needless one
# For so many blocks after the rider's voice, only a voice so many times as strong draws the beam.
_RIDER_HOLD, _OVERRULING = 12, 3.0
_HALF_DOUBT = 0.1  # an error that favours the area by this share can add a half to the score
_NOISE_BINS = slice(2, 118, 6)  # within BAND: 300 to 3900 Hz
_NOISE_RENEWAL = 16  # blocks

# The chair's own tones would pass for the rider. A bin counts only above what one could put there.
_BINS_FROM_TONE = np.abs(HERTZ[BAND] - TONE_HZ) / HERTZ[1]
_TONE_BINS = np.flatnonzero(_BINS_FROM_TONE < 1)
_TONE_LEAKAGE = (10 / _BINS_FROM_TONE**4).astype(np.float32)

_SILENT = Voice(Talker.NOBODY, 0.0, 0.0)


class ComparingLocalizer:
    def __init__(self, settings: LocalizerSettings) -> None:
        array, hertz = settings.mic_array(), HERTZ[BAND]
        self._threshold = settings.voice_threshold
        self._handicap = array.doubt / (array.doubt + _HALF_DOUBT)
        self._analysis = Analysis(array.gains_db)
        self._health = MicrophoneHealth(array.channels)
        self._noise = NoiseField(len(hertz), array.channels, _LOADING)
        self._tracker = NoiseTracker(array, hertz[_NOISE_BINS], settings.eigenvalue_exponent)
        self._search = Search(array)
        self._echo: Real = np.zeros((len(hertz), 1), np.float32)
        self._heard = np.zeros_like(self._noise.covariance)
        self._searched = self._unsearched = 0.0  # how much evidence that holds
        self._found: list[Match] = []
        self._contest: Contest
        self._hinted = False
        self._inverse = self._noise.inverse  # for which those were found
        self._seat = self._position = array.mouth
        self._blocks = 0
        self._rider_strengths = deque([0.0], _RIDER_HOLD)

    def process(self, audio: Real) -> Localization:
        spectra = self._analysis.push(audio)[BAND]
        powers = power(spectra)
        failed = self._health.push(np.einsum("fmt->m", powers))
        self._blocks += 1
        self._position = self._seat
        voice = self._listen(spectra, np.einsum("fmt->f", powers), spectra.shape[1] - len(failed))
        is_rider = voice.talker is Talker.RIDER
        self._rider_strengths.append(voice.strength * is_rider)
        self._noise.push(spectra, is_rider, failed)
        if self._blocks % _NOISE_RENEWAL == 0:
            self._tracker.renew(self._noise.covariance[_NOISE_BINS])
        return Localization(voice, self._position, self._tracker.directions, failed)

    def _listen(self, spectra: Complex, levels: Real, channels: int) -> Voice:
        if not self._noise.ready:
            return _SILENT
        if self._inverse is not self._noise.inverse:
            self._inverse, self._found = self._noise.inverse, []
        whitened = self._inverse @ spectra
        energy = np.maximum(np.vecdot(spectra.mT, whitened.mT).real, 1e-6)  # (bin, frame)
        loud = np.maximum(1 - _LOUD * channels / energy, 0)
        loud *= (levels > _TONE_LEAKAGE * max(levels[_TONE_BINS].tolist()))[:, None]
        echo = self._echo
        self._echo = np.maximum(_ECHO_DECAY * echo, (energy[:, :1] + energy[:, 1:]) / 2)

        self._heard *= _MEMORY
        self._searched *= _MEMORY
        self._unsearched *= _MEMORY
        spread = (float(np.vdot(loud, loud)) + _FEW_BINS) ** 0.5
        threshold = self._threshold * (1 + _SETTLING / self._blocks)
        if loud.sum() < _BINS_NEEDED * threshold * spread:  # even a good match would be too weak
            return _SILENT
        whitened *= energy[:, None] ** -0.5
        weights = loud * np.maximum(1 - (1 - _SUSTAINED) * echo / energy, _SUSTAINED)
        self._heard += (whitened * weights[:, None]) @ whitened.conj().swapaxes(1, 2)
        self._heard -= self._inverse * (weights.sum(axis=1) / channels)[:, None, None]

        self._search_anew(float(weights.sum()))
        evidence = self._contest.weigh(whitened, weights, channels)
        return self._verdict(evidence, threshold)

    def _search_anew(self, weight: float) -> None:
        """The search is most of the work, and waits until enough new evidence has come in."""
        self._unsearched += weight
        news = _NEWS if self._hinted else _IDLE_NEWS
        if self._unsearched > news * self._searched or not self._found:
            self._searched, self._unsearched = self._searched + self._unsearched, 0.0
            self._found = rider, near, far = self._search(self._heard, self._inverse)
            self._contest = Contest(rider, near if near.score > far.score else far)

    def _verdict(self, evidence: Evidence, threshold: float) -> Voice:
        rider, near, far = self._found
        score = evidence.score - self._handicap
        strength = evidence.rider_strength if score > 0 else evidence.other_strength
        self._hinted = strength > _HINT * threshold
        if score > 0 and self._hinted:
            self._position = rider.position
        if strength < threshold:
            return Voice(Talker.NOBODY, score, strength)
        if score > 0:
            self._seat = rider.position
            return Voice(Talker.RIDER, score, strength)
        if near.score <= _NEAR_BIAS * far.score:
            return Voice(Talker.FAR, score, strength)
        if strength > _OVERRULING * max(self._rider_strengths):
            self._position = near.position
        return Voice(Talker.NEAR, score, strength)
