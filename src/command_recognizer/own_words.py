"""A rider's takes as evidence, beside the phone model's or on their own."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np
from scipy.ndimage import maximum_filter1d

from command_recognizer.conditions import hear_takes
from command_recognizer.embedding import Embedding, load_embedding
from command_recognizer.matching import SPOTTED_FRAMES, Matcher
from command_recognizer.network import Heard, Network
from command_recognizer.profile import IGNORE, Take
from wheelchair_core.blocks import Real
from wheelchair_core.commands import STOP, WAKE

# The phone model's probability of each command, for one utterance. The rest is for other words.
Posteriors = Mapping[str, float]

# These are log odds. The first three are priors: of a sound as a lone word, and of the stop as a
# lone word and in any window of speech. The stop's are low, since it is obeyed at low odds.
_PRIOR, _STOP_PRIOR, _PRIOR_IN_SPEECH = -2.3, -4.3, -5.0
_KNOWN_STOP = -2.0  # This is added to the third where the phone model spots the stop as well.
_KNOWN_PRIOR = 0.8  # A word's prior is so much higher where the phone model checks it as well.
# The phone model counts for nothing, and in full, where it gives a word's noisy takes these.
_UNKNOWN_WORD, _KNOWN_WORD = -3.0, 2.0
_WORST = -4.0  # Unlike takes count no more than this against a word that it knows.
_CLEARANCE = 1.0  # Sounds to ignore are kept so far below even odds, and the takes so far above.
# Takes that differ have a blurred average, which other words match too. So a command's prior falls
# by this share of the amount by which its takes match each other worse than the rider's usually do.
_BLUR = 0.55
_STOP_ODDS = -3.5  # A stop is obeyed from about here.
# A sound may last so many times as long as its takes, and so much more.
_SLOWEST, _LAG_S = 1.25, 0.3
_SHORTEST_FRAMES = 4  # of a command after the wake word
_FADING_FRAMES = (
    11  # A good match goes on matching, ever less well, for up to so long after its end.
)
# The log-likelihood ratios are calibrated for this SNR, as a natural logarithm. Noise takes an
# utterance further from every template, right or wrong, by about one unit of the ratio for each
# unit of SNR within this range.
_USUAL_SNR, _SNR_RANGE = 4.8, (2.5, 5.8)
_CONNECTED = 2.0  # Takes are lone words, so a word that runs into another matches so much worse.


@dataclass(frozen=True)
class _Word:
    """The command as which the phone model hears a sound's takes, if any, and how far it can be
    trusted with this rider's way of saying it, from 0 to 1. `worse` and `best` are its log odds for
    the takes: the lower quartile and the highest."""

    command: str
    trust: float
    worse: float
    best: float

    def evidence(self, log_odds: float) -> float:
        """The phone model's log odds, measured by the takes: an utterance that it doubts no more
        than those loses nothing, and one that is clearer than any of them gains nothing more."""
        return self.trust * (min(log_odds, self.best) - min(self.worse, 0) + _KNOWN_PRIOR)


class OwnWords:
    """Each command's takes make one sound, and so does each take to ignore. `labels` has each
    sound's command, or IGNORE, and `replaced` those whose sound is not their own word.

    Where the phone model hears a sound's takes as a word of the vocabulary, the evidence of both is
    added. Otherwise the sound stands alone, and replaces its command's words, except for "stop".
    """

    def __init__(
        self,
        takes: Sequence[Take],
        network: Network,
        stock: Callable[[Heard], Posteriors],
        embedding: Embedding | None = None,
    ) -> None:
        groups: dict[str | int, list[int]] = defaultdict(list)
        for number, take in enumerate(takes):
            groups[number if take.command == IGNORE else take.command].append(number)
        self._embedding, heard = embedding or load_embedding(), hear_takes(takes, network)
        self._matcher = Matcher([*groups.values()], heard, self._embedding)
        self.labels = [takes[group[0]].command for group in groups.values()]
        self._words = [_word_of([stock(heard[n][:2][-1]) for n in g[:5]]) for g in groups.values()]
        self.replaced = {a for a, b in zip(self.labels, self._words, strict=True) if a != b.command}
        ignored = [heard[n][0] for n, take in enumerate(takes) if take.command == IGNORE]
        self._priors = self._lone_priors(ignored)
        self._stop_prior = self._spotting_prior([versions[0] for versions in heard])

    def log_ratios(self, heard: Heard, without: int | None = None) -> Real:
        """For each sound, the log-likelihood ratio of that sound against another of this rider's
        words. `without` leaves out the take of that number."""
        frames = self._matcher.frames(heard)
        sounds = enumerate(self._matcher.sounds)
        return np.array([self._ratio(n, sound.distance(frames, without)) for n, sound in sounds])

    def posteriors(
        self,
        heard: Heard,
        stock: Posteriors,
        expected: Mapping[str, float],
        snr: float = _USUAL_SNR,
        connected: bool = False,
        without: int | None = None,
    ) -> dict[str, float]:
        """The probability of each command and of IGNORE, given the phone model's as well.
        `expected` has added log odds for a sound that was just asked for, as the stock has
        already. `snr` is the utterance's, as a natural logarithm. A `connected` word is one
        part of a phrase."""
        before, odds = _log_odds(stock), defaultdict[str, float](float)
        for command in before.keys() - ({*self.labels} - {STOP}):
            odds[command] = exp(before[command])
        evidence = self.log_ratios(heard, without) + self._priors + _CONNECTED * connected
        noise = _USUAL_SNR - float(np.clip(snr, *_SNR_RANGE))
        for label, word, own in zip(self.labels, self._words, evidence, strict=True):
            own += max(noise, 0) if label == STOP else noise
            if word.command:
                own = max(own, _WORST / word.trust) if word.command == label else own
                own += word.evidence(before[word.command])
            own += (1 - word.trust) * expected.get(label, 0)
            odds[label] += exp(own)
        total = 1 + sum(odds.values())
        found = {label: each / total for label, each in odds.items()}
        # Ruling out an enrolled command must not make a move of a word that has no takes.
        return found | {c: min(found[c], stock[c]) for c in stock.keys() - {*self.labels, STOP}}

    def spot_stop(self, heard: Heard) -> tuple[Real, bool]:
        """For each frame, the probability that the enrolled stop ends there; and whether it may
        be under way."""
        if STOP not in self.labels:
            return np.zeros(len(heard.hidden)), False
        endings, begun = self._spot(STOP, heard, SPOTTED_FRAMES)
        lately = maximum_filter1d(
            endings, _FADING_FRAMES, mode="nearest", origin=_FADING_FRAMES // 2
        )
        return (endings >= lately) / (1 + np.exp(-endings - self._stop_prior)), begun > 0

    def end_of_wake(self, heard: Heard) -> int | None:
        """The frame after the enrolled wake word, if the utterance may be that and more."""
        last = heard.span()[1] - _SHORTEST_FRAMES
        if WAKE not in self.labels or last < 1:
            return None
        endings = self._spot(WAKE, heard, len(heard.hidden))[0][:last]
        return int(endings.argmax()) + 1 if endings.max() > 0 else None

    def holds(self, heard: Heard, spoken_s: float) -> bool:
        """Whether this window of speech that has lasted so long is part of a long enrolled command,
        and so no cry."""
        frames = self._matcher.frames(heard)
        return any(
            spoken_s < _SLOWEST * sound.seconds + _LAG_S
            and self._matcher.scores(number, sound.around(frames)) @ self._embedding.spotted > 0
            for number, sound in enumerate(self._matcher.sounds)
            if self.labels[number] not in (IGNORE, STOP)
        )

    def held_out(self, sound: int) -> dict[int, float]:
        """The log-likelihood ratio of each of a sound's takes, against its other takes."""
        distances = self._matcher.sounds[sound].held_out
        return {number: self._ratio(sound, each) for number, each in distances.items()}

    def _ratio(self, sound: int, distance: float) -> float:
        return float(self._matcher.scores(sound, distance) @ self._embedding.whole)

    def _spot(
        self, label: str, heard: Heard, most: int, without: int | None = None
    ) -> tuple[Real, float]:
        sound, matcher, weights = self.labels.index(label), self._matcher, self._embedding.spotted
        endings, begun = matcher.sounds[sound].endings(matcher.frames(heard, True), most, without)
        whole, half = (matcher.scores(sound, each) @ weights for each in (endings, begun))
        return whole, float(half)

    def _lone_priors(self, ignored: Sequence[Heard]) -> Real:
        """A command is made harder where its takes differ, or the sounds to ignore come close."""
        priors = np.where(np.equal(self.labels, STOP), _STOP_PRIOR, _PRIOR)
        frames = [*map(self._matcher.frames, ignored)]
        own = [[*self.held_out(number).values()] for number in range(len(self.labels))]
        usual = np.median([ratio for ratios in own for ratio in ratios] or 0)
        for number, sound in enumerate(self._matcher.sounds):
            if self.labels[number] not in (IGNORE, STOP):
                others = [self._ratio(number, sound.distance(each)) for each in frames]
                blur = max(float(usual - np.median(own[number] or usual)), 0)
                priors[number] = _prior(_PRIOR - _BLUR * blur, others, own[number])
        return priors

    def _spotting_prior(self, heard: Sequence[Heard]) -> float:
        """The same for the stop inside speech, which all other takes must not set off."""
        if STOP not in self.labels:
            return _PRIOR_IN_SPEECH
        sound = self.labels.index(STOP)
        own, word = self._matcher.sounds[sound].numbers, self._words[sound]
        usual = _PRIOR_IN_SPEECH + _KNOWN_STOP * word.trust * (word.command == STOP)
        best = [self._spot(STOP, each, SPOTTED_FRAMES, n)[0].max() for n, each in enumerate(heard)]
        others, takes = np.delete(best, own).tolist(), np.take(best, own).tolist()
        return _STOP_ODDS + _prior(usual - _STOP_ODDS, others, takes)


def _prior(usual: float, others: Sequence[float], own: Sequence[float]) -> float:
    """The usual prior, lowered until the other sounds fail, but only while the rider's own pass."""
    wanted = -max(others, default=-np.inf) - _CLEARANCE
    allowed = _CLEARANCE - float(np.percentile(own, 20)) if own else usual
    return min(usual, max(wanted, allowed))


def _log_odds(stock: Posteriors) -> dict[str, float]:
    """Against any word that is no command."""
    rest = max(1 - sum(stock.values()), 1e-6)
    return {command: log(max(each, 1e-30) / rest) for command, each in stock.items()}


def _word_of(takes: Sequence[Posteriors]) -> _Word:
    odds = [*map(_log_odds, takes)]
    command = max(odds[0], key=lambda command: np.median([each[command] for each in odds]))
    worse, best = np.percentile([each[command] for each in odds], [25, 100]).tolist()
    trust = float(np.interp(worse, [_UNKNOWN_WORD, _KNOWN_WORD], [0, 1]))
    return _Word(command if trust else "", trust, worse, best)
