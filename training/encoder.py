"""The neural phone model: Whisper's encoder, cut to short windows, under a CTC head."""

import math
from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from command_recognizer.network import STRIDE
from training.pretrained import download
from wheelchair_core.cepstrum import BANDS
from wheelchair_core.phones import PHONES

_WIDTH, _HEADS, _LAYERS = 512, 8, 6
_FINE_LAYERS = 2  # the others run at half the frame rate
_SOUND_LAYERS = 4  # later ones keep little but the phone, and earlier ones too much of the noise
_POSITIONS = 200  # 4 s

_WHISPER_NAMES = {
    "self_attn_layer_norm": "attention_norm",
    "self_attn.out_proj": "mix",
    "final_layer_norm": "dense_norm",
    "fc1": "widen",
    "fc2": "narrow",
}


class _Layer(nn.Module):
    def __init__(self, units: int) -> None:
        super().__init__()
        self.attention_norm, self.dense_norm = nn.LayerNorm(_WIDTH), nn.LayerNorm(_WIDTH)
        self.project, self.mix = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.widen, self.narrow = nn.Linear(_WIDTH, units), nn.Linear(units, _WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        batch, size = x.shape[0], _WIDTH // _HEADS
        heads = self.project(self.attention_norm(x)).reshape(batch, -1, 3, _HEADS, size)
        query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
        attended = torch.softmax(query @ key.transpose(2, 3) / math.sqrt(size), -1) @ value
        x = x + self.mix(attended.transpose(1, 2).reshape(batch, -1, _WIDTH))
        return x + self.narrow(functional.gelu(self.widen(self.dense_norm(x))))


class Encoder(nn.Module):
    """From `network_input` (batch, frame, feature) to CTC log probabilities, the like for comparing
    whole words, logits of each frame's aligned phone, and a middle layer, for enrolled sounds."""

    def __init__(self, units: Sequence[int] = (4 * _WIDTH,) * _LAYERS) -> None:
        super().__init__()
        # The two convolutions, as products with three stacked frames: those quantise well.
        self.first, self.second = nn.Linear(3 * BANDS, _WIDTH), nn.Linear(3 * _WIDTH, _WIDTH)
        self.trust = nn.Parameter(torch.full([BANDS], 0.3))  # in the enhancement, for each band
        self.positions = nn.Buffer(torch.zeros(_POSITIONS, _WIDTH))
        self.layers = nn.ModuleList(map(_Layer, units))
        self.merge = nn.Linear(2 * _WIDTH + STRIDE * 2 * BANDS, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.heads = nn.Linear(_WIDTH, 3 * len(PHONES))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        batch = features.shape[0]
        features = features / (4 * math.log(10))  # Whisper's scale, and below its offset
        noisy, gains = features.split(BANDS, dim=2)
        x = functional.gelu(self.first(_neighbours(noisy + self.trust * gains + 0.75, 1)))
        x = functional.gelu(self.second(_neighbours(x, 2)))
        # Short windows that start anywhere teach the positions that only a long word reaches.
        shifted = self.training and torch.rand(()) < 0.2
        start = int(torch.randint(_POSITIONS - x.shape[1], ())) if shifted else 0
        x = x + self.positions[start : start + x.shape[1]]
        for layer in self.layers[:_FINE_LAYERS]:
            x = layer(x)
        # Pairs of frames are averaged. What that loses, and the enhancement, are added to it.
        pairs = functional.layer_norm(x, [_WIDTH]).reshape(batch, -1, 2 * _WIDTH) / 4
        detail = torch.cat([pairs, features.reshape(batch, -1, STRIDE * 2 * BANDS)], dim=2)
        x = (x[:, ::2] + x[:, 1::2]) / 2 + self.merge(detail)
        for layer in self.layers[_FINE_LAYERS:_SOUND_LAYERS]:
            x = layer(x)
        sounds = x
        for layer in self.layers[_SOUND_LAYERS:]:
            x = layer(x)
        with torch.autocast(x.device.type, enabled=False):
            ctc, aligned, words = self.heads(self.norm(x.float())).split(len(PHONES), dim=2)
        return ctc.log_softmax(2), words.log_softmax(2), aligned, sounds


def _neighbours(x: Tensor, stride: int) -> Tensor:
    padded = functional.pad(x, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2:stride], padded[:, 1:-1:stride], padded[:, 2::stride]], dim=2)


def from_weights(weights: dict[str, Tensor]) -> Encoder:
    model = Encoder([len(weights[f"layers.{depth}.widen.bias"]) for depth in range(_LAYERS)])
    model.load_state_dict(weights)
    return model


def pretrained() -> Encoder:
    """An encoder with whisper-base's weights."""
    file = load_file(download("openai/whisper-base", "model.safetensors"))
    source = {name.removeprefix("model.encoder."): value for name, value in file.items()}
    model = Encoder()
    weights = model.state_dict()
    for ours, theirs in (("first", "conv1"), ("second", "conv2")):
        weights[f"{ours}.weight"] = source[f"{theirs}.weight"].transpose(1, 2).flatten(1)
        weights[f"{ours}.bias"] = source[f"{theirs}.bias"]
    weights["positions"] = source["embed_positions.weight"][:_POSITIONS]
    for kind in ("weight", "bias"):
        weights[f"merge.{kind}"].zero_()
        weights[f"norm.{kind}"] = source[f"layer_norm.{kind}"]
        for layer in (f"layers.{depth}" for depth in range(_LAYERS)):
            for theirs, ours in _WHISPER_NAMES.items():
                weights[f"{layer}.{ours}.{kind}"] = source[f"{layer}.{theirs}.{kind}"]
            names = (f"{layer}.self_attn.{part}_proj.{kind}" for part in "qkv")
            parts = [source.get(name, torch.zeros(_WIDTH)) for name in names]  # keys have no bias
            weights[f"{layer}.project.{kind}"] = torch.cat(parts)
    model.load_state_dict(weights)
    return model
