"""MUSIC's azimuth errors on real recordings by a square of four microphones.

uv run python -m benchmarks.directions CORPUS/respeaker
"""

import re
import sys
from itertools import permutations
from pathlib import Path

import numpy as np

from sound_localizer.music import DirectionFinder, Subspaces
from wheelchair_core.geometry import MicArray
from wheelchair_core.recording import read_blocks
from wheelchair_core.stft import HERTZ, Analysis, band, correlation

CORNERS = 0.02285 * np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])
BAND = band(1000, 3700)  # below, so small an array hardly points; above, it aliases


def main():
    finder = DirectionFinder(MicArray(CORNERS, np.zeros(3), np.ones(3), np.zeros(4)), HERTZ[BAND])
    for path in sorted(Path(sys.argv[1]).glob("*.flac"), key=lambda path: (len(path.name), path)):
        truth = np.array(re.findall(r"a(\d+)e", path.name), float)
        analysis = Analysis(np.zeros(4))
        spectra = np.concatenate([analysis.push(b)[BAND] for b in read_blocks(path, 4)], axis=2)
        # One estimate for every 128 ms, as in the paper; their sum shows sources that take turns.
        pieces = np.array_split(spectra, spectra.shape[2] // 8, axis=2)
        total = sum(
            finder.short_time_spectrum(Subspaces(correlation(piece), 0.9)) ** 4 for piece in pieces
        )
        found = np.degrees(finder.angles[finder.peaks(total, len(truth)), 0])
        found = np.resize(found, len(truth))
        errors = (np.abs((order - truth + 180) % 360 - 180) for order in permutations(found))
        print(f"{path.stem:36} errors in degrees: {min(errors, key=sum).round()}")


if __name__ == "__main__":
    main()
