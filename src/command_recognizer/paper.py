"""The paper's recogniser: each of the user's utterances, decoded with the HMM of clean speech."""

from dataclasses import replace
from math import tanh

import numpy as np

from command_recognizer.settings import RecognizerSettings
from command_recognizer.utterances import Segmenter, Utterance, compensated_log_mel
from command_recognizer.viterbi import ViterbiDecoder
from command_recognizer.vocabulary import load_vocabulary
from command_recognizer.vocal_tract import mel_warp
from wheelchair_core.blocks import BLOCK_S, Cepstra, Decision, Rejection, Talker
from wheelchair_core.cepstrum import frame_power, speech_level
from wheelchair_core.commands import STOP
from wheelchair_core.hmm import hmm_features, load_hmm

_LONGEST_S = 1.5
_HANGOVER = 8  # blocks
_MASKING = -9.0  # A floor 39 dB below the speech hides what the room and the hiss leave there.
_WARPS = [mel_warp(factor) for factor in (0.85, 0.92, 1.0, 1.08)]
_COMMANDS = ("forward", "backward", "left", "right", STOP)  # the paper has no others


class PaperRecognizer:
    def __init__(self, settings: RecognizerSettings) -> None:
        self._filler_margin = settings.filler_margin
        self._segmenter = Segmenter({Talker.RIDER}, _HANGOVER, _LONGEST_S)
        self._words = [w for w in load_vocabulary(settings.language) if w.command in _COMMANDS]
        self._decoder = ViterbiDecoder(load_hmm(), [word.pronunciation for word in self._words])

    def interrupt(self) -> None:
        self._segmenter.interrupt()

    def process(self, block: Cepstra) -> list[Decision]:
        utterance = self._segmenter.push(block)
        if not utterance:
            return []
        onset_s = utterance.duration_s + _HANGOVER * BLOCK_S
        return [replace(self._decode(utterance), onset_s=onset_s)]

    def _decode(self, utterance: Utterance) -> Decision:
        duration_s = utterance.duration_s
        if duration_s > _LONGEST_S:
            return Decision(rejection=Rejection.NOT_COMMAND, duration_s=duration_s)
        log_mel = compensated_log_mel(utterance.blocks)
        log_mel = np.logaddexp(log_mel - speech_level(frame_power(log_mel)), _MASKING)
        fits = [self._decoder.margins(hmm_features(log_mel @ warp)) for warp in _WARPS]
        margins = np.max(fits, axis=0) / len(log_mel) - self._filler_margin
        word, confidence = self._words[margins.argmax()], (1 + tanh(margins.max() / 2)) / 2
        if margins.max() < 0:
            return Decision("", Rejection.NOT_COMMAND, word.text, confidence, duration_s, True)
        return Decision(word.command, None, word.text, confidence, duration_s, True)
