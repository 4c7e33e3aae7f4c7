"""The ordinary words against which the recogniser weighs a command, and the network's own bias."""

from collections import Counter
from pathlib import Path

import numpy as np

from training.corpus import Speech
from training.examples import SHARES

_LONGEST = 12  # phones


def list_rivals(speech: Speech, path: Path) -> None:
    """Save each word's spelling, its count in the sentences and the Japanese clips, and the share
    of training that it had as a lone word."""
    counts, drilled, kinds = Counter(), Counter(), Counter(speech.kinds)
    for kind, words in zip(speech.kinds, speech.words, strict=True):
        if kind in ("sentence", "japanese"):
            counts.update(words)
        if kind != "sentence":
            drilled[words[0]] += SHARES[kind] / kinds[kind]
    words = sorted(word for word in counts | drilled if len(word) <= _LONGEST)
    np.savez_compressed(
        path,
        spellings=np.array([word + (0,) * (_LONGEST - len(word)) for word in words], np.int8),
        counts=np.array([counts[word] for word in words], np.int32),
        drilled=np.array([drilled[word] for word in words], np.float32),
    )
