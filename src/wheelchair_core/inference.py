"""Running the trained models, with onnxruntime."""

from functools import cache
from pathlib import Path

import numpy as np

from wheelchair_core import telemetry
from wheelchair_core.blocks import Real

telemetry.switch_off()  # onnxruntime reads its switch while it is imported.

import onnxruntime  # noqa: E402


@cache
def load_session(path: Path) -> onnxruntime.InferenceSession:
    """The model in that file, on one thread."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class RecurrentModel:
    """One stream through a model that takes `features` and its own `state`, and returns its
    outputs and the next state."""

    def __init__(self, path: Path) -> None:
        self._session = load_session(path)
        self._state = np.zeros(self._session.get_inputs()[1].shape, np.float32)

    def push(self, features: Real) -> Real:
        """(step, output) from float32 (step, feature)."""
        inputs = {"features": features[:, None], "state": self._state}
        outputs, self._state = self._session.run(None, inputs)
        return outputs[:, 0]
