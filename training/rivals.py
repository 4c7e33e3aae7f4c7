"""The list of ordinary words against which the recogniser weighs a command."""

from collections import Counter
from pathlib import Path

import numpy as np

from training.corpus import Speech

_LONGEST = 12  # phones


def list_rivals(speech: Speech, path: Path) -> None:
    """Save the spelling of every word in the sentences and the Japanese clips, with its count."""
    clips = zip(speech.kinds, speech.words, strict=True)
    counts = Counter(w for kind, words in clips if kind in ("sentence", "japanese") for w in words)
    words = sorted(word for word in counts if len(word) <= _LONGEST)
    spellings = np.array([word + (0,) * (_LONGEST - len(word)) for word in words], np.int8)
    np.savez_compressed(path, spellings=spellings, counts=[counts[word] for word in words])
