"""Noticing that the rider is much louder than usual."""

import numpy as np

from command_recognizer.utterances import Utterance, block_power, noisy_log_mel
from wheelchair_core.blocks import Cepstra, Talker
from wheelchair_core.cepstrum import frame_power, speech_level

_LASTS = 3  # blocks; a plosive is loud for fewer
_MEMORY = 0.7  # of the usual level, per command


class ShoutDetector:
    """The usual level is that of the rider's moves, since the chair moves only after one."""

    def __init__(self, shout_db: float) -> None:
        self._excess = shout_db / 10 * np.log(10)
        self._usual: float | None = None
        self._loud_blocks = 0

    def learn(self, command: Utterance) -> None:
        level = speech_level(frame_power(noisy_log_mel(command.spoken)))
        self._usual = level if self._usual is None else level + _MEMORY * (self._usual - level)

    def push(self, block: Cepstra) -> bool:
        """True once in each shout. A frightened rider may well have left their area."""
        loud = (
            self._usual is not None
            and block.voice.talker in (Talker.RIDER, Talker.NEAR)
            and np.log(block_power(block)) > self._usual + self._excess
        )
        self._loud_blocks = self._loud_blocks + 1 if loud else 0
        return self._loud_blocks == _LASTS
