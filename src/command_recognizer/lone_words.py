"""Which word of the vocabulary an utterance is, if it is one and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from command_recognizer.accents import accented, same_word
from command_recognizer.ctc import CtcScorer
from command_recognizer.network import Heard
from command_recognizer.pronunciation import is_english
from command_recognizer.rivals import Rivals
from command_recognizer.vocabulary import Word
from wheelchair_core.commands import CALMING, WAKE
from wheelchair_core.phones import Spelling

_PRIOR = 0.012  # of a command, against all the rivals together
_PER_PHONE = 2.5  # from three phones to six: a longer word has fewer near neighbours
_ACCENTED = 0.5  # for each change that an accent makes
_UNLISTED = 1e-5  # weight of the best path, which stands for every word that is no rival
_NO_WORD = 0.005  # the prior of a sound without phones
_WRONG_WAY = 10  # times as much as an ordinary word, another command counts against a move
_PLAINLY = 9  # times as likely
_ROOM = 5  # frames that the shortest word needs


@dataclass(frozen=True)
class Guess:
    command: str
    text: str
    confidence: float


class WordMatcher:
    def __init__(self, words: Sequence[Word]) -> None:
        self._rivals = Rivals(way for word in words for way in same_word(word.spelling))
        priors: dict[Word, float] = {}
        for word in words:
            prior = _PRIOR * _PER_PHONE ** (min(max(len(word.spelling), 3), 6) - 3)
            prior *= self._rivals.discount(w.spelling for w in words if w.text == word.text)
            for spelling, changes in self._ways(word.spelling).items():
                way = replace(word, spelling=spelling)
                priors[way] = max(priors.get(way, 0), prior * _ACCENTED**changes)
        self._words, self._priors = [*priors], np.array([*priors.values()])
        self._commands = np.array([word.command for word in priors])
        self._scorer = CtcScorer([word.spelling for word in priors])

    def _ways(self, spelling: Spelling) -> dict[Spelling, int]:
        """Those that are no other word, each with its number of changes."""
        ways = accented(spelling).items()
        free = {way: n for way, n in ways if way not in self._rivals and not is_english(way)}
        return free | dict.fromkeys(same_word(spelling), 1) | {spelling: 0}

    def match(self, heard: Heard) -> Guess:
        """The likeliest word, and the probability of its command against every other word."""
        likelihoods = self._scorer.alone(heard.evidence)
        odds = likelihoods * self._priors
        word = self._words[odds.argmax()]
        same = self._commands == word.command
        rivals, priors, lengths = self._rivals.nearest(heard.evidence)
        others = rivals @ priors + _NO_WORD * heard.evidence[:, 0].prod()
        others += _UNLISTED * heard.evidence.max(axis=1).prod()
        moves = word.command not in CALMING
        others += (odds @ ~same) * (_WRONG_WAY if moves else 1)
        confidence = odds @ same / (odds @ same + others)
        # Noise hides phones, and makes none. So no prior may overrule a plainly heard "lift".
        plainest = rivals[lengths >= len(word.spelling)].max(initial=0)
        if plainest > _PLAINLY * likelihoods[same].max() and moves:
            confidence = min(confidence, likelihoods[same].max() / plainest)
        return Guess(word.command, word.text, float(confidence))

    def end_of_wake(self, heard: Heard) -> int | None:
        """The frame after the wake word, if the utterance may be that and more."""
        endings = self._scorer.anywhere(heard.chances)[0] @ (self._commands == WAKE)
        end = int(endings.argmax()) + 2
        return end if endings.any() and heard.speech[end:].sum() > _ROOM else None
