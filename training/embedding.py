"""Train the embedding in which a rider's takes are compared, and calibrate its distances.

The projection is a linear discriminant analysis of the phone model's middle layer. It keeps what
tells one speaker's words apart, and drops what differs between two takes of a word: the noise, the
room, the pace, and slurred, breathy or broken speech. Logistic regression on few-take trials then
turns a distance into a log-likelihood ratio against the same speaker's other words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soxr
from scipy import linalg, optimize, special

from command_recognizer.conditions import CONDITIONS, in_condition
from command_recognizer.embedding import Embedding, normalised
from command_recognizer.matching import SPOTTED_FRAMES, Matcher
from command_recognizer.network import Heard, Network, network_input
from command_recognizer.warping import Templates, unit
from feature_compensator.enhancer import MaskFeatures
from feature_compensator.settings import CompensatorSettings
from training import corpus
from training.augment import coloured, impaired, post_filtered, warped_frames
from wheelchair_core.blocks import RATE, Real
from wheelchair_core.cepstrum import STEP, log_mel_frames
from wheelchair_core.clips import find_clips, read_clip, trimmed
from wheelchair_core.inference import RecurrentModel
from wheelchair_sim.noise import excerpt
from wheelchair_sim.room import rms

_DIMENSIONS = 192
_SPEAKERS, _JAPANESE_WORDS = 120, 800
_REGULARISER = 0.1  # This share of the mean variance is added to that within a word.
_FEWEST_WORDS, _FEWEST_TAKES = 2, 3  # A speaker is used who has so many words with so many takes.
_MARGIN, _CONTEXT = 28, 50  # frames around a word, and before that for the enhancer
_SLOW, _IMPAIRED = 0.2, 0.25  # shares of the utterances


@dataclass(frozen=True)
class _Take:
    """`enrolled` is as a profile's take is heard, and `said` as an utterance on the chair is."""

    enrolled: list[Heard]
    said: Heard


_Speaker = list[list[_Take]]  # the takes of each word


class _Listener:
    """`work` holds the recipe's rooms.npz, enhancer.onnx and phones.onnx."""

    def __init__(self, work: Path, rng: np.random.Generator) -> None:
        self._network, self._enhancer, self._rng = Network(work), work / "enhancer.onnx", rng
        with np.load(work / "rooms.npz") as file:
            self._responses, self._noises = file["responses"], file["noises"]

    def take(self, path: Path, conditions: int, pitch: float = 1.0) -> _Take:
        audio = trimmed(read_clip(path))[: 2 * RATE]
        features = (in_condition(audio, *each, self._rng) for each in CONDITIONS[:conditions])
        said = self._said(soxr.resample(audio, RATE * pitch, RATE))
        return _Take([*map(self._network, features)], said)

    def _said(self, audio: Real) -> Heard:
        rng, before, after = self._rng, (_CONTEXT + _MARGIN) * STEP, _MARGIN * STEP
        response = self._responses[rng.integers(len(self._responses))]
        wet = coloured(np.pad(audio, (before, after)), response, 2, rng)
        noise = excerpt(self._noises, len(wet), rng) * rms(wet[before:-after])
        noise = (noise * 10 ** (-rng.uniform(3, 22) / 20)).astype(np.float32)
        noisy = log_mel_frames(wet + noise)
        if rng.random() < _IMPAIRED:
            noisy = impaired(noisy, rng)
        noisy = post_filtered(noisy, log_mel_frames(noise), rng).astype(np.float32)
        mask = RecurrentModel(self._enhancer).push(MaskFeatures(CompensatorSettings()).push(noisy))
        stretch = rng.uniform(1.3, 1.8) if rng.random() < _SLOW else rng.uniform(0.9, 1.15)
        played = _CONTEXT + warped_frames(int((len(noisy) - _CONTEXT) * stretch), stretch, rng)
        played = played.clip(max=len(noisy) - 1)
        return self._network(network_input(noisy[played], (noisy + mask)[played]))


def train_embedding(words: Path, japanese: Path, work: Path, out: Path) -> None:
    """`words` is Speech Commands, whose file names give the speaker. The `japanese` words, each
    against a changed copy of itself, add sounds that its few words lack."""
    rng = np.random.default_rng(0)
    listener = _Listener(work, rng)
    heard = [
        [[listener.take(path, 2 * (len(paths) > 1)) for path in paths] for paths in speaker]
        for speaker in _speakers(words)[:_SPEAKERS]
    ]
    clips = find_clips(japanese)
    chosen = (clips[number] for number in rng.permutation(len(clips))[:_JAPANESE_WORDS])
    more = [[listener.take(path, 1, rng.uniform(0.94, 1.06))] for path in chosen]
    embedding = _discriminant([*heard, more])
    trials = [trial for speaker in heard for trial in _trials(speaker, embedding, rng)]
    same, whole, spotted = map(np.array, zip(*trials, strict=True))
    replace(embedding, whole=_logistic(whole, same), spotted=_logistic(spotted, same)).save(out)


