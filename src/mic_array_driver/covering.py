"""Finds microphones that are covered, or that have died and only hiss."""

from collections import deque

import numpy as np

from wheelchair_core.blocks import Index, Real

_COVERED_DB = 18.0  # below the rest
_BALANCED_DB = 9.0  # A microphone that is nearer than this to the rest hears as they do.
_FALL_DB = 9.0
_COHERENT = 0.5  # Sound has this correlation between neighbours. Wind and hiss have none.
_SMOOTHED = 4  # blocks
_LASTS = 4  # blocks; a knock on one armrest is shorter
_BEFORE = 32  # blocks in which a microphone's quietest level is remembered
_TRUSTED = 100  # blocks for which a microphone is trusted after it heard what the rest heard


class CoverDetector:
    """A microphone far below the rest is covered, unless the rest have only become louder, as they
    do in a gust or beside a motor. That is known if it was hearing the room a moment ago, and its
    level has not fallen since."""

    def __init__(self, channels: int) -> None:
        self._recent: deque[Real] = deque(maxlen=_SMOOTHED)
        self._before_db = np.full((_BEFORE, channels), np.inf)
        self._trust, self._lasted = np.zeros(channels, int), np.zeros(channels, int)
        self._blocks = 0

    def push(self, covariances: Real) -> Index:
        """The covered channels, given another block's (low and high band, microphone, microphone).

        The low band tells, since it holds most of a voice, and a real blanket cannot push the high
        band below the microphone's hiss. But wind fills the low band, so it needs coherent sound.
        """
        self._recent.append(covariances)
        smoothed = np.add.reduce(self._recent) / len(self._recent)
        powers = smoothed.diagonal(axis1=1, axis2=2) + 1e-20
        levels_db = 10 * np.log10(powers)
        second_loudest = np.sort(levels_db)[:, -2:-1]  # since one microphone may be roaring
        below_db, high_below_db = second_loudest - levels_db
        correlation = smoothed[0] / np.sqrt(np.outer(powers[0], powers[0]))
        coherent = (correlation > _COHERENT).sum(axis=1) > 1
        balanced = below_db < _BALANCED_DB
        if not coherent[balanced].any():
            below_db = np.minimum(below_db, high_below_db)

        self._blocks += 1
        self._before_db[self._blocks % _BEFORE, balanced] = levels_db[0, balanced]
        fallen = levels_db[0] < self._before_db.min(axis=0) - _FALL_DB
        renewed = np.where(coherent, _TRUSTED, self._trust - 1)
        self._trust = np.where(balanced, renewed, self._trust * ~fallen)
        self._lasted = (self._lasted + 1) * ((below_db >= _COVERED_DB) & (self._trust <= 0))
        return np.flatnonzero(self._lasted >= _LASTS)
