"""HMM-based feature compensation, equations 13 to 20, for one utterance."""

from dataclasses import replace

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.cepstrum import BANDS, to_cepstra
from wheelchair_core.hmm import (
    LOOP_STATES,
    STATIC,
    Hmm,
    Scorer,
    log_sum,
    static_features,
    viterbi_step,
)


class Compensation:
    """Works on log-mel frames (frame, band), which are C^-1 times the paper's cepstra.

    The paper takes the forward probabilities from the decoder. Here they come from a pass of our
    own over the HMM's phone loop, so that no topic runs backwards and the vocabulary leaves the
    features alone. The pass sees the static cepstra only, which need no later frames.
    """

    def __init__(self, hmm: Hmm) -> None:
        self._clean = hmm.mixtures.select(slice(LOOP_STATES), slice(STATIC))  # step 1
        self._inverse_spectra = np.exp(-hmm.loop_spectra)
        self._transitions = hmm.phone_loop()
        self.restart()
        self.adapt(np.full((1, BANDS), -30, np.float32), 0.0)

    def restart(self) -> None:
        """Begin an utterance."""
        self._forward: Real = np.zeros(LOOP_STATES, np.float32)
        self._frames = 0

    def adapt(self, noise: Real, level: float) -> None:
        """Steps 2 and 3, from noise-only frames, for speech of this `speech_level`."""
        self.level = level
        powers = np.exp(np.minimum(noise - level, 30))
        distortions = np.zeros_like(self._inverse_spectra)
        for frame in powers:  # equations 13 and 15
            distortions += np.log(1 + frame * self._inverse_spectra) / len(powers)
        self._distortions = distortions.swapaxes(0, 1).reshape(-1, BANDS)
        shift = to_cepstra(distortions.reshape(-1, BANDS))[:, :STATIC]
        means = self._clean.means + shift.reshape(self._clean.means.shape)
        self._noisy = Scorer(replace(self._clean, means=means))  # equation 16

    def apply(self, log_mel: Real) -> Real:
        """Steps 4 to 6: the frames without their distortion."""
        scores = self._noisy.components(static_features(log_mel - self.level))
        for frame, outputs in zip(scores, log_sum(scores), strict=True):
            self._frames += 1
            frame += self._forward / self._frames  # equation 18, in place
            self._forward = viterbi_step(self._forward, self._transitions, outputs)
            self._forward -= self._forward.max()  # cancels in equation 17
        scores = scores.reshape(len(scores), -1)
        importance = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        importance /= importance.sum(axis=1, keepdims=True)  # equation 17
        return log_mel - importance @ self._distortions  # equations 19 and 20
