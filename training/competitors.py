"""The ordinary words against which the recogniser weighs a command, and the network's own bias."""

from collections import Counter
from pathlib import Path

import numpy as np

from command_recognizer.lexicon import LONGEST, padded
from training.corpus import Speech
from training.examples import Examples


def list_competitors(speech: Speech, examples: Examples, path: Path) -> None:
    """Save each word's pronunciation, its count in the sentences and the Japanese clips, and the
    share of training that it had as a lone word."""
    counts, priors = Counter(), examples.pooled_shares
    for kind, words in zip(speech.kinds, speech.words, strict=True):
        if kind in ("sentence", "japanese"):
            counts.update(words)
    words = sorted(word for word in counts | priors if 0 < len(word) <= LONGEST)
    np.savez_compressed(
        path,
        pronunciations=padded(words),
        counts=np.array([counts[word] for word in words], np.int32),
        training_priors=np.array([priors[word] for word in words], np.float32),
    )
