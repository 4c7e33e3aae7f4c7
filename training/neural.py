"""Fine-tune the encoder, and export it for onnxruntime with 8-bit weights."""

import logging
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn import functional

from training.drawing_back import drawn_back
from training.encoder import Encoder, from_weights, pretrained
from training.examples import Example, Examples
from training.pruning import pruned
from training.word_loss import WordLoss
from wheelchair_core.cepstrum import BANDS

_BATCH_FRAMES = 2400
# The share of each length, in frames. Having only a few keeps the matrix kernels cached.
_WINDOWS = {64: 0.1, 88: 0.24, 100: 0.26, 112: 0.2, 128: 0.13, 160: 0.05, 228: 0.02}
_PEAK_RATE = 1e-4  # twice this wipes out much of what Whisper knew
_BOOSTS = {"heads": 10, "first": 0.3, "second": 0.3, "layers.0": 0.4, "layers.1": 0.6}
_BACK = 0.3  # of the way to Whisper, at the end. More training after that undoes the gain
_WARM_UP = 100  # steps
_ALIGNED_WEIGHT = 0.3
_WORD_WEIGHT = 1.5
_ANCHOR_WEIGHT = 0.1  # of CTC on the word head, so that it also knows words that are in no list
_CHECKPOINT_EVERY = 200  # steps


def _losses(model: Encoder, batch: list[Example], word_loss: WordLoss) -> torch.Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        ctc, words, aligned, _ = model(_features(batch))
    phones = torch.from_numpy(np.concatenate([each.phones for each in batch])).long()
    lengths = [ctc.shape[1]] * len(batch), [len(each.phones) for each in batch]
    spelling, anchor = (
        functional.ctc_loss(head.transpose(0, 1), phones, *lengths, 0, "sum", zero_infinity=True)
        for head in (ctc, words)
    )
    frames = torch.from_numpy(np.stack([each.aligned for each in batch])).long()
    guide = functional.cross_entropy(aligned.transpose(1, 2), frames, reduction="sum")
    choice = word_loss(words, batch)
    losses = [spelling, _ALIGNED_WEIGHT * guide, _WORD_WEIGHT * choice, _ANCHOR_WEIGHT * anchor]
    return torch.stack(losses) / len(batch)


def _optimizer(model: Encoder) -> torch.optim.Optimizer:
    groups = []
    for name, value in model.named_parameters():
        boost = next((boost for part, boost in _BOOSTS.items() if name.startswith(part)), 1)
        groups.append({"params": [value], "boost": boost})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _features(batch: list[Example]) -> torch.Tensor:
    return torch.from_numpy(np.stack([each.features for each in batch]))


def fine_tune(examples: Examples, steps: int, checkpoint: Path) -> None:
    """Train up to `steps`, carrying on from `checkpoint` if it exists."""
    torch.set_flush_denormal(True)
    saved = torch.load(checkpoint) if checkpoint.exists() else {}
    model = from_weights(saved["model"]) if saved else pretrained()
    optimizer, word_loss = _optimizer(model), WordLoss(examples)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
    done, prune_after = saved.get("step", 0), steps // 4
    rng, recent = np.random.default_rng(done), []
    for step in range(done + 1, steps + 1):
        if step == prune_after + 1:
            batches = ([examples.draw(100, False, rng) for _ in range(24)] for _ in range(16))
            model = pruned(model, map(_features, batches))
            optimizer = _optimizer(model)
        left, age = 1 - step / steps, step - prune_after * (step > prune_after)
        for group in optimizer.param_groups:
            group["lr"] = group["boost"] * _PEAK_RATE * min(age / _WARM_UP, 1, left / 0.75 + 0.01)
        frames = int(rng.choice(list(_WINDOWS), p=list(_WINDOWS.values())))
        # The compensation is slow to compute and quick to learn, so most of it comes last. The
        # model also learns to do without.
        compensated = rng.random(_BATCH_FRAMES // frames) < (0.15 if left > 0.15 else 0.7)
        batch = [examples.draw(frames, each, rng) for each in compensated]
        losses = _losses(model, batch, word_loss)
        optimizer.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0, foreach=True)
        optimizer.step()
        recent.append(losses.tolist())
        if step % 100 == 0:
            logging.info("step %d of %d: losses %s", step, steps, np.mean(recent, 0).round(2))
            recent.clear()
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def export(checkpoint: Path, path: Path) -> None:
    full_precision = checkpoint.with_suffix(".onnx")
    torch.onnx.export(
        drawn_back(from_weights(torch.load(checkpoint)["model"]), _BACK).eval(),
        (torch.zeros(1, 100, 2 * BANDS),),
        full_precision,
        input_names=["features"],
        output_names=["phones", "words", "aligned", "sounds"],
        dynamic_axes={"features": {1: "frames"}},
        opset_version=20,
        dynamo=False,
    )
    # Seven bits of range keep processors without VNNI from saturating.
    quantize_dynamic(
        full_precision, path, ["MatMul"], True, reduce_range=True, weight_type=QuantType.QInt8
    )
