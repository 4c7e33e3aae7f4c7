"""Keyword spotting while someone near is speaking: for "stop" anywhere, even inside a sentence, and
for a protest that goes on too long to wait for its end."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from command_recognizer.calibration import Calibration, logit
from command_recognizer.ctc import CtcScorer
from command_recognizer.decision import Evidence
from command_recognizer.network import FRAME_S, Heard, Network
from command_recognizer.own_words import OwnWords
from command_recognizer.urgency import Repetition, Steadiness
from command_recognizer.utterances import LEAD
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import BLOCK_S, Cepstra
from wheelchair_core.commands import STOP
from wheelchair_core.phones import Pronunciation

# The phone model is most of the chain's work. It looks at the latest blocks so seldom, and so often
# only once a "stop" may have begun.
_SELDOM, _OFTEN = 8, 2
_FIRST = 5  # blocks from the start of a voice to the first look
_BEGUN = 0.03  # the probability of a stop word under way, from which it looks often
_WINDOW, _SHORTEST_WINDOW = 30, 20  # blocks
_TAIL = 10  # For so many blocks after a voice, its last consonant may still come.
_FAINTEST = 0.15  # A block's probability of speech counts from here.
_ENOUGH = 1.2  # The sum of those probabilities in the tail that is worth a look.
_WORD = 18  # Speech that is older than so many blocks came before the word.
# The calibration is for the four phones of "stop". With each phone less, a stop word is heard in
# other words by chance so much more often.
_USUAL_PHONES, _BY_CHANCE = 4, 1 / 8
_SAME_WORD_S = 0.3  # A "stop" that ends this soon after the last is that one again.


class Spotter:
    """Set `since_stop`, which counts blocks, to 0 when a "stop" is accepted. `age` is the number of
    blocks since the present speech began."""

    def __init__(
        self,
        network: Network,
        calibration: Calibration,
        stops: Sequence[Word],
        protests: Sequence[Pronunciation],
        own: OwnWords | None = None,
    ) -> None:
        self._own = own
        self._network, self._calibration, self._stops = network, calibration, stops
        self._scorer = CtcScorer([word.pronunciation for word in stops])
        lacking = [max(_USUAL_PHONES - len(word.pronunciation), 0) for word in stops]
        self._priors = _BY_CHANCE ** np.array(lacking)
        self._repetition, self._steadiness = Repetition(protests), Steadiness()
        self._recent: deque[Cepstra] = deque(maxlen=_WINDOW)
        self._speech: deque[float] = deque(maxlen=_WINDOW)
        self._since_look = self.since_stop = 1000
        self._blocks = self.age = 0
        self._begun = self._heard_out = False

    def push(self, block: Cepstra, speech: float) -> Evidence | None:
        """`speech` is the probability that the block holds a voice whose "stop" counts."""
        self._recent.append(block)
        self._speech.append(speech * (speech > _FAINTEST))
        self._blocks += 1
        self._since_look += 1
        self.since_stop += 1
        lately = sum(list(self._speech)[-_TAIL:])
        self.age = self.age + 1 if lately or self._begun else 0
        self._heard_out &= not self._speech[-1]
        self._steadiness.push(block, speech)
        if not self._is_due(0 if self._heard_out else lately):
            return None
        self._since_look = 0
        voiced = len(self._speech) - int(np.argmax(np.array(self._speech) > 0))
        window = list(self._recent)[-max(voiced + LEAD, _SHORTEST_WINDOW) :]
        return self._look(self._network.hear(window), len(window))

    def _is_due(self, lately: float) -> bool:
        if self._begun:
            return self._since_look >= _OFTEN
        if not lately:
            self._since_look = _SELDOM - _FIRST
        return lately >= _ENOUGH and self._since_look >= _SELDOM

    def _look(self, heard: Heard, blocks: int) -> Evidence:
        endings, under_way = self._scorer.anywhere(heard.posteriors)
        speech = np.array(self._speech)
        self._heard_out = heard.is_whole()
        enrolled, begun = self._own.spot_stop(heard) if self._own else (np.zeros(len(endings)), 0)
        self._begun = bool((begun or under_way > _BEGUN) and speech[-2 * _TAIL :].any())
        ago_s = np.arange(len(endings))[::-1] * FRAME_S
        fresh = ago_s < self.since_stop * BLOCK_S - _SAME_WORD_S
        found = endings[fresh].sum(axis=0) * self._priors
        # Talk has many syllables that sound a little like "stop", so it makes one less likely.
        talking = min(speech[:-_WORD].sum() / 3, 1) * (self.age > _WORD)
        present = np.sort(speech[-_WORD - 4 :])[-4:].mean()
        stop = self._calibration.probability("stop", [logit(float(found.max())), talking, present])

        repeated = self._repetition.push(heard, self._blocks * BLOCK_S, speech[-blocks:])
        signs = {"repeated": repeated, "held": self._steadiness.scores()}.items()
        protest = max((self._calibration.probability(*s) for s in signs if s[1]), default=0.0)
        protest *= float(np.sort(speech)[len(speech) // 2 :].mean())  # A motor is steady too.
        if protest and self._own and self._own.holds(heard, self.age * BLOCK_S):
            protest = 0.0
        if (own_stop := present * enrolled[fresh].max(initial=0)) > stop:
            return Evidence(word=STOP, stop=own_stop, protest=protest)
        return Evidence(word=self._stops[int(found.argmax())].text, stop=stop, protest=protest)
