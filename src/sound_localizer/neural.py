"""The default localiser. A trained recurrent network, the talker model, gives for each block the
probabilities that the rider, somebody near and somebody further off are speaking.

Motors, knocks and breaths are nobody's speech, wherever they come from, and are learnt as noise.
"""

from collections.abc import Callable
from math import exp, log, tanh
from pathlib import Path

import numpy as np

from sound_localizer.features import TalkerFeatures
from sound_localizer.health import MicrophoneHealth
from sound_localizer.noise_tracker import NoiseTracker
from sound_localizer.search import BAND
from sound_localizer.settings import LocalizerSettings
from wheelchair_core.blocks import SCORE_SCALE, Localization, Real, Talker, Voice
from wheelchair_core.geometry import MicArray
from wheelchair_core.inference import RecurrentModel
from wheelchair_core.stft import HERTZ, Analysis, power

SHIPPED = Path(__file__).with_name("models") / "talkers.onnx"
_EVEN_THRESHOLD = 0.45  # The voice_threshold at which speech must be likelier than none.
_THRESHOLD_POWER = 3  # Twice that threshold asks for odds of 8 to 1.
_LOG_ODDS_PER_DOUBT = 12  # against the rider, for an array file's calibration margin
# An array that cannot tell the rider from others drives only on a bench. A voice from the seat's
# direction is then the tester's, by so much more in log odds.
_ON_A_BENCH = 3
_HINT = 0.1  # From this probability of the rider's speech, the beam already turns to it.
_RIDER_HOLD = 12  # For so many blocks after the rider's voice, no other draws the beam.
# The beam turns to somebody near, who may be saying "stop", unless others have been speaking for
# this share of the last few seconds. Then it stays on the rider, who may speak over them.
_TALKATIVE, _COMPANY_BLOCKS = 0.5, 64
_NOISE_BINS = slice(2, 118, 6)  # These are 300 to 3900 Hz, within BAND.
_NOISE_RENEWAL = 16  # blocks

Model = Callable[[Real], Real]


class TalkerTracker:
    """`model` turns features (1, FEATURES) into a row that begins with the three talkers' log
    odds."""

    def __init__(self, array: MicArray, model: Model, threshold: float = _EVEN_THRESHOLD) -> None:
        self._model = model
        self._offset = _THRESHOLD_POWER * log(threshold / _EVEN_THRESHOLD)
        self._margin = _LOG_ODDS_PER_DOUBT * array.doubt
        self._leniency = 0 if array.tells_rider_apart else _ON_A_BENCH
        self._analysis, self._health = Analysis(array.gains_db), MicrophoneHealth(array.channels)
        self._features = TalkerFeatures(array)
        self.noise = self._features.noise
        self._seat, self._since_rider, self._company = array.mouth, _RIDER_HOLD, 0.0

    def push(self, audio: Real) -> tuple[Voice, Real, tuple[int, ...]]:
        """Who is speaking, where to listen, and which microphones have failed."""
        spectra = self._analysis.push(audio)[BAND]
        powers = power(spectra)
        failed = self._health.push(np.einsum("fmt->m", powers))
        voice, position = Voice(Talker.NOBODY, -1.0, 0.0), self._seat
        if self.noise.ready:
            features = self._features.push(spectra, powers, spectra.shape[1] - len(failed))
            voice, position = self._verdict(self._model(features[None])[0])
        self.noise.push(spectra, voice.talker is Talker.RIDER, failed)
        return voice, position, failed

    def _verdict(self, log_odds: Real) -> tuple[Voice, Real]:
        locator = self._features.locator
        rider, near, far = (log_odds[:3] - self._offset).tolist()
        plausible = _probability(rider)
        nearby = min(plausible + _probability(near), 1)
        locator.alert = nearby > _HINT
        self._since_rider += 1
        self._company += (_probability(max(near, far)) - self._company) / _COMPANY_BLOCKS
        talker, position = (
            Talker.NOBODY,
            locator.rider.position if plausible > _HINT else self._seat,
        )
        if rider > 0:
            talker, self._seat, self._since_rider = Talker.RIDER, position, 0
        elif nearby > 0.5:
            talker = Talker.NEAR
            if self._since_rider > _RIDER_HOLD and self._company < _TALKATIVE:
                # An attendant straight behind sounds like a point in the rider's zones.
                position = max(locator.rider, locator.near, key=lambda each: each.score).position
        elif far > 0:
            talker = Talker.FAR
        # The calibration margin counts only in the score, so that it makes no stop harder.
        score = tanh((rider + self._leniency * nearby - self._margin) / SCORE_SCALE)
        return Voice(talker, score, nearby), position


class NeuralLocalizer:
    """Adds MUSIC's noise directions, which are only shown."""

    def __init__(self, settings: LocalizerSettings) -> None:
        array = settings.mic_array()
        self._talkers = TalkerTracker(array, RecurrentModel(SHIPPED).push, settings.voice_threshold)
        self._noises = NoiseTracker(array, HERTZ[BAND][_NOISE_BINS], settings.eigenvalue_exponent)
        self._blocks = 0

    def process(self, audio: Real) -> Localization:
        voice, position, failed = self._talkers.push(audio)
        self._blocks += 1
        if self._blocks % _NOISE_RENEWAL == 0:
            self._noises.renew(self._talkers.noise.covariance[_NOISE_BINS])
        return Localization(voice, position, self._noises.directions, failed)


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -30)))
