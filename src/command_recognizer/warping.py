"""Dynamic time warping of one sound against several. A sound is (frame, feature), in unit rows."""

from collections.abc import Sequence

import numpy as np

from wheelchair_core.blocks import Real


def unit(rows: Real) -> Real:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


class Templates:
    def __init__(self, sounds: Sequence[Real]) -> None:
        self._sounds, self._frames = sounds, np.concatenate(sounds)
        self._lengths = lengths = np.array([len(each) for each in sounds])
        starts = np.cumsum(lengths) - lengths
        self._layout = starts[:, None] + np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)

    def distances(self, sound: Real) -> Real:
        """For each template, the RMS cosine distance along the cheapest path."""
        totals = self._totals(sound)[-1, np.arange(len(self._lengths)), self._lengths]
        return np.sqrt(totals.clip(0) / (len(sound) + self._lengths))

    def at_pace_of(self, sound: Real) -> Real:
        """(template, frame, feature): each template, warped to the length of `sound`."""
        warped = np.zeros((len(self._sounds), *sound.shape), np.float32)
        tables = self._totals(sound).swapaxes(0, 1)
        for out, template, totals in zip(warped, self._sounds, tables, strict=True):
            ours, theirs = len(sound), len(template)
            while ours:
                out[ours - 1] += template[theirs - 1]
                cost = (1 - sound[ours - 1] @ template[theirs - 1]) ** 2
                _, ours, theirs = min(
                    (totals[ours - 1, theirs - 1] + cost, ours - 1, theirs - 1),
                    (totals[ours - 1, theirs], ours - 1, theirs),
                    (totals[ours, theirs - 1], ours, theirs - 1),
                )
        return unit(warped)

    def _totals(self, sound: Real) -> Real:
        """The least cost of so many frames, (of the sound, template, of the template). A diagonal
        step counts twice, so that all paths weigh the same."""
        costs = ((1 - sound @ self._frames.T) ** 2)[:, self._layout]
        totals = np.full(np.add(costs.shape, (1, 0, 1)), np.inf)
        totals[0, :, 0] = 0
        for row, last, this in zip(costs, totals, totals[1:], strict=False):
            arriving = np.minimum(last[:, :-1] + 2 * row, last[:, 1:] + row)
            along = row.cumsum(axis=1)
            this[:, 1:] = along + np.minimum.accumulate(arriving - along, axis=1)
        return totals
