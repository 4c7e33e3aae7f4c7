"""Vocal tract length normalisation, on log-mel spectra."""

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.cepstrum import BANDS, EDGES_HZ


def mel_warp(factor: float) -> Real:
    """The matrix (band, band) after which each band holds what lay at `factor` times its
    frequency. A factor below 1 shortens the vocal tract."""
    centres = EDGES_HZ[1:-1]
    return np.array([np.interp(factor * centres, centres, band) for band in np.eye(BANDS)], "f4")
