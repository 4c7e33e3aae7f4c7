"""Training examples: short windows of speech as they would leave the beamformer, with phones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator

from command_recognizer.network import STRIDE
from training.acoustics import LEAD
from training.alignment import read_alignments
from training.augment import (
    coloured,
    faded,
    impaired,
    narrow_band,
    perturbed_vocal_tract,
    post_filtered,
    warped_frames,
)
from training.corpus import Speech
from training.pronounce import dictionary
from training.synthesize import ENGLISH
from wheelchair_core.blocks import RATE, Index, Real
from wheelchair_core.cepstrum import FRAME, STEP, log_mel_frames
from wheelchair_core.phones import Pronunciation, parse_phones
from wheelchair_sim import sounds
from wheelchair_sim.noise import excerpt
from wheelchair_sim.room import rms

# Real single words come from a short list. Words cut out of sentences keep the model from
# concluding that a lone word in a real voice must be one of those.
SHARES = {"word": 0.25, "japanese": 0.07, "cut": 0.18, "sentence": 0.19}
SHARES |= {"synthetic": 0.1, "formant": 0.04, "spliced": 0.17}
_NO_SPEECH, _SLOW, _IMPAIRED = 0.04, 0.06, 0.08  # shares of all windows
CONTEXT = 40  # frames of noise before the window, from which the enhancer learns that noise
_BALANCE = 0.6  # A real word's share grows with its number of takes only to the power 1 - this.
_COMMAND_WEIGHT = 2
_IMPULSE = np.ones(1, np.float32)


@dataclass(frozen=True)
class Example:
    """`noisy` is log-mel (frame, band), and begins with CONTEXT frames before the window. `clean`
    is the same without the noise, if it was asked for. `phones` is the CTC target, and `aligned`
    the phone of each output frame. `word` is all that was said, even if the window cuts it short.
    """

    noisy: Real
    clean: Real | None
    phones: Index
    aligned: Index
    word: Pronunciation
    kind: str


class Examples:
    """`word_shares` has, for each kind, the share of its windows that each word fills, and
    `pooled_shares` the same for all the windows."""

    def __init__(self, speech: Speech, alignments: Sequence[Path], rooms: Path) -> None:
        self._speech = speech
        with np.load(rooms) as file:
            self._responses, self._noises = file["responses"], file["noises"]
        self._phones, self._starts = zip(*read_alignments(*alignments), strict=True)
        kinds, lengths = np.array(speech.kinds), np.array([*map(len, self._phones)])
        self._spans, self._odds, self._words = {}, {}, {}
        for kind in SHARES.keys() - {"cut"}:
            clips = np.flatnonzero(kinds == kind)
            self._spans[kind] = np.column_stack([clips, 0 * clips, lengths[clips]])
            self._odds[kind] = np.cumsum(lengths[clips] if kind == "sentence" else clips >= 0)
            self._words[kind] = [speech.words[clip][0] for clip in clips]
        commands = {parse_phones(dictionary()[word][0]) for word in ENGLISH}
        takes = Counter(self._words["word"])
        self._odds["word"] = np.cumsum(
            [
                takes[w] ** -_BALANCE * _COMMAND_WEIGHT ** (w in commands)
                for w in self._words["word"]
            ]
        )
        cut = self._words_in(np.flatnonzero(kinds == "sentence"), commands)
        self._spans["cut"], self._odds["cut"], self._words["cut"] = cut
        self.word_shares = {kind: Counter({(): _NO_SPEECH}) for kind in SHARES}
        for kind in SHARES.keys() - {"sentence"}:
            shares = np.diff(self._odds[kind], prepend=0) / self._odds[kind][-1]
            for word, share in zip(self._words[kind], shares, strict=True):
                self.word_shares[kind][word] += share
        self.pooled_shares = Counter()
        for kind, shares in self.word_shares.items():
            self.pooled_shares.update({word: SHARES[kind] * each for word, each in shares.items()})

    def _words_in(
        self, sentences: Index, commands: set[Pronunciation]
    ) -> tuple[Index, Real, list[Pronunciation]]:
        """Rows of (clip, start, end), cumulative odds that favour rare and unhurried words, and
        the words."""
        counts = Counter(word for n in sentences for word in self._speech.words[n])
        spans, odds, words = [], [], []
        for clip in sentences:
            phones = np.append(self._phones[clip], 0)
            edges = np.append(np.flatnonzero(self._starts[clip]), len(phones) - 1)
            spoken, at = np.flatnonzero(phones[edges]), 0
            for word in self._speech.words[clip]:
                start, end = edges[spoken[at]], edges[spoken[at + len(word) - 1] + 1]
                at += len(word)
                if 22 <= end - start <= 90:
                    spans.append((clip, start, end))
                    words.append(word)
                    pauses = (1 + (phones[start - 1] == 0)) * (1 + 2 * (phones[end] == 0))
                    odds.append(pauses * counts[word] ** -0.3 * (8 if word in commands else 1))
        return np.array(spans), np.cumsum(odds), words

    def draw(self, frames: int, rng: Generator, with_clean: bool = False) -> Example:
        """A window of so many frames."""
        kind = rng.choice(list(SHARES), p=list(SHARES.values()))
        odds = self._odds[kind]
        number = np.searchsorted(odds, rng.uniform(0, odds[-1]))
        (clip, start, end), word = self._spans[kind][number], self._words[kind][number]
        if kind == "sentence":
            start = rng.integers(max(end - frames, 1))
            end = min(end, start + 2 * frames)
        stretch = rng.uniform(0.95, 1.5) if kind in ("cut", "spliced") else rng.uniform(0.85, 1.25)
        if rng.random() < _SLOW:
            stretch = rng.uniform(1.3, 1.8)
        played = warped_frames(frames, stretch, rng)
        dry, source = self._window(clip, start, end, played[-1] + 1, kind, rng)
        if rng.random() < _NO_SPEECH:
            dry, source, word = _no_speech(len(dry), rng), np.full_like(source, -1), ()
        wet, noise = self._heard(dry, clip, source, rng)
        noisy, clean = log_mel_frames(wet + noise), None
        if with_clean:
            clean = log_mel_frames(wet * bool(word))
        elif rng.random() < _IMPAIRED:
            noisy = impaired(noisy, rng)
        if rng.random() < 0.7:
            noisy = post_filtered(noisy, log_mel_frames(noise), rng)
        if rng.random() < 0.5 and not with_clean:
            noisy = perturbed_vocal_tract(noisy, rng)
        if rng.random() < 0.05:
            noisy = narrow_band(noisy)
        kept, source = np.append(np.arange(CONTEXT), CONTEXT + played), source[played]
        aligned = np.where(source < 0, 0, self._phones[clip][source])[STRIDE // 2 :: STRIDE]
        phones = self._target(clip, source)
        word = tuple(phones.tolist()) if kind == "sentence" else word
        return Example(
            noisy[kept], clean[kept] if with_clean else None, phones, aligned, word, kind
        )

    def _window(
        self, clip: int, start: int, end: int, frames: int, kind: str, rng: Generator
    ) -> tuple[Real, Index]:
        """Dry audio for the window, and for each of its frames the clip's frame, or -1."""
        pitch = rng.integers(17, 24) / 20
        audio = self._speech.audio(clip, slice(start * STEP + STEP // 2, end * STEP + 2 * STEP))
        audio = soxr.resample(audio, RATE * pitch, RATE, "LQ")
        fade = np.linspace(0, 1, STEP)
        audio[:STEP] *= fade
        audio[-STEP:] *= fade[::-1]
        spoken = np.flatnonzero(self._phones[clip][start:end]) / pitch
        first, last = (spoken[0], spoken[-1]) if len(spoken) else (0, 0)
        if kind != "sentence" and rng.random() < (0.4 if kind == "word" else 0.8):
            audio = faded(audio, first * STEP, last * STEP, rng)
        if kind == "sentence":  # sometimes the start of an utterance, after a pause
            offset = rng.uniform(0, 35) if rng.random() < 0.25 else 0
        elif rng.random() < 0.2:  # the word is still being said, or has only just ended
            offset = frames - rng.uniform((first + last) / 2, last + 12)
        else:
            offset = (frames - (last - first)) * rng.uniform(0.2, 0.8) - first
        offset = round(offset)
        source = ((np.arange(frames) - offset) * pitch).round().astype(int) + start
        source[(source < start) | (source >= end)] = -1
        places = np.arange((frames - 1) * STEP + FRAME) - offset * STEP - STEP // 2 + LEAD
        return np.pad(audio, 1).take(places + 1, mode="clip"), source

    def _heard(self, dry: Real, clip: int, source: Index, rng: Generator) -> tuple[Real, Real]:
        """The speech and the noise as they leave the beamformer, with the context before them."""
        response = self._responses[rng.integers(len(self._responses))]
        if rng.random() < 0.2:  # many real takes bring the echo of their own room
            dry = coloured(dry, self._responses[rng.integers(len(self._responses))], 1, rng)
        wet = coloured(dry, response, 3, rng)
        spoken = np.repeat((source >= 0) & (self._phones[clip][source] > 0), STEP)
        wet /= (
            rms(wet[: len(spoken)][spoken]) if spoken.any() else rms(wet) * 2 ** rng.uniform(1, 5)
        )
        length = CONTEXT * STEP + len(wet)
        noise = excerpt(self._noises, length, rng)
        noise = noise + excerpt(self._noises, length, rng) * rng.uniform(0, 1) ** 3
        noise = coloured(noise, _IMPULSE, 4, rng)
        snr_db = rng.uniform(-3, 12) if rng.random() < 0.58 else rng.uniform(12, 38)
        noise *= 10 ** (-snr_db / 20) / rms(noise)
        return np.pad(wet, (CONTEXT * STEP, 0)), noise

    def _target(self, clip: int, source: Index) -> Index:
        """The phones of which the window holds half, or 50 ms."""
        heard = source[source >= 0]
        if not len(heard):
            return heard
        starts = np.flatnonzero(self._starts[clip])
        ends = np.append(starts[1:], len(self._starts[clip]))
        overlap = np.minimum(ends, heard[-1] + 1) - np.maximum(starts, heard[0])
        phones = self._phones[clip][starts[overlap >= np.minimum((ends - starts) / 2, 5)]]
        return phones[phones > 0]


def _no_speech(length: int, rng: Generator) -> Real:
    """Silence, or a knock, a breath or a cough somewhere in it."""
    sound = sounds.INCIDENTAL[rng.integers(len(sounds.INCIDENTAL))](rng) * (rng.random() < 0.6)
    return np.pad(sound, (rng.integers(length // 2), length))[:length]
