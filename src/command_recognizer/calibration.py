"""From raw scores to probabilities, by multinomial logistic regression.

training/calibration.py fits the weights on simulated rides.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import log
from pathlib import Path

import numpy as np

from wheelchair_core.blocks import Real

SHIPPED = Path(__file__).with_name("models") / "calibration.json"


class Calibration:
    """`weights` has a matrix (alternative, score) for each question. A row gives the log odds of
    one alternative against "yes", and its last column is the bias."""

    def __init__(self, weights: Mapping[str, Sequence[Sequence[float]]]) -> None:
        self._weights = {question: np.array(rows) for question, rows in weights.items()}

    def posteriors(self, question: str, scores: Sequence[float] | Real) -> Real:
        """The probability of "yes", and then of each alternative."""
        log_odds = np.append(0, self._weights[question] @ np.append(scores, 1))
        odds = np.exp(log_odds - log_odds.max())
        return odds / odds.sum()

    def probability(self, question: str, scores: Sequence[float] | Real) -> float:
        return float(self.posteriors(question, scores)[0])


@cache
def load_calibration() -> Calibration:
    return Calibration(json.loads(SHIPPED.read_text("utf-8")))


def logit(probability: float) -> float:
    """The log odds, kept within about 14 of even."""
    return log((probability + 1e-6) / (max(1 - probability, 0) + 1e-6))
