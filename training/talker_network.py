"""The talker model's network: one branch says whether anybody is speaking, and another from where.

A single network learns its training scenes by heart, from their spectra. Here the branch that tells
the rider from others never sees a spectrum, so it cannot.
"""

import numpy as np
import torch
from torch import Tensor, nn

from sound_localizer.features import FEATURES, OUTLINES
from training.recurrent import Recurrent, Streaming
from wheelchair_core.stft import pooling

_WIDTHS = 48, 64
_CONTRASTS = 3 * np.kron([[1, 1], [-1, 0], [0, -1]], pooling(14, 4))  # of the rider's beam


class TalkerNetwork(Streaming):
    """Its outputs are the log odds of speech by the rider, by somebody near, by somebody further
    off, and by anybody."""

    def __init__(self) -> None:
        super().__init__(FEATURES, sum(_WIDTHS))
        self.contrasts = nn.Buffer(torch.tensor(_CONTRASTS, dtype=torch.float32))
        self.speech = Recurrent(OUTLINES.stop, _WIDTHS[0], 1)
        self.place = Recurrent(FEATURES - OUTLINES.stop + _CONTRASTS.shape[1] + 1, _WIDTHS[1], 3)

    def forward(self, features: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states = (None, None) if state is None else state.split(_WIDTHS, dim=2)
        anybody, speech_state = self.speech(features[..., : OUTLINES.stop], states[0])
        spatial = features[..., OUTLINES.stop :], features[..., OUTLINES] @ self.contrasts
        who, place_state = self.place(torch.cat([*spatial, (anybody / 4).tanh()], 2), states[1])
        # These are the log odds of the product of the two branches' probabilities.
        both = -torch.stack([-who, -anybody.expand_as(who), -who - anybody]).logsumexp(0)
        return torch.cat([both, anybody], dim=2), torch.cat([speech_state, place_state], dim=2)
