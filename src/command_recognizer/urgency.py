"""The signs that a rider wants the chair to halt, whatever they are saying: a raised voice, a word
of protest, and one sound that is repeated or held."""

from collections import deque
from collections.abc import Sequence
from math import log

import numpy as np

from command_recognizer.accents import same_word
from command_recognizer.ctc import CtcScorer
from command_recognizer.network import FRAME_S, Heard
from command_recognizer.pronunciation import pronounce
from command_recognizer.utterances import Utterance, block_power, noisy_log_mel
from command_recognizer.vocabulary import Word
from wheelchair_core.blocks import Cepstra, Real
from wheelchair_core.cepstrum import frame_power, speech_level
from wheelchair_core.phones import PHONES, Pronunciation

_PROTESTS = ("/N OW/", "/W EY T/", "/HH EH L P/", "/W OW/", "だめ", "まって", "たすけて")
_SHOUT_BLOCKS = 3  # A plosive is loud for fewer.
_MEMORY = 0.7  # of the usual level, per command
_HELD_BLOCKS = 31
_FRAMES = 38  # Repetition is looked for in the last 1.5 s.
_SHORTEST_FRAMES = 26  # Speech that is shorter than about a second may still be one slow word.
_PERIODS = range(5, 24)  # frames
_UNSETTLED = 3  # The first frames of a window lack their context.


def protests(vocabulary: Sequence[Word]) -> list[Pronunciation]:
    """The pronunciations of the words of protest, but for any that the vocabulary has taken."""
    taken = {way for word in vocabulary for way in same_word(word.pronunciation)}
    return [way for entry in _PROTESTS for way in pronounce(entry)[1] if way not in taken]


class ShoutDetector:
    """The usual level is that of the rider's commands, since the chair moves only after one."""

    def __init__(self, shout_db: float) -> None:
        self._excess = shout_db / 10 * np.log(10)
        self._usual: float | None = None
        self._loud: deque[float] = deque(maxlen=_SHOUT_BLOCKS)

    def learn(self, command: Utterance) -> None:
        level = speech_level(frame_power(noisy_log_mel(command.spoken)))
        self._usual = level if self._usual is None else level + _MEMORY * (self._usual - level)

    def push(self, block: Cepstra) -> float:
        """The probability that the last few blocks are all a shout. A frightened rider may well
        have left their area, so anybody near counts."""
        speech = block.voice.strength
        if self._usual is None or speech < 0.1:
            self._loud.append(0)
        else:
            self._loud.append(speech * (np.log(block_power(block)) > self._usual + self._excess))
        return float(min(self._loud)) if len(self._loud) == _SHOUT_BLOCKS else 0.0


class Steadiness:
    """A vowel that is held. The phone model cannot tell of it, since it takes it for noise."""

    def __init__(self) -> None:
        self._voiced: deque[Cepstra] = deque(maxlen=_HELD_BLOCKS)

    def push(self, block: Cepstra, speech: float) -> None:
        self._voiced.append(block)
        if speech < 0.5:
            self._voiced.clear()

    def scores(self) -> list[float]:
        """How much the spectrum's shape and its level vary, as they do with each syllable of talk.
        There are none unless a voice has lasted for a whole second."""
        if len(self._voiced) < _HELD_BLOCKS:
            return []
        powers = np.exp(noisy_log_mel([*self._voiced])[:, 4:])
        powers = np.add.reduceat(powers, np.arange(0, len(powers) - 3, 4))
        levels = powers.sum(axis=1, keepdims=True)
        shapes = np.sqrt(np.add.reduceat(powers / levels, np.arange(0, powers.shape[1], 6), axis=1))
        swings = np.abs(np.diff(np.log(levels[::2, 0]), 2))
        return [log(shapes.var(axis=0).sum() + 0.01), log(swings.mean() + 0.1)]


class Repetition:
    """Keeps the latest frames' phone posteriors, pieced together from the spotter's windows."""

    def __init__(self, protests: Sequence[Pronunciation]) -> None:
        self._protests = CtcScorer(protests)
        self._silence = np.tile(np.eye(len(PHONES))[0], (2, _FRAMES, 1))
        self._frames, self._end = self._silence, 0

    def push(self, heard: Heard, now_s: float, voice: Real) -> list[float]:
        """Raw scores for the calibration, or none while the speech is too short. `voice` has, for
        each block of the window, the probability that somebody who counts is speaking."""
        end = round(now_s / FRAME_S)
        frames = np.hstack([self._frames, self._silence[:, : end - self._end]])[:, -_FRAMES:]
        new = np.array([heard.aligned, heard.posteriors])[:, _UNSETTLED:][:, -_FRAMES:]
        frames[:, _FRAMES - new.shape[1] :] = new
        self._frames, self._end = frames, end
        spoken = np.flatnonzero(frames[0, :, 0] < 0.5)
        if len(spoken) < _SHORTEST_FRAMES / 2 or np.ptp(spoken) < _SHORTEST_FRAMES:
            return []
        phones = frames[0, spoken[0] : spoken[-1] + 1, 1:]
        usage = phones.sum(axis=0) / phones.sum()
        entropy = -usage @ np.log(usage + 1e-9)
        count = float(self._protests.anywhere(frames[1])[0].sum(axis=0).max())
        ours = float(np.average(voice, weights=heard.core(len(voice)) + 1e-6))
        return [entropy, _periodicity(phones), min(count, 3), max(min(count, 3) - 1, 0), ours]


def _periodicity(phones: Real) -> float:
    """The best Bhattacharyya coefficient between the frames and those a fixed time later."""
    roots, speech = np.sqrt(phones), phones.sum(axis=1)
    likeness = roots @ roots.T
    lags = [lag for lag in _PERIODS if lag < len(phones) - 8]
    return max(
        2 * likeness.trace(lag) / (speech[lag:].sum() + speech[:-lag].sum() + 1) for lag in lags
    )
