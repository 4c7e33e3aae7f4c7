"""The small recurrent network that the enhancer and the talker model are both made of."""

import logging
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from training.hardware import DEVICE


class Streaming(nn.Module):
    """A network from features (step, batch, `inputs`) and a state of `width` numbers to its outputs
    and its next state."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.inputs, self.width = inputs, width

    def fit(self, loss: Callable[[], Tensor], steps: int, peak_rate: float, decay: float) -> None:
        """`loss` draws a batch, and gives the loss of this network on it, on `DEVICE`."""
        self.to(DEVICE)
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=decay, fused=True)
        recent = []
        for step in range(1, steps + 1):
            optimizer.param_groups[0]["lr"] = peak_rate * min(step / 30, 1.01 - step / steps)
            optimizer.zero_grad()
            (errors := loss()).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            recent.append(errors.detach())
            if step % 1000 == 0 or step == steps:
                logging.info("step %d of %d: loss %.4f", step, steps, torch.stack(recent).mean())
                recent.clear()
        self.cpu()

    def export(self, path: Path) -> None:
        """Save it for `RecurrentModel`, and its weights beside that."""
        torch.save(self.state_dict(), path.with_suffix(".pt"))
        torch.onnx.export(
            self,
            (torch.zeros(2, 1, self.inputs), torch.zeros(1, 1, self.width)),
            path,
            input_names=["features", "state"],
            output_names=["outputs", "next_state"],
            dynamic_axes={"features": {0: "steps"}},
            opset_version=20,
            dynamo=False,
        )


class Recurrent(Streaming):
    """A dense layer, a GRU and a dense head."""

    def __init__(self, inputs: int, width: int, outputs: int) -> None:
        super().__init__(inputs, width)
        self.before = nn.Sequential(nn.Linear(inputs, width), nn.ReLU())
        self.memory = nn.GRU(width, width)
        self.after = nn.Sequential(
            nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, outputs)
        )

    def forward(self, features: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor]:
        present = self.before(features)
        remembered, state = self.memory(present, state)
        return self.after(torch.cat([present, remembered], dim=2)), state
