"""Fit the recogniser's calibration: let it hear scenes, note each question that it asks with the
true answer, and fit a multinomial logistic regression to those of each kind."""

import json
import logging
import pickle
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from command_recognizer.calibration import Calibration
from command_recognizer.evidence import PAUSE_S, hypothesis
from command_recognizer.keywords import KeywordScorer
from command_recognizer.network import Heard, Network
from command_recognizer.neural import NeuralRecognizer
from command_recognizer.settings import RecognizerSettings
from command_recognizer.vocabulary import Word, load_vocabulary
from feature_compensator.enhancer import Enhancer
from feature_compensator.settings import CompensatorSettings
from training.pronounce import dictionary
from training.talker_scenes import Event
from wheelchair_core.blocks import BLOCK_S, Cepstra, Real
from wheelchair_core.commands import STOP
from wheelchair_core.phones import edit_distance, parse_phones
from wheelchair_core.zones import NEAR_ZONES, RIDER_ZONES

# Where each fit starts, and what it is drawn back to where the data say little. A zero stays zero.
_START = {
    "word": [
        [1, 0, 0, 0, 0, 0.01, 0.01],  # another command
        [0, 1, 0, 0, 0, 0.01, 0.01],  # an ordinary word
        [0, 0, 1, 0, 0, 0, -11],  # a word that is in no list
        [0, 0, 0, 1, 0, 0.01, -5.3],  # no word
        [0, 0, 0, 0, 1, 0.01, -2],  # a near neighbour
    ],
    "speech": [[-1, -3, -1, 5]],
    "rider": [[-1, -0.3, 0.01, 0.01]],
    "seat": [[-6, 0.01, 2]],
    "isolated": [[5, 0.5, -4]],
    "single": [[3, 1, 0.5, 3, 0.5, -8]],
    "stop": [[-1, 2.9, 0.01, 0.01]],
    "repeated": [[3, -6, 0.01, -3, -3, 3]],
    "held": [[2, 3, 8]],
}
# Every development word is in the list of competitors, so the data cannot teach this row of "word".
_UNLISTED = 2
_PULL = 0.3  # towards the start, for each squared unit of a weight
# The weights put the priors of a real day in place of the scenes'. Riders talk and breathe far more
# than those do, and say "stop" within their talk far less.
_TALK_WEIGHT, _NO_SPEECH_WEIGHT, _STOP_IN_TALK_WEIGHT = 6.0, 8.0, 0.3
_FRAGMENT_WEIGHT = 0.1  # Few pieces of talk sound like a command, and so could move the chair.
_NEIGHBOUR_WEIGHT = 1.0  # of a word that is one phone away from a command
_UNCLEAR_S = 0.15  # A pause that is this near to the required one counts neither way.
_URGENT = {"repeated": "repeated", "held": "cry"}  # each question, and the events that it is about

Sample = tuple[str, Sequence[float], int, float]  # the question, its scores, the answer, a weight


class _Listener(Network, Calibration):
    """Stands in for both, and notes each question with what had just been heard. It never finds a
    "stop", so that the recogniser goes on listening to each."""

    def __init__(self, work: Path) -> None:
        Network.__init__(self, work)
        Calibration.__init__(self, _START)
        self.block, self.asked = 0, []

    def hear(self, blocks: list[Cepstra]) -> Heard:
        self._last = heard = super().hear(blocks)
        self._length = len(blocks)
        return heard

    def posteriors(self, question: str, scores: Sequence[float] | Real) -> Real:
        self.asked.append((question, scores, self.block, self._length, self._last))
        return np.zeros(2) if question == "stop" else super().posteriors(question, scores)


def fit_calibration(work: Path, path: Path) -> None:
    samples = defaultdict(list)
    for question, *sample in collect(work):
        samples[question].append(sample)
    weights = {name: fit(name, samples[name]).round(3).tolist() for name in _START}
    rows = (f'"{name}": {json.dumps(each)}' for name, each in weights.items())
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def collect(work: Path) -> Iterator[Sample]:
    listener, rng = _Listener(work), np.random.default_rng(0)
    for events, labels, enhanced in pickle.loads((work / "calibration-scenes.pickle").read_bytes()):
        enhancer = Enhancer(CompensatorSettings(), work / "enhancer.onnx")
        recognizer = NeuralRecognizer(RecognizerSettings(), listener, listener)
        listener.asked = []
        for listener.block, block in enumerate(enhanced, 1):
            recognizer.process(enhancer.process(block))
        yield from _spotted(listener.asked, events)
        judged = set()
        for question, scores, end, length, heard in listener.asked:
            if question not in ("stop", *_URGENT) and (question, end) not in judged:
                judged.add((question, end))
                times = (np.arange(end - length, end) + 0.5) * BLOCK_S
                event = _source(events, times, heard.core(length))
                if question == "word":
                    yield from _words(event, heard, scores[-1] + 3, listener.competitors, rng)
                else:
                    yield from _utterance(question, scores, event, labels[:end, 0])


