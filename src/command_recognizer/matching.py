"""A rider's sounds as templates, and the raw scores of an utterance against them."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from command_recognizer.embedding import Embedding
from command_recognizer.network import FRAME_S, Heard
from command_recognizer.warping import Templates, unit
from wheelchair_core.blocks import Real

SPOTTED_FRAMES = 18  # Of a longer sound, only this beginning is spotted, so that it is as quick.
_PACES = 4  # So many takes of a sound each set the pace of one average of them all.
_NEAREST = 2  # The distances from so many averages count.
_USUAL_SPREAD = 0.4  # between the takes of one sound, where a rider's own are not known
_PRIOR_SOUNDS = 0.5  # The embedding's own mean and variance weigh as much as so many sounds.


class Sound:
    """The takes of one sound, averaged along their warping paths (DTW barycentre averaging). What
    the noise and the day add to a take cancels out in the average.

    `takes` has, by each take's number, its frames in each condition. `held_out` has each take's
    distance from the others, if there are any.
    """

    def __init__(self, takes: Mapping[int, Sequence[Real]]) -> None:
        self.numbers = np.array([*takes])
        every = Templates([frames for versions in takes.values() for frames in versions])
        self._paced = {
            number: every.at_pace_of(first).reshape(len(takes), -1, *first.shape).sum(axis=1)
            for number, (first, *_) in islice(takes.items(), _PACES)
        }
        self._all = self._averages(None)
        self.seconds = FRAME_S * float(np.median([len(first) for first, *_ in takes.values()]))
        several = takes.items() if len(takes) > 1 else ()
        self.held_out = {number: self.distance(each[0], number) for number, each in several}

    def distance(self, frames: Real, without: int | None = None) -> float:
        return float(np.sort(self._templates(without).distances(frames))[:_NEAREST].mean())

    def endings(self, frames: Real, most: int, without: int | None = None) -> tuple[Real, float]:
        """For each frame, the distance of the sound's first `most` frames if they end there. Then
        that of the first half of them, if it ends just now."""
        templates = self._templates(without)
        table, lengths = templates.anywhere(frames), np.minimum(templates.lengths, most)
        whole, half = (table[range(len(table)), (lengths - 1) // part] for part in (1, 2))
        return np.sort(whole, axis=0)[:_NEAREST].mean(axis=0), float(half[:, -3:].min())

    def around(self, frames: Real) -> float:
        """The distance of these frames from the part of the sound that is most like them."""
        return min(
            float(Templates([frames]).anywhere(each)[0, -1].min()) for each in self._all.sounds
        )

    def _averages(self, number: int | None) -> Templates:
        others = (paced for each, paced in self._paced.items() if each != number)
        return Templates([unit(each[self.numbers != number].sum(axis=0)) for each in others])

    def _templates(self, without: int | None) -> Templates:
        spared = len(self.numbers) > 1 and without in self.numbers
        return self._averages(without) if spared else self._all


class Matcher:
    """`groups` has the numbers of each sound's takes, and `heard` each take in each condition.

    Frames are standardised by the rider's own mean and variance, which takes their voice out of
    the comparison and leaves the word.
    """

    def __init__(
        self,
        groups: Sequence[Sequence[int]],
        heard: Sequence[Sequence[Heard]],
        embedding: Embedding,
    ) -> None:
        self._embedding = embedding
        spoken = {n: [embedding(_speech(h)) for h in heard[n]] for group in groups for n in group}
        frames = np.concatenate([each for versions in spoken.values() for each in versions])
        trust = len(groups) / (len(groups) + _PRIOR_SOUNDS)
        self._mean = trust * frames.mean(axis=0)
        self._scale = np.sqrt(trust * frames.var(axis=0) + 1 - trust)
        self.sounds = [
            Sound({n: [*map(self._standard, spoken[n])] for n in group}) for group in groups
        ]
        spreads = [[*sound.held_out.values()] for sound in self.sounds]
        usual = np.median(np.concatenate([[_USUAL_SPREAD], *spreads]))
        self._context = [
            ((usual + np.median(each or usual)) / 2, 1 / len(group), 1 / len(groups), 1)
            for each, group in zip(spreads, groups, strict=True)
        ]

    def frames(self, heard: Heard, whole_window: bool = False) -> Real:
        return self._standard(self._embedding(heard.hidden if whole_window else _speech(heard)))

    def scores(self, sound: int, distance: Real | float) -> Real:
        """What the embedding's weights apply to, (..., score): the distance, the spread of the
        sound's takes, how few takes and sounds there are, and 1."""
        return np.stack(np.broadcast_arrays(distance, *self._context[sound]), axis=-1)

    def _standard(self, frames: Real) -> Real:
        return unit((frames - self._mean) / self._scale)


def _speech(heard: Heard) -> Real:
    return heard.hidden[slice(*heard.span())]
