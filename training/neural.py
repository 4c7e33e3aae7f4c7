"""Fine-tune the encoder, and export it for onnxruntime with 8-bit weights."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn import functional

from command_recognizer.network import network_input
from training.encoder import Encoder, from_weights, pretrained
from training.enhancer import EnhancerNetwork, enhance
from training.examples import CONTEXT, Examples
from training.hardware import DEVICE, in_parallel
from training.interpolation import interpolated
from training.pruning import pruned
from training.word_loss import WordLoss
from wheelchair_core.blocks import Index, Real
from wheelchair_core.cepstrum import BANDS
from wheelchair_core.phones import Pronunciation

_SEED = 0
# The share of each length, in frames. Having only a few keeps the matrix kernels cached.
_WINDOWS = {64: 0.1, 88: 0.24, 100: 0.26, 112: 0.2, 128: 0.13, 160: 0.05, 228: 0.02}
_PEAK_RATE = 1.1e-4  # Twice this wipes out much of what Whisper knew.
_BOOSTS = {"heads": 10, "trust": 20, "first": 0.3, "second": 0.3, "layers.0": 0.4, "layers.1": 0.6}
_TOWARDS_WHISPER = 0.2  # The weights are interpolated by this share at the end.
_WARM_UP = 100  # steps
_ALIGNED_WEIGHT = 0.3
_WORD_WEIGHT = 1.5
_ANCHOR_WEIGHT = 0.1  # of CTC on the word head, so that it also knows words that are in no list
_CHECKPOINT_EVERY = 500  # steps


@dataclass(frozen=True)
class _Batch:
    """The network's input (window, frame, feature), and its examples' labels."""

    features: Real
    phones: list[Index]
    aligned: Index
    words: list[Pronunciation]
    kinds: list[str]

    def inputs(self) -> torch.Tensor:
        return torch.from_numpy(self.features).to(DEVICE).float()


def _draw(examples: Examples, enhancer: EnhancerNetwork, size: int, seed: int) -> _Batch:
    """Windows of one length, with about `size` frames between them."""
    rng = np.random.default_rng([_SEED, seed])
    frames = int(rng.choice(list(_WINDOWS), p=list(_WINDOWS.values())))
    drawn = [examples.draw(frames, rng) for _ in range(size // frames)]
    noisy = np.stack([each.noisy for each in drawn])
    pairs = zip(noisy[:, CONTEXT:], enhance(enhancer, noisy)[:, CONTEXT:], strict=True)
    return _Batch(
        np.stack([network_input(*pair) for pair in pairs], dtype=np.float16),
        [each.phones for each in drawn],
        np.stack([each.aligned for each in drawn]),
        [each.word for each in drawn],
        [each.kind for each in drawn],
    )


def _losses(model: Encoder, batch: _Batch, word_loss: WordLoss) -> torch.Tensor:
    quick = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=quick):
        ctc, words, aligned, _ = model(batch.inputs())
    phones, frames = (
        torch.from_numpy(each).to(DEVICE).long()
        for each in (np.concatenate(batch.phones), batch.aligned)
    )
    lengths = [ctc.shape[1]] * len(ctc), [*map(len, batch.phones)]
    pronunciation, anchor = (
        functional.ctc_loss(head.transpose(0, 1), phones, *lengths, 0, "sum", zero_infinity=True)
        for head in (ctc, words)
    )
    guide = functional.cross_entropy(aligned.transpose(1, 2), frames, reduction="sum")
    choice = word_loss(words, batch.words, batch.kinds)
    losses = [
        pronunciation,
        _ALIGNED_WEIGHT * guide,
        _WORD_WEIGHT * choice,
        _ANCHOR_WEIGHT * anchor,
    ]
    return torch.stack(losses) / len(ctc)


def _optimizer(model: Encoder) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, value in model.named_parameters():
        groups[next((b for part, b in _BOOSTS.items() if name.startswith(part)), 1)].append(value)
    options = [{"params": values, "boost": boost} for boost, values in groups.items()]
    return torch.optim.AdamW(options, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def fine_tune(
    examples: Examples, enhancer: EnhancerNetwork, steps: int, batch_frames: int, checkpoint: Path
) -> None:
    """Train up to `steps`, carrying on from `checkpoint` if it exists."""
    torch.set_flush_denormal(True)
    torch.manual_seed(_SEED)
    saved = torch.load(checkpoint, DEVICE) if checkpoint.exists() else {}
    model = (from_weights(saved["model"]) if saved else pretrained()).to(DEVICE)
    optimizer, word_loss = _optimizer(model), WordLoss(examples)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
    draw = partial(_draw, examples, enhancer, batch_frames)
    to_do, prune_after = range(saved.get("step", 0) + 1, steps + 1), steps // 8
    recent = []
    for step, batch in zip(to_do, in_parallel(draw, to_do), strict=True):
        if step == prune_after + 1:
            model = pruned(model, (draw(steps + n).inputs() for n in range(1, 5))).to(DEVICE)
            optimizer = _optimizer(model)
        left, age = 1 - step / steps, step - prune_after * (step > prune_after)
        for group in optimizer.param_groups:
            group["lr"] = group["boost"] * _PEAK_RATE * min(age / _WARM_UP, 1, left / 0.75 + 0.01)
        losses = _losses(model, batch, word_loss)
        optimizer.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0, foreach=True)
        optimizer.step()
        recent.append(losses.tolist())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            logging.info("step %d of %d: losses %s", step, steps, np.mean(recent, 0).round(2))
            recent.clear()
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def export(checkpoint: Path, path: Path, towards_whisper: float = _TOWARDS_WHISPER) -> None:
    full_precision = checkpoint.with_suffix(".onnx")
    trained = from_weights(torch.load(checkpoint, "cpu")["model"])
    torch.onnx.export(
        interpolated(trained, towards_whisper).eval(),
        (torch.zeros(1, 100, 2 * BANDS),),
        full_precision,
        input_names=["features"],
        output_names=["phones", "words", "aligned", "embeddings"],
        dynamic_axes={"features": {1: "frames"}},
        opset_version=20,
        dynamo=False,
    )
    # Seven bits of range keep processors without VNNI from saturating.
    quantize_dynamic(
        full_precision, path, ["MatMul"], True, reduce_range=True, weight_type=QuantType.QInt8
    )