def fit(question: str, samples: list) -> Real:
    start = np.array(_START[question], float)
    if not samples:
        return start
    scores, answers, weights = map(np.array, zip(*samples, strict=True))
    scores = np.column_stack([scores, np.ones(len(scores))])
    # The answer 0 is "yes" and 1 the first alternative. Any of the others explains the answer 2.
    explains = np.minimum(np.arange(len(start) + 1), 2) == answers[:, None]

    free = start != 0
    if question == "word":
        free[_UNLISTED] = False

    def matrix(values: Real) -> Real:
        return np.where(free, values.reshape(start.shape), start)

    def loss(values: Real) -> float:
        log_odds = np.pad(scores @ matrix(values).T, ((0, 0), (1, 0)))
        surprise = logsumexp(log_odds, axis=1) - logsumexp(log_odds, axis=1, b=explains)
        return weights @ surprise + _PULL * np.square(values - start.ravel()).sum()

    result = minimize(loss, start.ravel(), method="L-BFGS-B")
    logging.info("%s: answers %s, loss %.0f", question, np.bincount(answers), result.fun)
    return matrix(result.x)


def _source(events: Sequence[Event], times: Real, core: Real) -> Event | None:
    """The event that a window's vowels belong to. Where talkers overlap, the beam has the rider."""

    def share(event: Event) -> float:
        return (
            core @ ((event.start_s <= times) & (times <= event.end_s + 0.1)) / (core.sum() + 1e-9)
        )

    within = [event for event in events if share(event) > 0.3]
    return max(within, key=lambda event: (event.zone in RIDER_ZONES, share(event)), default=None)


def _utterance(
    question: str, scores: Sequence[float], event: Event | None, rider: Real
) -> Iterator[Sample]:
    if question == "speech":
        yield question, scores, int(event is None), _NO_SPEECH_WEIGHT ** (event is None)
    elif event and question in ("rider", "seat"):
        yield question, scores, int(event.zone not in RIDER_ZONES), 1
    elif event and event.zone in RIDER_ZONES and event.text != "repeated":
        talk, began = event.text == "talk", int(event.start_s / BLOCK_S) - 1
        pause_s = (began - np.flatnonzero(rider[:began]).max(initial=-1000)) * BLOCK_S
        if question == "single":
            yield question, scores, int(talk), 1
        elif talk:
            yield question, scores, 1, _FRAGMENT_WEIGHT
        elif abs(pause_s - PAUSE_S) > _UNCLEAR_S:
            yield question, scores, int(pause_s < PAUSE_S), 1


def _spotted(asked: list, events: Sequence[Event]) -> Iterator[Sample]:
    """Of the looks at a "stop", the best is taken, since any one of them stops the chair."""
    looks: dict[Event, list] = defaultdict(list)
    for question, scores, end, *_ in asked:
        now_s = end * BLOCK_S
        recent = [each for each in events if each.start_s < now_s < each.end_s + 1]
        counts = [each for each in recent if each.zone in (*RIDER_ZONES, *NEAR_ZONES)]
        texts = {each.text for each in recent}
        if question == "stop":
            if STOP in texts:
                for event in (each for each in counts if each.text == STOP):
                    looks[event].append(scores)
            elif "repeated" not in texts:
                yield question, scores, 1, _TALK_WEIGHT ** ("talk" in texts)
        elif question in _URGENT:
            urgent = [each for each in counts if each.text == _URGENT[question]]
            if any(each.start_s + 1 < now_s < each.end_s + 0.2 for each in urgent):
                yield question, scores, 0, 1
            elif not texts & {*_URGENT.values()}:
                yield question, scores, 1, _TALK_WEIGHT
    for scores in map(max, looks.values()):
        yield "stop", scores, 0, _STOP_IN_TALK_WEIGHT ** scores[1]


def _words(
    event: Event | None, heard: Heard, snr: float, competitors: Path, rng: np.random.Generator
) -> Iterator[Sample]:
    """A word is scored in the stock vocabulary, in one that it is part of, and in one that has a
    near neighbour of it. So the calibration also holds for vocabularies of the users' own."""
    if event is None or event.zone not in RIDER_ZONES or event.text in ("talk", "repeated"):
        return
    vocabularies = [("", 1.0)]
    if event.text in dictionary() and event.text != "cry":
        vocabularies.append((event.text, 0.3))
        vocabularies += [
            (str(w), _NEIGHBOUR_WEIGHT) for w in rng.permutation(_neighbours(event.text))[:1]
        ]
    for extra, weight in vocabularies:
        scorer, commands = _vocabulary(extra, competitors)
        best, meant = hypothesis(scorer.score(heard), snr), commands.get(event.text)
        yield "word", best.scores, 0 if meant == best.command else 1 if meant else 2, weight


@cache
def _vocabulary(extra: str, competitors: Path) -> tuple[KeywordScorer, dict[str, str]]:
    words = load_vocabulary("en")
    if extra and all(word.text != extra for word in words):
        words.append(Word(extra, "extra", parse_phones(dictionary()[extra][0])))
    return KeywordScorer(words, competitors), {word.text: word.command for word in words}


@cache
def _neighbours(text: str) -> list[str]:
    """A few words of as many phones, which differ from this one in one."""
    own = parse_phones(dictionary()[text][0])
    alike = (
        w for w, ways in dictionary().items() if ways[0].count(" ") == len(own) - 1 and len(w) < 6
    )
    found = [word for word in alike if edit_distance(parse_phones(dictionary()[word][0]), own) == 1]
    return found[:: len(found) // 4 + 1]
