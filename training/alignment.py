"""Forced alignment of known phones to frames."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from training.corpus import Speech
from training.hardware import batched, in_parallel
from wheelchair_core.blocks import Index, Real
from wheelchair_core.cepstrum import frame_power, log_mel_frames, speech_level
from wheelchair_core.hmm import STATES, Hmm, Mixtures, Scorer, hmm_features
from wheelchair_core.phones import Pronunciation


def units(words: list[Pronunciation]) -> Index:
    """Rows of (left phone, phone, right phone, position), with a silence around every word.

    Phones see across the silences between words, which are mostly skipped.
    """
    spoken = [0, *(phone for word in words for phone in word), 0]
    triphones, at = [(0, 0, 0)], 0
    for word in words:
        triphones += [tuple(spoken[at + n : at + n + 3]) for n in range(len(word))] + [(0, 0, 0)]
        at += len(word)
    rows = [(*triphone, position) for triphone in triphones for position in range(STATES)]
    return np.array(rows, np.int16)


def spread_evenly(row: Index, loud: Index) -> Index:
    """A first guess: the phones share the frames from the first loud one to the last equally."""
    start, end = np.flatnonzero(loud)[[0, -1]]
    spoken = np.flatnonzero(row[:, 1])
    parts = [np.arange(STATES), spoken, len(row) - STATES + np.arange(STATES)]
    counts = [start, end - start, len(loud) - end]
    return np.concatenate(
        [part[np.arange(n) * len(part) // max(n, 1)] for part, n in zip(parts, counts, strict=True)]
    )


def align(features: Real, row: Index, tying: Index, mixtures: Mixtures) -> Index:
    """For each frame, its place in `row`, which is from `units`."""
    states, place = np.unique(tying[tuple(row.T)], return_inverse=True)
    scores = Scorer(mixtures.select(states)).components(features).max(axis=1)
    return _best_path(scores, place, row[:, 1] == 0)


def align_corpus(speech: Speech, hmm: Hmm, path: Path) -> None:
    """Save the phone of every frame, and the frames at which phones start, clip after clip."""

    def align_clip(number: int) -> tuple[Index, Index]:
        log_mel, row = log_mel_frames(speech.audio(number)), units(speech.words[number])
        features = hmm_features(log_mel - speech_level(frame_power(log_mel)))
        places = align(features, row, hmm.tying, hmm.mixtures)
        return row[places, 1].astype(np.int8), np.diff(places // STATES, prepend=-1) > 0

    runs = in_parallel(lambda run: [*map(align_clip, run)], batched(len(speech), 50))
    phones, starts = zip(*chain(*runs), strict=True)
    lengths = [len(clip) for clip in phones]
    np.savez(path, phones=np.concatenate(phones), starts=np.concatenate(starts), lengths=lengths)


def read_alignments(*paths: Path) -> Iterator[tuple[Index, Index]]:
    """What `align_corpus` saved of each clip."""
    for path in paths:
        with np.load(path) as file:
            edges = np.cumsum(file["lengths"])[:-1]
            yield from zip(
                np.split(file["phones"], edges), np.split(file["starts"], edges), strict=True
            )


def _best_path(scores: Real, place: Index, silent: Index) -> Index:
    """Viterbi's, through a row of states in which each silence may be skipped."""
    length, skip = len(place), STATES + 1
    skips = np.where(silent[STATES:-1] & ~silent[skip:], 0, -np.inf)
    ways = np.full((3, length), -np.inf)  # to stay, to step on, and to skip a silence
    ways[0, [0, STATES]] = 0
    taken = np.empty((len(scores), length), np.uint8)
    for frame, outputs in enumerate(scores[:, place]):
        ways[1, 1:], ways[2, skip:] = ways[0, :-1], ways[0, :-skip] + skips
        taken[frame] = ways.argmax(axis=0)
        ways[0] = ways.max(axis=0) + outputs
    path = np.empty(len(scores), np.int64)
    state = length - 1 if ways[0, -1] > ways[0, -skip] else length - skip
    for frame in reversed(range(len(scores))):
        path[frame] = state
        state -= (0, 1, skip)[taken[frame, state]]
    return path
