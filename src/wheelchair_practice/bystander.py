"""The words of somebody who stands beside the chair and tells it where to go."""

from pathlib import Path

from wheelchair_core.blocks import Real
from wheelchair_core.clips import read_clip
from wheelchair_sim.demo_scene import clip

_JAPANESE = {"まえ": "mae", "うしろ": "ushiro", "ひだり": "hidari", "みぎ": "migi"}


def bystander_words(language: str) -> list[tuple[str, Real]]:
    """Each word and its synthetic sound. "Stop" is not among them: anyone near may say that."""
    if language == "ja":
        folder = Path(__file__).with_name("bystander_ja")
        return [(word, read_clip(folder / f"{name}.flac")) for word, name in _JAPANESE.items()]
    return [(word, clip("bystander", word)) for word in ("forward", "backward", "left", "right")]
