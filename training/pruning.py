"""Dropping the dense layers' least useful units. Half of the last layers' never fire."""

from collections.abc import Iterable

import torch

from training.encoder import Encoder, from_weights

_KEPT = (1536, 1536, 1536, 1280, 768, 768)  # units, of 2048 in each layer


@torch.no_grad()
def pruned(model: Encoder, batches: Iterable[torch.Tensor]) -> Encoder:
    """A copy with the units whose output varies most. The others' mean goes into the bias."""
    heard = {layer.narrow: [] for layer in model.layers}
    for narrow in heard:
        narrow.register_forward_pre_hook(lambda module, x: heard[module].append(x[0].flatten(0, 1)))
    for features in batches:
        model(features)
    weights = model.state_dict()
    for depth, (narrow, count) in enumerate(zip(heard, _KEPT, strict=True)):
        variance, mean = torch.var_mean(torch.cat(heard[narrow]), dim=0)
        ranked = (variance * narrow.weight.square().sum(dim=0)).argsort(descending=True)
        kept, dropped, layer = ranked[:count], ranked[count:], f"layers.{depth}"
        weights[f"{layer}.narrow.bias"] = narrow.bias + narrow.weight[:, dropped] @ mean[dropped]
        weights[f"{layer}.narrow.weight"] = narrow.weight[:, kept]
        for name in (f"{layer}.widen.weight", f"{layer}.widen.bias"):
            weights[name] = weights[name][kept]
    return from_weights(weights)
