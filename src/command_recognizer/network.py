"""The neural phone model, run with onnxruntime."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from command_recognizer.utterances import compensated_log_mel, noisy_log_mel
from wheelchair_core.blocks import BLOCK_S, Cepstra, Real
from wheelchair_core.cepstrum import FRAME_RATE, frame_power, speech_level
from wheelchair_core.hmm import FLOOR
from wheelchair_core.inference import load_session
from wheelchair_core.phones import VOWELS

SHIPPED = Path(__file__).with_name("models")
STRIDE = 4  # input frames for each output frame
FRAME_S = STRIDE / FRAME_RATE
_LAG_S = 0.024  # of the last frame behind the last block
_CONSONANT = 0.02  # weight, beside a vowel
_QUIET_FRAMES = 3  # after a whole word


@dataclass(frozen=True, eq=False)
class Heard:
    """The phone model's outputs, each with a row for every 40 ms."""

    posteriors: Real  # CTC's, of each phone, with silence as the blank
    word_posteriors: Real  # the like, but trained for weighing one whole word against another
    speech: Real  # the probability that any phone is sounding
    vowel: Real  # the probability that a vowel is
    hidden: Real  # a middle layer, from which a rider's own sounds are embedded
    aligned: Real  # the probability that each phone is sounding

    def span(self) -> tuple[int, int]:
        """The first frame of speech and the one after the last, or else the whole window."""
        spoken = self.speech > 0.5
        return int(spoken.argmax()), len(spoken) - int(spoken[::-1].argmax())

    def is_whole(self) -> bool:
        """Whether the window ends after the speech: cut short, "leftover" would be "left"."""
        return bool(self.speech[-_QUIET_FRAMES:].max() < 0.5)

    def core(self, blocks: int) -> Real:
        """How far each of the window's blocks holds a vowel, or failing that, any speech."""
        ago = (np.arange(blocks)[::-1] * BLOCK_S - _LAG_S) / FRAME_S
        weights = self.vowel + _CONSONANT * self.speech
        return np.interp(ago, np.arange(len(weights)), weights[::-1])

    def split(self, frame: int) -> list["Heard"]:
        parts = slice(frame), slice(frame, None)
        return [Heard(*(each[at] for each in vars(self).values())) for at in parts]


def network_input(noisy: Real, compensated: Real) -> Real:
    """(frame, feature) from both log-mel spectra: the noisy one at level 0, and the correction."""
    level = speech_level(frame_power(noisy))
    noisy, compensated = (np.maximum(each - level, FLOOR) for each in (noisy, compensated))
    return np.concatenate([noisy, compensated - noisy], axis=1)[len(noisy) % STRIDE :]


class Network:
    """`folder` holds the phone model, and the competing words that go with it."""

    def __init__(self, folder: Path) -> None:
        self.competitors = folder / "competitors.npz"
        self._session = load_session(folder / "phones.onnx")

    def __call__(self, features: Real) -> Heard:
        outputs = self._session.run(None, {"features": features[None]})
        phones, words, aligned, hidden = (output[0] for output in outputs)
        odds = np.exp(aligned - aligned.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        speech, vowel = 1 - odds[:, 0], odds[:, VOWELS].sum(axis=1)
        blend = np.exp((phones + words) / 2, dtype=float)  # The heads err on different words.
        return Heard(np.exp(phones, dtype=float), blend, speech, vowel, hidden, odds)

    def hear(self, blocks: list[Cepstra]) -> Heard:
        return self(network_input(noisy_log_mel(blocks), compensated_log_mel(blocks)))


@cache
def load_network() -> Network:
    return Network(SHIPPED)
