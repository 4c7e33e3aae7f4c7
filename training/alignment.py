"""Forced alignment of known phones to frames."""

from collections.abc import Iterator
from pathlib import Path

import numba
import numpy as np

from training.corpus import Speech
from wheelchair_core.blocks import Index, Real
from wheelchair_core.cepstrum import frame_power, log_mel_frames, speech_level
from wheelchair_core.hmm import STATES, Hmm, Mixtures, Scorer, hmm_features
from wheelchair_core.phones import Spelling


def units(words: list[Spelling]) -> Index:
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
    phones, starts = [], []
    for number, words in enumerate(speech.words):
        log_mel, row = log_mel_frames(speech.audio(number)), units(words)
        features = hmm_features(log_mel - speech_level(frame_power(log_mel)))
        places = align(features, row, hmm.tying, hmm.mixtures)
        phones.append(row[places, 1].astype(np.int8))
        starts.append(np.diff(places // STATES, prepend=-1) > 0)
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


@numba.njit
def _best_path(scores: Real, place: Index, silent: Index) -> Index:
    frames, length = len(scores), len(place)
    steps = np.zeros((frames, length), np.uint8)
    forward = np.full(length, -np.inf)
    forward[0] = forward[STATES] = 0
    for frame in range(frames):
        for state in range(length - 1, -1, -1):
            best = forward[state]
            if state and forward[state - 1] > best:
                best, steps[frame, state] = forward[state - 1], 1
            may_skip = state > STATES and silent[state - 1] and not silent[state]
            if may_skip and forward[state - STATES - 1] > best:
                best, steps[frame, state] = forward[state - STATES - 1], STATES + 1
            forward[state] = best + scores[frame, place[state]]
    path = np.empty(frames, np.int64)
    state = length - 1 if forward[-1] > forward[-1 - STATES] else length - 1 - STATES
    for frame in range(frames - 1, -1, -1):
        path[frame] = state
        state -= np.int64(steps[frame, state])
    return path
