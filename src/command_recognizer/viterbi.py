"""Viterbi decoding of one utterance: each word's triphone HMM against a filler model."""

from collections.abc import Sequence

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.hmm import LOOP_STATES, STATES, Hmm, Scorer, viterbi_step
from wheelchair_core.phones import Pronunciation


class ViterbiDecoder:
    """Every pronunciation is a row of states, with silence before and after. The filler is the
    phone loop, which fits anything fairly well; a word that was really said fits better."""

    def __init__(self, hmm: Hmm, pronunciations: Sequence[Pronunciation]) -> None:
        silence = np.arange(STATES)
        rows = []
        for pronunciation in pronunciations:
            context = (0, *pronunciation, 0)
            word = hmm.tying[context[:-2], context[1:-1], context[2:]].ravel()
            rows.append(np.concatenate([silence, word, silence]))
        states = np.concatenate(rows)
        self._ends = np.cumsum([len(row) for row in rows]) - 1
        self._starts = np.append(0, self._ends[:-1] + 1)
        self._words = hmm.chain(states)
        self._words[self._ends[:-1], self._starts[1:]] = -np.inf
        self._filler = hmm.phone_loop()
        self._scorer = Scorer(hmm.mixtures.select(np.append(np.arange(LOOP_STATES), states)))

    def margins(self, features: Real) -> Real:
        """By how much each pronunciation's log-likelihood exceeds the filler's."""
        filler: Real = np.zeros(LOOP_STATES, np.float32)
        words: Real = np.full(len(self._words), -np.inf, np.float32)
        words[self._starts] = 0
        for outputs in self._scorer.states(features):
            filler = viterbi_step(filler, self._filler, outputs[:LOOP_STATES])
            words = viterbi_step(words, self._words, outputs[LOOP_STATES:])
        return words[self._ends] - filler.max()
