"""The manifest: which speakers and clips went into the models, and which were kept apart."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from training.corpus import HELD_OUT
from training.pretrained import REVISIONS

# For each split and each source, every clip with its speaker, who is "" where nobody knows.
Splits = Mapping[str, Mapping[str, Iterable[tuple[Path, str]]]]


def write_manifest(splits: Splits, sizes: Any, path: Path) -> None:
    """Refuses data in which a speaker of the training split is in another split too."""
    described = {
        split: {source: _describe([*clips]) for source, clips in sources.items()}
        for split, sources in splits.items()
    }
    speakers = {
        split: {speaker for source in sources.values() for speaker in source["speakers"].split()}
        for split, sources in described.items()
    }
    for split in speakers.keys() - {"train"}:
        if shared := speakers[split] & speakers["train"]:
            raise SystemExit(f"these speakers are in both train and {split}: {sorted(shared)}")
    settings = {"revisions": REVISIONS, "sizes": asdict(sizes), "held_out_words": HELD_OUT}
    path.write_text(json.dumps(settings | described, indent=1) + "\n")


def _describe(clips: list[tuple[Path, str]]) -> dict[str, Any]:
    digest = hashlib.sha256()
    for path, _ in clips:
        digest.update(path.read_bytes())
    speakers = sorted({speaker for _, speaker in clips} - {""})
    return {"clips": len(clips), "sha256": digest.hexdigest(), "speakers": " ".join(speakers)}
