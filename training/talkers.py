"""Train the talker model.

Its features depend on its own earlier verdicts, which decide what is learnt as noise. So it is
trained in rounds (DAgger; Ross et al., 2011): first on scenes that were heard with the true labels
and some deliberate errors, and then also on scenes that it has heard itself.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from sound_localizer.features import FEATURES, OUTLINES
from sound_localizer.neural import TalkerTracker
from training.hardware import DEVICE, batched, in_parallel
from training.talker_network import TalkerNetwork
from training.talker_scenes import SCENES_FOR_A_LAYOUT, draw_scene, surroundings
from wheelchair_core.blocks import BLOCK, Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.inference import RecurrentModel

_BATCH, _BLOCKS = 64, 80
_HEAD_WEIGHTS = 1.0, 0.5, 0.2, 0.45
# Noise of these sizes on the spectral and the spatial features is a regulariser.
_JITTER = (0.15,) * OUTLINES.stop + (0.03,) * (FEATURES - OUTLINES.stop)


def hear_scenes(
    seeds: range,
    noises: Sequence[Sequence[Real]],
    words: Sequence[Real],
    talk: Sequence[Real],
    model: Path | None,
    path: Path,
) -> None:
    """Save the features and labels of a scene for each seed, as the `model` hears them."""

    def hear(run: range) -> list[tuple[Real, Real]]:
        return [
            _hear(array, *draw_scene(around, words, talk, rng), model, rng)
            for array, around, rng in surroundings(run, noises, talk)
        ]

    heard = chain(*in_parallel(hear, batched(len(seeds), SCENES_FOR_A_LAYOUT, seeds.start)))
    features, labels = map(np.stack, zip(*heard, strict=True))
    np.savez(path, features=features, labels=labels)


def _hear(
    array: MicArray, audio: Real, labels: Real, weights: Path | None, rng: Generator
) -> tuple[Real, Real]:
    model = RecurrentModel(weights).push if weights else None
    features = np.zeros((len(labels), FEATURES), np.float16)
    truth, reached = np.nan_to_num(labels, nan=1), np.full_like(labels, np.nan)
    swapped = np.repeat(rng.random(len(truth) // 50 + 1) < 0.2, 50)

    def listen(block_features: Real) -> Real:
        features[block], reached[block] = block_features[0], labels[block]
        if model:
            return model(block_features)
        rider, near, far = truth[block]
        return 8 * np.array([[max(near, far), rider, 0] if swapped[block] else truth[block]]) - 4

    tracker = TalkerTracker(array, listen)
    for block, samples in enumerate(audio.reshape(-1, BLOCK, array.channels)):  # noqa: B007
        tracker.push(samples)
    return features, reached


def train_talkers(heard: Sequence[Path], steps: int, path: Path) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    features, labels = (
        torch.from_numpy(np.concatenate([np.load(each)[name] for each in heard])).to(DEVICE)
        for name in ("features", "labels")
    )
    anybody = labels.nan_to_num(0.5).amax(dim=2, keepdim=True)
    labels = torch.cat([labels, anybody.masked_fill(anybody == 0.5, torch.nan)], dim=2)
    head_weights, jitter = (torch.tensor(each).to(DEVICE) for each in (_HEAD_WEIGHTS, _JITTER))
    network = TalkerNetwork()
    integers, normal = (partial(each, device=DEVICE) for each in (torch.randint, torch.randn))
    offsets, last = torch.arange(_BLOCKS, device=DEVICE)[:, None], labels.shape[1] - _BLOCKS

    def loss() -> Tensor:
        scenes = integers(len(labels), [_BATCH])
        blocks = integers(-20, last + 20, [_BATCH]).clamp(0, last) + offsets
        inputs, wanted = features[scenes, blocks].float(), labels[scenes, blocks]
        inputs += jitter * (normal(_BATCH, FEATURES) + 0.6 * normal(_BLOCKS, 1, FEATURES))
        return functional.binary_cross_entropy_with_logits(
            network(inputs)[0], wanted.nan_to_num(), head_weights * wanted.isfinite()
        )

    network.fit(loss, steps, peak_rate=8e-3, decay=0.2)
    network.export(path)
