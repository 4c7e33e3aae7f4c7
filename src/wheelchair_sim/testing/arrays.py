"""Array files for other layouts."""

from pathlib import Path

from wheelchair_core.blocks import Real
from wheelchair_core.geometry import load_array


def write_array(microphones: Real, folder: Path | str, more: str = "") -> str:
    """The path of a new array file with the usual rider's area, and any `more` lines."""
    paper, path = load_array("paper"), Path(folder, "array.yaml")
    area = {"min": paper.area_min.tolist(), "max": paper.area_max.tolist()}
    path.write_text(f"microphones: {microphones.tolist()}\nuser_area: {area}\n{more}")
    return str(path)
