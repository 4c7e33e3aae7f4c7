"""The default method's feature enhancement: a recurrent network that estimates, for each mel band,
the share of the power that is speech (the ideal ratio mask; Narayanan and Wang, 2013).

It hears the whole stream, and so knows the noise better than the phone model can from one window.
"""

from pathlib import Path

import numpy as np

from feature_compensator.settings import CompensatorSettings
from wheelchair_core.blocks import Cepstra, Enhanced, Real
from wheelchair_core.cepstrum import FRAME_RATE, LogMelStream, to_cepstra
from wheelchair_core.inference import RecurrentModel

SHIPPED = Path(__file__).with_name("models") / "enhancer.onnx"


class MaskFeatures:
    """Log-mel frames against their running mean, and against their own level. Neither depends on
    the microphones' gain."""

    def __init__(self, settings: CompensatorSettings) -> None:
        self._adaptation = 1 / (settings.noise_window_s * FRAME_RATE)
        self._mean: Real | float = 0.0
        self._frames = 0

    def push(self, log_mel: Real) -> Real:
        """(frame, ..., feature) from frames (frame, ..., band)."""
        rises = np.empty_like(log_mel)
        for frame, rise in zip(log_mel, rises, strict=True):
            self._frames += 1
            self._mean = self._mean + max(self._adaptation, 1 / self._frames) * (frame - self._mean)
            rise[:] = frame - self._mean
        shapes = log_mel - log_mel.max(axis=-1, keepdims=True) + 5
        return np.concatenate([rises, shapes], axis=-1).clip(-10, 12) / 3


class Enhancer:
    def __init__(self, settings: CompensatorSettings, model: Path = SHIPPED) -> None:
        self._stream, self._features = LogMelStream(), MaskFeatures(settings)
        self._model = RecurrentModel(model)

    def process(self, enhanced: Enhanced) -> Cepstra:
        log_mel = self._stream.push(enhanced.samples)
        log_mask = self._model.push(self._features.push(log_mel))
        return Cepstra(enhanced.voice, to_cepstra(log_mel), to_cepstra(log_mel + log_mask))
