"""What passes from stage to stage: one of each for every 32 ms block of audio.

An audio block is float32, (BLOCK, microphone), at RATE, with full scale 1.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Real = NDArray[np.floating[Any]]
Complex = NDArray[np.complexfloating[Any, Any]]
Index = NDArray[np.integer[Any]]

RATE = 16_000
BLOCK = 512
BLOCK_S = BLOCK / RATE
# Of the chair's own tones. Halfway between two bins, they leak least under the STFT's window.
TONE_HZ = 96.5 * RATE / BLOCK

SCORE_SCALE = 6.0


class Talker(StrEnum):
    """Whose speech a block holds."""

    NOBODY = "nobody"
    RIDER = "rider"  # the paper's user flag
    NEAR = "near"  # outside the rider's area, but close enough to say "stop"
    FAR = "far"


@dataclass(frozen=True)
class Voice:
    """The localiser's verdict on a block, which every later stage passes on.

    `rider_score` runs from -1 to 1, and is positive where the rider is probably speaking: it is the
    tanh of their log odds over SCORE_SCALE. `strength` is the probability that the rider or anybody
    near is speaking. The paper's localiser gives its threshold's excess and its Q instead.
    """

    talker: Talker
    rider_score: float
    strength: float


@dataclass(frozen=True, eq=False)
class Localization:
    """`position` (xyz) is where to listen. `noise_directions` is (source, azimuth and elevation)
    in radians. `failed_microphones` are channels, from 0, that are being left out."""

    voice: Voice
    position: Real
    noise_directions: Real
    failed_microphones: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Enhanced:
    """`samples` is float32, (BLOCK,)."""

    voice: Voice
    samples: Real


@dataclass(frozen=True, eq=False)
class Cepstra:
    """Both are float32, (frame, coefficient), with the three or four frames that a block ends."""

    voice: Voice
    noisy: Real
    compensated: Real


class Rejection(StrEnum):
    """Why something that was heard is no command."""

    NOT_RIDER = "not the rider"
    NOT_COMMAND = "not a command"
    UNSURE = "unsure"
    # These two are given while the rider is still speaking, not afterwards.
    SHOUT = "shout"
    URGENT = "urgent"  # "no", "wait" or "help", or any one sound that is repeated or held


@dataclass(frozen=True)
class Decision:
    """Either a `command` to obey, or the `rejection` of what was heard.

    `word` is the word heard or the best guess at it, if any; `confidence` is from 0 to 1.
    `lone` marks a single short utterance of the rider's, with quiet before and after it.
    `onset_s` is how long before the end of this block the utterance began.
    """

    command: str = ""
    rejection: Rejection | None = None
    word: str = ""
    confidence: float = 0.0
    duration_s: float = 0.0
    lone: bool = False
    onset_s: float = 0.0
