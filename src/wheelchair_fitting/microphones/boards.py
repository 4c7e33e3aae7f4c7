"""Which microphones share a board."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from wheelchair_core.blocks import Index
from wheelchair_core.geometry import MicArray

_SAME_BOARD_M = 0.1


def boards(array: MicArray) -> list[Index]:
    """The channels of each group of neighbours."""
    count, labels = connected_components(array.ranges(array.microphones) < _SAME_BOARD_M)
    return [np.flatnonzero(labels == label) for label in range(count)]
