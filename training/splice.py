"""Words pieced together from real speech, for the commands of which there is no real take.

Synthesisers have few voices and no real accents. The pieces have both, and cost nothing to make.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator

from training.alignment import read_alignments
from training.corpus import Speech
from training.hardware import batched, in_parallel
from training.pronounce import dictionary, stressed_phones
from training.synthesize import ENGLISH, JAPANESE, PHRASES, minimal_pairs, near_misses
from wheelchair_core.blocks import RATE, Index, Real
from wheelchair_core.cepstrum import FRAME, STEP
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import PHONES, Pronunciation, parse_phones

_FADE = 128  # samples
_FEWEST = 12  # occurrences, for a run of phones to be used as one piece
_ONSETS = ("B", "B", "D", "F", "G", "K", "P", "T", "S", "AH")
_CHOICES = 4  # pieces from which the least hurried is taken


class _Pieces:
    """Every aligned phone in the clips of one kind."""

    def __init__(self, speech: Speech, alignments: Path, kind: str) -> None:
        self._speech, rows = speech, []
        for clip, (phones, starts) in enumerate(read_alignments(alignments)):
            if speech.kinds[clip] == kind:
                frames = pairwise([*np.flatnonzero(starts), len(phones)])
                rows += [(phones[start], clip, start, end) for start, end in frames]
                rows.append((0, clip, len(phones), len(phones)))
        self._phones, self._clips, self._starts, self._ends = np.transpose(rows)
        self._text = self._phones.astype(np.uint8).tobytes()
        self._found: dict[Pronunciation, Index] = {}

    def find(self, run: Pronunciation) -> Index:
        if run not in self._found:
            matches = re.finditer(re.escape(bytes(run)), self._text)
            self._found[run] = np.array([match.start() for match in matches], int)
        return self._found[run]

    def say(self, pronunciation: Pronunciation, rng: Generator) -> Real:
        """From as few pieces as may be, out of neighbouring clips, which one person spoke."""
        anchor, audio = rng.integers(len(self._phones)), np.zeros(RATE // 10, np.float32)
        while pronunciation:
            lengths = range(min(len(pronunciation), rng.integers(2, 5)), 0, -1)
            length = next(
                n for n in lengths if n == 1 or len(self.find(pronunciation[:n])) >= _FEWEST
            )
            places, pronunciation = self.find(pronunciation[:length]), pronunciation[length:]
            places = places[np.argsort(np.abs(places - anchor))[:_CHOICES]]
            frames = (self._ends[places + length - 1] - self._starts[places]).clip(0, 14 * length)
            before_pause = (self._phones[places + length] == 0) * (-4 if pronunciation else 8)
            first = places[np.argmax(frames + before_pause + rng.normal(0, 3, len(places)))]
            audio = _joined(audio, self._audio(first, first + length - 1))
        return _joined(audio, np.zeros(RATE // 10, np.float32))

    def _audio(self, first: int, last: int) -> Real:
        edges = np.array([self._starts[first], self._ends[last]]) * STEP + (FRAME - STEP) // 2
        part = slice(edges[0] - _FADE // 2, edges[1] + _FADE // 2)
        return self._speech.audio(self._clips[first], part)


def _joined(one: Real, other: Real) -> Real:
    fade = np.linspace(0, 1, _FADE, dtype=np.float32)
    overlap = one[-_FADE:] * fade[::-1] + other[:_FADE] * fade
    return np.concatenate([one[:-_FADE], overlap, other[_FADE:]])


def _crossed(words: Sequence[Pronunciation], rng: Generator) -> Pronunciation:
    """The head of one word and the tail of another, so that no part gives the whole away."""
    head, tail = (words[n] for n in rng.integers(len(words), size=2))
    return head[: rng.integers(1, len(head) + 1)] + tail[rng.integers(1, len(tail)) :]


def _edited(
    words: Sequence[Pronunciation], phones: Sequence[int], rng: Generator
) -> list[Pronunciation]:
    """Words cut short, or with one phone more or one replaced: "four", "bright", "lift"."""
    edited = []
    for word in (words[n] for n in rng.integers(len(words), size=4000)):
        at, new = rng.integers(len(word)), (int(rng.choice(phones)),)
        onset = parse_phones(rng.choice([p for p in _ONSETS if parse_phones(p)[0] in phones]))
        short = word[: rng.integers(2, max(len(word), 3))]
        ways = (
            short,
            short,
            onset + word,
            onset + word,
            word + new,
            word[:at] + new + word[at + 1 :],
        )
        edited.append(ways[rng.integers(len(ways))])
    return edited


def splice(speech: Speech, alignments: Path, words: list[str], count: int, folder: Path) -> None:
    """Save `count` clips, named as `synthesize` names them."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    sentences, lone, japanese = (
        _Pieces(speech, alignments, k) for k in ("sentence", "word", "japanese")
    )
    words = [word for word in words if 2 <= len(dictionary().get(word, [""])[0].split()) <= 8]
    commands, misses, pairs = (
        [parse_phones(stressed_phones(w)) for w in each]
        for each in (ENGLISH + PHRASES, near_misses(words), minimal_pairs(words))
    )
    kana = [parse_phones(japanese_phones(kana_ipa(word) or "")) for word in JAPANESE]
    known = sorted({speech.words[n][0] for n, kind in enumerate(speech.kinds) if kind == "word"})
    crossed = [_crossed(known, rng) for _ in range(2000)]
    drilled = [word for word in known if word in commands]
    heard = sorted({phone for word in known for phone in word})
    sources = [
        (sentences, commands, 0.19),
        (sentences, misses, 0.13),
        (sentences, pairs, 0.2),
        (sentences, _edited(commands + kana[:4], range(1, len(PHONES)), rng), 0.15),
        (lone, crossed, 0.12),
        (lone, _edited(drilled, heard, rng), 0.14),
        (japanese, kana, 0.04),
        (sentences, kana, 0.03),
    ]

    def save(run: range) -> None:
        rng = np.random.default_rng([1, run.start])
        for number in run:
            pieces, pool, _ = sources[rng.choice(len(sources), p=[share for *_, share in sources])]
            pronunciation = pool[rng.integers(len(pool))]
            name = "-".join([str(number), *(PHONES[phone] for phone in pronunciation)])
            soundfile.write(folder / f"{name}.flac", 0.9 * pieces.say(pronunciation, rng), RATE)

    list(in_parallel(save, batched(count, 100)))
