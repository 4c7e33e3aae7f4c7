"""Train the feature compensator's mask estimator."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from feature_compensator.enhancer import MaskFeatures
from feature_compensator.settings import CompensatorSettings
from training.examples import Examples
from training.hardware import DEVICE, in_parallel
from training.recurrent import Recurrent
from wheelchair_core.blocks import Real
from wheelchair_core.cepstrum import BANDS

_DEEPEST = 4.0  # The mask takes at most this much log power away, which is 17 dB.
_BATCH, _FRAMES = 16, 160


class EnhancerNetwork(Recurrent):
    def __init__(self) -> None:
        super().__init__(2 * BANDS, 96, BANDS)

    def forward(self, features: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor]:
        logits, state = super().forward(features, state)
        return -_DEEPEST * logits.sigmoid(), state


def _inputs(noisy: Real) -> Real:
    """(frame, window, feature) from log-mel windows (window, frame, band)."""
    return MaskFeatures(CompensatorSettings()).push(noisy.swapaxes(0, 1))


@torch.no_grad()
def enhance(network: EnhancerNetwork, noisy: Real) -> Real:
    """Log-mel windows (window, frame, band) with the mask applied."""
    return noisy + network(torch.from_numpy(_inputs(noisy)))[0].transpose(0, 1).numpy()


def train_enhancer(examples: Examples, steps: int, path: Path) -> None:
    def draw(seed: int) -> tuple[Real, Real]:
        rng = np.random.default_rng(seed)
        batch = [examples.draw(_FRAMES, rng, with_clean=True) for _ in range(_BATCH)]
        noisy, clean = (np.stack([getattr(e, name) for e in batch]) for name in ("noisy", "clean"))
        return _inputs(noisy), (clean - noisy).clip(-_DEEPEST, 0).swapaxes(0, 1)

    def loss() -> Tensor:
        inputs, wanted = (torch.from_numpy(each).to(DEVICE) for each in next(batches))
        errors = network(inputs)[0] - wanted
        # Speech that is masked away is lost for good, so that error counts double.
        return (errors.square() * (1 + (errors < 0))).mean()

    torch.manual_seed(0)
    network, batches = EnhancerNetwork(), in_parallel(draw, range(steps))
    network.fit(loss, steps, peak_rate=5e-3, decay=0.05)
    network.export(path)


def load_enhancer(path: Path) -> EnhancerNetwork:
    network = EnhancerNetwork()
    network.load_state_dict(torch.load(path.with_suffix(".pt")))
    return network
