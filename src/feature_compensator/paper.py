"""The paper's feature compensation as a stage: enhanced audio to cepstra, noisy and compensated."""

from collections import deque

import numpy as np

from feature_compensator.compensation import Compensation
from feature_compensator.settings import CompensatorSettings
from wheelchair_core.blocks import BLOCK_S, Cepstra, Enhanced, Real, Talker
from wheelchair_core.cepstrum import LogMelStream, frame_power, speech_level, to_cepstra
from wheelchair_core.hmm import load_hmm

_GUARD = 6  # blocks before and after a voice that do not count as noise
_REFRESH = 12  # blocks of new noise between adaptations
_LEVEL_BLOCKS = 24  # the latest blocks of speech, which give its level
_LEVEL_TOLERANCE = 0.7  # in log power: 3 dB
_ASSUMED_SNR = 2.3  # in log power: 10 dB, until somebody has spoken


class PaperCompensator:
    """Keeps the compensation adapted to the noise before each utterance, and to the voice's level.

    The paper's microphones have a fixed gain, so it needs no such level. Its methods A and C leave
    the features as they are.
    """

    def __init__(self, settings: CompensatorSettings) -> None:
        self._stream = LogMelStream()
        uncompensated = settings.method in ("single", "array")
        self._compensation = None if uncompensated else Compensation(load_hmm())
        self._undecided: deque[Real] = deque()
        self._noise: deque[Real] = deque(maxlen=round(settings.noise_window_s / BLOCK_S))
        self._speech: deque[Real] = deque(maxlen=_LEVEL_BLOCKS)
        self._quiet_blocks = _GUARD
        self._noise_blocks = 0

    def process(self, enhanced: Enhanced) -> Cepstra:
        log_mel = self._stream.push(enhanced.samples)
        noisy = to_cepstra(log_mel)
        if not self._compensation:
            return Cepstra(enhanced.voice, noisy, noisy)
        if enhanced.voice.talker is Talker.RIDER:
            self._hear_speech(log_mel, self._compensation)
        else:
            self._hear_noise(log_mel, self._compensation)
        return Cepstra(enhanced.voice, noisy, to_cepstra(self._compensation.apply(log_mel)))

    def _hear_speech(self, log_mel: Real, compensation: Compensation) -> None:
        begins = self._quiet_blocks >= _GUARD
        self._quiet_blocks = 0
        self._undecided.clear()
        self._speech.append(frame_power(log_mel))
        level = speech_level(np.concatenate(self._speech))
        if begins:
            compensation.restart()  # Equation 18 counts frames from here.
        if self._noise and abs(level - compensation.level) > _LEVEL_TOLERANCE:
            compensation.adapt(np.concatenate(self._noise), level)

    def _hear_noise(self, log_mel: Real, compensation: Compensation) -> None:
        self._quiet_blocks += 1
        if self._quiet_blocks > _GUARD:
            self._undecided.append(log_mel)
        if len(self._undecided) <= _GUARD:
            return
        self._noise.append(self._undecided.popleft())
        if self._noise_blocks % _REFRESH == 0:
            noise = np.concatenate(self._noise)
            assumed = speech_level(frame_power(noise)) + _ASSUMED_SNR
            compensation.adapt(noise, compensation.level if self._speech else assumed)
        self._noise_blocks += 1
