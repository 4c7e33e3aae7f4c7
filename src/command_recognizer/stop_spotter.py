"""Listening for "stop" all the time that someone near is speaking, even inside a sentence."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.network import FRAME_S, Network
from command_recognizer.settings import RecognizerSettings
from command_recognizer.utterances import LEAD, rider_score
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import BLOCK_S, Cepstra, Decision, Talker
from wheelchair_core.commands import STOP

# Blocks from one look to the next. The network is most of the chain's work, so it looks often
# only once a "stop" may have begun.
_SELDOM, _OFTEN = 8, 2
_FIRST = 5  # blocks from the start of a voice to the first look
_BEGUN = 0.03
_WINDOW = 30  # blocks
_SHORTEST_WINDOW = 20
_TAIL = 10  # blocks after a voice in which its last consonant may still come
_ENOUGH = 2.0  # strength, summed over those blocks: less is a gust or a clatter
# Talk has many syllables that sound a little like "stop". Unless a pause came before the word, the
# confidence that it needs is raised to this power: 0.03 becomes 0.35.
_IN_TALK = 0.3
_WORD = 18  # blocks
_AS_LOUD = 0.4
_SAME_WORD_S = 0.3  # a "stop" that ends this soon after the last is that one again


class StopSpotter:
    """`since_stop` counts the blocks since the last "stop"."""

    def __init__(self, settings: RecognizerSettings, network: Network, words: Sequence[Word]):
        self._network, self._threshold, self._words = network, settings.stop_confidence, words
        self._rider_only = settings.stop_from == "rider"
        self._talkers = {Talker.RIDER} if self._rider_only else {Talker.RIDER, Talker.NEAR}
        self._scorer = CtcScorer([word.spelling for word in words])
        self._recent: deque[Cepstra] = deque(maxlen=_WINDOW)
        self._strengths: deque[float] = deque(maxlen=_WINDOW)
        self._since_look = self.since_stop = 1000
        self._begun = self._heard_out = False

    def push(self, block: Cepstra) -> Decision | None:
        self._recent.append(block)
        self._strengths.append(block.voice.strength * (block.voice.talker in self._talkers))
        self._since_look += 1
        self.since_stop += 1
        self._heard_out &= not self._strengths[-1]
        if not self._is_due():
            return None
        self._since_look = 0
        voiced = len(self._strengths) - int(np.argmax(np.array(self._strengths) > 0))
        return self._look(list(self._recent)[-max(voiced + LEAD, _SHORTEST_WINDOW) :])

    def _is_due(self) -> bool:
        if self._begun:
            return self._since_look >= _OFTEN
        lately = 0 if self._heard_out else sum(list(self._strengths)[-_TAIL:])
        if not lately:
            self._since_look = _SELDOM - _FIRST
        return lately >= _ENOUGH and self._since_look >= _SELDOM

    def _needed(self) -> float:
        strengths = np.array(self._strengths)
        talking = np.sum(strengths[:-_WORD] > _AS_LOUD * strengths[-_WORD:].max()) >= 2
        return self._threshold**_IN_TALK if talking else self._threshold

    def _look(self, window: list[Cepstra]) -> Decision | None:
        heard = self._network.hear(window)
        endings, under_way = self._scorer.anywhere(heard.chances)
        self._heard_out = heard.is_whole()
        self._begun = under_way > _BEGUN and any(list(self._strengths)[-2 * _TAIL :])
        ago_s = np.arange(len(endings))[::-1] * FRAME_S
        chances = endings[ago_s < self.since_stop * BLOCK_S - _SAME_WORD_S].sum(axis=0)
        if chances.max() < self._needed() or (self._rider_only and rider_score(window) <= 0):
            return None
        self.since_stop = 0
        return Decision(
            STOP, None, self._words[chances.argmax()].text, min(float(chances.max()), 1)
        )