def _speakers(folder: Path) -> list[list[list[Path]]]:
    """The takes of each word of each speaker, those with the most repeated words first. These are
    the phone model's speakers, but with the words that it never heard too, as a rider's may be."""
    trained = {clip.speaker for clip in corpus.words(folder)} - {""}
    found: dict[str, dict[Path, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in find_clips(folder):
        if (name := corpus.speaker_of(path)) in trained:
            found[name][path.parent].append(path)

    def repeated(speaker: list[list[Path]]) -> int:
        return sum(len(paths) >= _FEWEST_TAKES for paths in speaker)

    speakers = ([paths[:6] for paths in each.values()] for each in found.values())
    return sorted((s for s in speakers if repeated(s) >= _FEWEST_WORDS), key=repeated)[::-1]


def _frames(heard: Heard) -> Real:
    return normalised(heard.hidden[slice(*heard.span())])


def _discriminant(speakers: Sequence[_Speaker]) -> Embedding:
    """The frames of two takes are paired by DTW, first as they are and then as projected."""
    said = [np.concatenate([_frames(t.said) for takes in s for t in takes]) for s in speakers]
    mean = np.concatenate(said).mean(axis=0)
    total = sum(len(each) * np.cov(each.T) for each in said) / sum(map(len, said))
    pairs = [
        (_frames(take.said) - mean, _frames(takes[number - 1].enrolled[0]) - mean)
        for speaker in speakers
        for takes in speaker
        for number, take in enumerate(takes)
        if take.enrolled
    ]
    projection = np.diag(total.diagonal() ** -0.5).astype(np.float32)
    for _ in range(2):
        differences = []
        for one, other in pairs:
            (path,) = Templates([unit(other @ projection)]).paths(unit(one @ projection))
            differences.append(one[path[:, 0]] - other[path[:, 1]])
        within = np.cov(np.concatenate(differences).T) / 2
        within += _REGULARISER * within.diagonal().mean() * np.eye(len(within))
        ratios, directions = linalg.eigh(total, within)
        projection = (directions[:, -_DIMENSIONS:] / ratios[-_DIMENSIONS:] ** 0.5).astype("f4")
    return Embedding(mean, projection, np.empty(0), np.empty(0))


def _trials(
    speaker: _Speaker, embedding: Embedding, rng: np.random.Generator
) -> Iterator[tuple[bool, Real, Real]]:
    """Whether an utterance is the enrolled word, and its scores as a whole and as spotted. Each
    trial enrols a few takes of a few words, and says all the rest."""
    takes = [take for word in speaker for take in word]
    word_of = np.repeat(np.arange(len(speaker)), [*map(len, speaker)])
    repeated = [word for word, each in enumerate(speaker) if len(each) > 1]
    for fewest in (1, len(repeated), len(repeated)):
        words = rng.permutation(repeated)[: rng.integers(fewest, len(repeated) + 1)]
        groups = [rng.permutation(np.flatnonzero(word_of == word)).tolist() for word in words]
        groups = [group[: -1 if rng.random() < 0.8 else 1] for group in groups]
        matcher = Matcher(groups, [take.enrolled for take in takes], embedding)
        for number in sorted({*range(len(takes))}.difference(*groups)):
            whole, window = (matcher.frames(takes[number].said, each) for each in (False, True))
            for index, sound in enumerate(matcher.sounds):
                distances = sound.distance(whole), sound.endings(window, SPOTTED_FRAMES)[0].min()
                yield (
                    word_of[number] == words[index],
                    *(matcher.scores(index, d) for d in distances),
                )


def _logistic(scores: Real, same: np.ndarray) -> Real:
    """Both classes weigh the same, so the weights give a likelihood ratio, with no prior in it."""
    signs, weights = np.where(same, 1, -1), np.where(same, 1 / same.sum(), 1 / (~same).sum())

    def loss(each: Real) -> float:
        return float(-weights @ special.log_expit(signs * (scores @ each)))

    return optimize.minimize(loss, np.zeros(scores.shape[1])).x
