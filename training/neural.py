"""Fine-tune the encoder with CTC, and export it for onnxruntime with 8-bit weights."""

import logging
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn import functional

from training.encoder import Encoder, pretrained
from training.examples import Example, Examples
from wheelchair_core.cepstrum import BANDS

_BATCH_FRAMES = 2400
# The share of each length, in frames. Having only a few keeps the matrix kernels cached.
_WINDOWS = {64: 0.12, 88: 0.26, 100: 0.26, 112: 0.18, 128: 0.11, 160: 0.05, 228: 0.02}
_PEAK_RATE = 1.1e-4  # twice this wipes out much of what Whisper knew
_WARM_UP = 60  # steps
_ALIGNED_WEIGHT = 0.3
_CHECKPOINT_EVERY = 100  # steps


def _loss(model: Encoder, batch: list[Example]) -> torch.Tensor:
    ctc, aligned, _ = model(torch.from_numpy(np.stack([each.features for each in batch])))
    phones = torch.from_numpy(np.concatenate([each.phones for each in batch])).long()
    lengths = [ctc.shape[1]] * len(batch), [len(each.phones) for each in batch]
    total = functional.ctc_loss(ctc.transpose(0, 1), phones, *lengths, 0, "sum", zero_infinity=True)
    frames = torch.from_numpy(np.stack([each.aligned for each in batch])).long()
    guide = functional.cross_entropy(aligned.transpose(1, 2), frames, reduction="sum")
    return (total + _ALIGNED_WEIGHT * guide) / len(batch)


def fine_tune(examples: Examples, steps: int, checkpoint: Path) -> None:
    """Train up to `steps`, carrying on from `checkpoint` if it exists."""
    model, done = pretrained(), 0
    body = [value for name, value in model.named_parameters() if not name.startswith("heads")]
    body = [value for value in body if value.requires_grad]
    groups = [{"params": body, "boost": 1}, {"params": model.heads.parameters(), "boost": 10}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    rng, losses = np.random.default_rng(done), []
    for step in range(done + 1, steps + 1):
        left = 1 - step / steps
        for group in optimizer.param_groups:
            group["lr"] = group["boost"] * _PEAK_RATE * min(step / _WARM_UP, 1, left / 0.7 + 0.01)
        frames = int(rng.choice(list(_WINDOWS), p=list(_WINDOWS.values())))
        # The compensation is slow to compute and quick to learn, so most of it comes last. The
        # model also learns to do without.
        compensated = rng.random(_BATCH_FRAMES // frames) < (0.1 if left > 0.15 else 0.7)
        loss = _loss(model, [examples.draw(frames, each, rng) for each in compensated])
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0, foreach=True)
        optimizer.step()
        losses.append(loss.item())
        if step % 50 == 0:
            logging.info("step %d of %d: loss %.2f", step, steps, np.mean(losses[-50:]))
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def export(checkpoint: Path, path: Path) -> None:
    model, full_precision = Encoder().eval(), checkpoint.with_suffix(".onnx")
    model.load_state_dict(torch.load(checkpoint)["model"])
    torch.onnx.export(
        model,
        (torch.zeros(1, 100, 2 * BANDS),),
        full_precision,
        input_names=["features"],
        output_names=["phones", "aligned", "sounds"],
        dynamic_axes={"features": {1: "frames"}},
        opset_version=20,
        dynamo=False,
    )
    # Seven bits of range keep processors without VNNI from saturating.
    quantize_dynamic(
        full_precision, path, ["MatMul"], True, reduce_range=True, weight_type=QuantType.QInt8
    )
