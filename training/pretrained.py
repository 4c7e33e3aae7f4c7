"""The public models that the recipe starts from, each at a fixed revision."""

from huggingface_hub import hf_hub_download

REVISIONS = {
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "onnx-community/Kokoro-82M-v1.0-ONNX": "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}


def download(repository: str, file: str) -> str:
    """The path of a model's file, which is fetched from Hugging Face unless it is cached."""
    return hf_hub_download(repository, file, revision=REVISIONS[repository])
