"""Finds an input that is no array: one or two microphones that a sound server spreads or mixes
over all the channels.

Every real microphone has a signal of its own, if only its hiss, and a room's sound reaches an array
in many dimensions. An upmix has two at most, and what is left of each channel is dither.
"""

from collections import deque

import numpy as np

from wheelchair_core.blocks import Real

_COPIED = 1 / 8  # A channel of which the others explain all but this share may be a copy.
_LOUDEST_DITHER = 10 ** (-88 / 10)  # This is the power of about one step of 16-bit audio.
# Scaled by the channels' own powers, a mix of k sources has only k eigenvalues above 1 (Guttman's
# bound). These are the eigenvalues from which a dimension is beyond chance, and loud.
_REAL, _LOUD = 1.6, 40.0
_AVERAGED = 4  # blocks


class UpmixDetector:
    """A leak of the computer's playback also makes the channels alike, but it leaves each
    microphone's own signal as strong as it was."""

    def __init__(self, channels: int) -> None:
        self._hiss = np.full(channels, np.inf)
        self._recent: deque[Real] = deque(maxlen=_AVERAGED)
        self._heard_a_room = self._heard_stereo = False

    def push(self, covariance: Real) -> bool:
        """Whether another block shows an upmix. `covariance` is (microphone, microphone), of a band
        that is high enough for neighbouring microphones to differ in it."""
        self._recent.append(covariance)
        if len(self._recent) < _AVERAGED:
            return False
        mean = np.add.reduce(self._recent) / _AVERAGED
        total = mean.diagonal()
        loaded = mean + np.diag(1e-10 * total + 1e-20)
        own = 1 / np.linalg.inv(loaded).diagonal()  # what a regression on the others leaves
        alike = own < _COPIED * total
        self._hiss = np.where(alike, self._hiss, np.minimum(self._hiss, own))
        copies = alike & (own < self._hiss / 4)
        if not self._heard_a_room:
            # Until then, the dither may be of any strength, and may hide stereo until it is loud.
            third, second = np.linalg.eigvalsh(loaded / np.sqrt(np.outer(own, own)))[-3:-1]
            self._heard_a_room = third > _REAL
            self._heard_stereo = (self._heard_stereo or second > _LOUD) and third <= _REAL
            if self._heard_stereo or (second < _REAL and np.count_nonzero(copies) > 1):
                return True
        return bool(np.count_nonzero(copies & (own < _LOUDEST_DITHER)) > 1)
