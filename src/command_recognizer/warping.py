"""Dynamic time warping of one sound against several. A sound is (frame, feature), in unit rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from wheelchair_core.blocks import Index, Real

_STALL = 0.1  # A subsequence pays this for each frame of the template that it hurries over.


def unit(rows: Real) -> Real:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


class Templates:
    def __init__(self, sounds: Sequence[Real]) -> None:
        self.sounds, self._frames = sounds, np.concatenate(sounds)
        self.lengths = lengths = np.array([len(each) for each in sounds])
        starts = np.cumsum(lengths) - lengths
        self._layout = starts[:, None] + np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)

    def distances(self, sound: Real) -> Real:
        """For each template, the RMS cosine distance along the cheapest path."""
        totals = self._totals(sound)[-1, np.arange(len(self.lengths)), self.lengths]
        return np.sqrt(totals.clip(0) / (len(sound) + self.lengths))

    def at_pace_of(self, sound: Real) -> Real:
        """(template, frame, feature): each template, warped to the length of `sound`."""
        warped = np.zeros((len(self.sounds), *sound.shape), np.float32)
        for out, template, path in zip(warped, self.sounds, self.paths(sound), strict=True):
            np.add.at(out, path[:, 0], template[path[:, 1]])
        return unit(warped)

    def paths(self, sound: Real) -> Iterator[Index]:
        """For each template, the cheapest path: (step, the frames of the sound and of it)."""
        for template, totals in zip(self.sounds, self._totals(sound).swapaxes(0, 1), strict=True):
            costs, table = ((1 - sound @ template.T) ** 2).tolist(), totals.tolist()
            ours, theirs, path = len(sound), len(template), []
            while ours:
                path.append((ours - 1, theirs - 1))
                _, ours, theirs = min(
                    (table[ours - 1][theirs - 1] + costs[ours - 1][theirs - 1], *path[-1]),
                    (table[ours - 1][theirs], ours - 1, theirs),
                    (table[ours][theirs - 1], ours, theirs - 1),
                )
            yield np.array(path)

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

    def anywhere(self, sound: Real) -> Real:
        """Subsequence DTW: the RMS cosine distance (template, its frames so far, frame of `sound`)
        of the best match that ends there. It may start anywhere, and go at any pace down to half
        the template's. Rows past a template's length mean nothing."""
        costs = ((1 - self._frames @ sound.T) ** 2)[self._layout]
        totals = np.pad(costs, ((0, 0), (0, 0), (2, 0)), constant_values=np.inf)
        for last, this in pairwise(totals.swapaxes(0, 1)):
            this[:, 2:] += np.minimum(np.minimum(last[:, :-2], last[:, 1:-1]), last[:, 2:] + _STALL)
        return np.sqrt(totals[..., 2:] / np.arange(1, costs.shape[1] + 1)[:, None])
