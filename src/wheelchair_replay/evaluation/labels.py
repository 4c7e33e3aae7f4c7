"""Audacity's label files: a line for each utterance, with start, end and text."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from wheelchair_core.errors import UserError


@dataclass(frozen=True)
class Label:
    """`take` names the clip that was played, if any. It follows the text in brackets."""

    start_s: float
    end_s: float
    text: str
    take: str = ""


def label_path(recording: Path) -> Path:
    return recording.with_name(f"{recording.name if recording.is_dir() else recording.stem}.txt")


def read_labels(path: Path, seconds: float) -> list[Label]:
    """The labels of a recording that lasts so many seconds."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except FileNotFoundError:
        raise UserError(f"{path}: no such label file; export one from Audacity") from None
    except UnicodeError:
        raise UserError(f"{path}: not UTF-8 text; export the labels as UTF-8") from None
    labels = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("\\"):  # that is a label's frequency range
            try:
                labels.append(_parse(line, seconds))
            except UserError as error:
                raise UserError(f"{path}, line {number}: {error}") from None
    return sorted(labels, key=lambda label: label.start_s)


def _parse(line: str, seconds: float) -> Label:
    try:
        start, end, text = line.replace('"', "").split(maxsplit=2)
        start_s, end_s = (float(time.replace(",", ".")) for time in (start, end))
    except ValueError:
        raise UserError("expected start and end in seconds, then text, with tabs between") from None
    if not 0 <= start_s <= end_s < math.inf:
        raise UserError(f"the label cannot run from {start} to {end}")
    if start_s >= seconds:
        raise UserError(f"the label starts at {start} s, but the recording lasts {seconds:.1f} s")
    said, take = re.split(r"\s+\[|$", text, maxsplit=1)
    return Label(
        start_s, end_s, " ".join(said.lower().split()).strip("."), take.strip().rstrip("]")
    )


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    texts = ((each, " ".join(f"{each.text} [{each.take}]".split())) for each in labels)
    lines = (f"{each.start_s:.6f}\t{each.end_s:.6f}\t{text}\n" for each, text in texts)
    path.write_text("".join(lines), "utf-8")
