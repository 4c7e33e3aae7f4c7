"""The probability of known pronunciations, given the network's CTC output."""

from collections.abc import Sequence

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.phones import Pronunciation


class CtcScorer:
    """Every pronunciation is a row of states: its phones, with a blank before, between and after.

    The methods take probabilities (frame, phone). Windows are short enough for the sums to stay
    in double precision without logarithms.
    """

    def __init__(self, pronunciations: Sequence[Pronunciation]) -> None:
        rows = [[0, *(state for phone in each for state in (phone, 0))] for each in pronunciations]
        self._labels = labels = np.concatenate(rows)
        self._ends = np.cumsum([len(row) for row in rows]) - 1
        self._starts = np.append(0, self._ends[:-1] + 1)
        self._may_step = np.ones(len(labels) - 1)
        self._may_step[self._ends[:-1]] = 0
        self._may_skip = (labels[2:] != labels[:-2]) * self._may_step[1:] * self._may_step[:-1]

    def alone(self, posteriors: Real) -> Real:
        """For each pronunciation, the probability that the window holds it and nothing else."""
        forward = self._at_start()
        for outputs in posteriors[:, self._labels]:
            forward = (forward + self._entering(forward)) * outputs
        return forward[self._ends] + forward[self._ends - 1]

    def anywhere(self, posteriors: Real) -> tuple[Real, float]:
        """Whatever else was said: the probability (frame, pronunciation) that a pronunciation ends
        there, and the probability that the window ends in the middle of one."""
        forward, endings = self._at_start(), []
        for outputs in posteriors[:, self._labels]:
            entering = self._entering(forward) * outputs
            forward = forward * outputs + entering
            forward[self._starts] = 1 - outputs[self._starts + 1]  # anything but the first phone
            endings.append(entering[self._ends - 1])
        forward[self._starts] = forward[self._ends] = forward[self._ends - 1] = 0
        return np.array(endings), float(forward.sum())

    def _at_start(self) -> Real:
        forward = np.zeros(len(self._labels))
        forward[self._starts] = 1
        return forward

    def _entering(self, forward: Real) -> Real:
        entering = np.zeros_like(forward)
        entering[1:] = forward[:-1] * self._may_step
        entering[2:] += forward[:-2] * self._may_skip
        return entering
