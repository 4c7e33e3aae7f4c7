"""Scoring a whole utterance against each word of the vocabulary, and against all else that it may
be (keyword verification with competing words)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from command_recognizer.accents import accented, same_word
from command_recognizer.competitors import Competitors
from command_recognizer.ctc import CtcScorer
from command_recognizer.network import Heard
from command_recognizer.pronunciation import is_english
from command_recognizer.vocabulary import Word
from wheelchair_core.commands import WAKE
from wheelchair_core.phones import Pronunciation

_PRIOR = 0.012  # of a command, against all the competing words together
_PER_PHONE = 2.5  # That prior grows so much with each phone from three to six.
_ACCENTED = 0.5  # It shrinks by this factor with each change that an accent makes.
_SHORTEST = 5  # frames of a word
_TINY = 1e-300


@dataclass(frozen=True)
class WordScores:
    """Natural logarithms. `commands` has each command's likelihood times its prior, and `texts` its
    likeliest word. `competitors` is the same sum over ordinary words. `neighbours` has, for each
    command, how much likelier the sound is from the best ordinary word that is as long, whatever
    their priors. `best_path` and `silence` are the likelihoods of any phones, and of none."""

    commands: dict[str, float]
    texts: dict[str, str]
    neighbours: dict[str, float]
    competitors: float
    best_path: float
    silence: float


class KeywordScorer:
    def __init__(self, words: Sequence[Word], competitors: Path) -> None:
        own = {way for word in words for way in same_word(word.pronunciation)}
        self._competitors = Competitors(own, competitors)
        priors: dict[Word, float] = {}
        taken: list[Word] = []  # An accent would make these, but they are other words.
        for word in words:
            prior = _PRIOR * _PER_PHONE ** (min(max(len(word.pronunciation), 3), 6) - 3)
            prior *= self._competitors.discount(
                w.pronunciation for w in words if w.text == word.text
            )
            variants = self._variants(word.pronunciation)
            others = accented(word.pronunciation).keys() - variants.keys() - own
            taken += [replace(word, pronunciation=each) for each in sorted(others)]
            for pronunciation, changes in variants.items():
                variant = replace(word, pronunciation=pronunciation)
                priors[variant] = max(priors.get(variant, 0), prior * _ACCENTED**changes)
        self._words, self._priors = [*priors], np.array([*priors.values()])
        commands = np.array([word.command for word in priors])
        self._members = {
            str(each): np.flatnonzero(commands == each) for each in np.unique(commands)
        }
        self._wakes = commands == WAKE
        self._scorer = CtcScorer([word.pronunciation for word in (*priors, *taken)])
        self._taken = np.array([word.command for word in taken], str)

    def score(self, heard: Heard) -> WordScores:
        scored = self._scorer.alone(heard.word_posteriors) + _TINY
        likelihoods, taken = np.split(scored, [len(self._words)])
        joint = likelihoods * self._priors
        others, priors, lengths = self._competitors.nearest(heard.word_posteriors)
        commands, texts, neighbours = {}, {}, {}
        for command, members in self._members.items():
            word = self._words[members[joint[members].argmax()]]
            commands[command], texts[command] = _log(joint[members].sum()), word.text
            nearest = others[lengths >= len(word.pronunciation)].max(initial=0)
            nearest = taken[self._taken == command].max(initial=nearest)
            neighbours[command] = _log(nearest) - _log(likelihoods[members].max())
        paths = heard.word_posteriors.max(axis=1).prod(), heard.word_posteriors[:, 0].prod()
        return WordScores(commands, texts, neighbours, _log(others @ priors), *map(_log, paths))

    def end_of_wake(self, heard: Heard) -> int | None:
        """The frame after the wake word, if the utterance may be that and more."""
        endings = self._scorer.anywhere(heard.posteriors)[0][:, : len(self._wakes)] @ self._wakes
        end = int(endings.argmax()) + 2
        return end if endings.any() and heard.speech[end:].sum() > _SHORTEST else None

    def _variants(self, pronunciation: Pronunciation) -> dict[Pronunciation, int]:
        """The pronunciations that are no other word, each with its number of changes."""
        ways = accented(pronunciation).items()
        free = {way: n for way, n in ways if way not in self._competitors and not is_english(way)}
        return free | dict.fromkeys(same_word(pronunciation), 1) | {pronunciation: 0}


def _log(value: float | np.floating) -> float:
    return float(np.log(value + _TINY))
