"""Keeps the libraries from reporting to their makers."""

import os


def switch_off() -> None:
    """Call this before importing either library.

    onnxruntime reads its switch while it is imported. Without it, it stores a device id in the
    user's cache and sends events to Microsoft.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
