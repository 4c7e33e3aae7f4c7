"""The GMM-HMM of clean speech, which the compensator and the paper's recogniser share.

Every phone has three states, left to right. The first LOOP_STATES output densities ignore the
neighbouring phones and form a phone loop; the others are tied triphone states.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wheelchair_core.blocks import Index, Real
from wheelchair_core.cepstrum import to_cepstra
from wheelchair_core.phones import PHONES

STATES = 3
LOOP_STATES = STATES * len(PHONES)
STATIC = 13  # cepstral coefficients that the densities cover, before their two derivatives
FLOOR = -11.5  # log power: 50 dB below the speech, so that every kind of silence looks alike
SHIPPED = Path(__file__).with_name("models") / "hmm.npz"


@dataclass(frozen=True, eq=False)
class Mixtures:
    """Equation 14: diagonal Gaussians, (state, component) and (state, component, feature)."""

    log_weights: Real
    means: Real
    variances: Real

    def select(self, states: Index | slice, features: slice = slice(None)) -> "Mixtures":
        means, variances = self.means[states, :, features], self.variances[states, :, features]
        return Mixtures(self.log_weights[states], means, variances)


class Scorer:
    """Mixtures, rearranged so that one matrix product scores every Gaussian on every frame."""

    def __init__(self, mixtures: Mixtures) -> None:
        means, variances = mixtures.means.swapaxes(0, 1), mixtures.variances.swapaxes(0, 1)
        spread = (means**2 / variances + np.log(2 * np.pi * variances)).sum(axis=2)
        self._constant = mixtures.log_weights.T - spread / 2
        factors = np.concatenate([means / variances, -0.5 / variances], axis=2)
        self._factors = factors.reshape(-1, factors.shape[2]).T

    def components(self, features: Real) -> Real:
        """log(w N(x)), (frame, component, state)."""
        scores = np.concatenate([features, features**2], axis=1) @ self._factors
        return scores.reshape(-1, *self._constant.shape) + self._constant

    def states(self, features: Real) -> Real:
        """log b(x), (frame, state)."""
        return log_sum(self.components(features))


def log_sum(scores: Real) -> Real:
    """log(sum(exp(scores))) over axis 1."""
    best = scores.max(axis=1)
    return best + np.log(np.exp(np.maximum(scores - best[:, None], -30)).sum(axis=1))


@dataclass(frozen=True, eq=False)
class Hmm:
    """`stay` is each state's probability of lasting another frame. `tying` gives the state for
    (left phone, phone, right phone, position). `loop_spectra` (state, component, band) is the
    mean log-mel spectrum of each Gaussian in the phone loop."""

    mixtures: Mixtures
    stay: Real
    tying: Index
    loop_spectra: Real

    def save(self, path: Path) -> None:
        arrays = vars(self.mixtures) | {k: v for k, v in vars(self).items() if k != "mixtures"}
        np.savez_compressed(path, **arrays)

    def chain(self, states: Index) -> Real:
        """Log transitions (from, to) along a row of states. The last one leads nowhere."""
        stay = self.stay[states]
        with np.errstate(divide="ignore"):
            return np.log(np.diag(stay) + np.diag(1 - stay[:-1], 1))

    def phone_loop(self) -> Real:
        """Log transitions (from, to) of the loop in which any phone follows any other."""
        transitions = self.chain(np.arange(LOOP_STATES))
        leave = 1 - self.stay[STATES - 1 : LOOP_STATES : STATES]
        transitions[STATES - 1 :: STATES, ::STATES] = np.log(leave[:, None] / len(PHONES))
        return transitions


@cache
def load_hmm(path: Path = SHIPPED) -> Hmm:
    """The file holds plain arrays: loading it runs no code."""
    with np.load(path, allow_pickle=False) as file:
        mixtures = Mixtures(file["log_weights"], file["means"], file["variances"])
        return Hmm(mixtures, file["stay"], file["tying"], file["loop_spectra"])


def viterbi_step(forward: Real, transitions: Real, outputs: Real) -> Real:
    """The log forward path probabilities, one frame on."""
    return (transitions + forward[:, None]).max(axis=0) + outputs


def static_features(log_mel: Real) -> Real:
    """The cepstra that the densities cover, for speech at level 0."""
    return to_cepstra(np.maximum(log_mel, FLOOR))[:, :STATIC]


def hmm_features(log_mel: Real) -> Real:
    """Static cepstra and their first and second regression slopes, for speech at level 0."""
    static = static_features(log_mel)
    slope = _slope(static)
    return np.concatenate([static, slope, _slope(slope)], axis=1)


def _slope(rows: Real) -> Real:
    padded = np.pad(rows, ((2, 2), (0, 0)), mode="edge")
    return (padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])) / 10
