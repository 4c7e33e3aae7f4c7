"""The zones around a chair from which sound comes, laid out from the rider's area.

The localiser weighs a sound's delays against each zone, and the simulator puts its talkers in them.
"""

from enum import IntEnum

import numpy as np

from wheelchair_core.blocks import Real
from wheelchair_core.geometry import MicArray, unit_vectors

NEAR_M = 1.25  # from the middle of the area, within which anybody's "stop" counts
_SLACK_M = 0.015  # around the area, since a board that is a little out shifts where the rider seems
_TRUNK_M = 0.58  # from the hip, about which a seat reclines or tilts, up to the mouth
_FURTHEST_RECLINE = np.radians(30)


class Zone(IntEnum):
    SEATED = 0  # the rider's area
    RECLINED = 1  # the same, swung back about the hip
    SHOULDER = 2  # a carer who leans over the rider's shoulder
    FRONT = 3  # a carer who leans in from the front
    BEHIND = 4  # an attendant at the handles
    BESIDE = 5  # a companion, or a rider who has slumped to one side
    FAR = 6
    ABOVE = 7  # a loudspeaker in the ceiling
    BELOW = 8  # the motors, or a loudspeaker under the seat


RIDER_ZONES = (Zone.SEATED, Zone.RECLINED)
NEAR_ZONES = (Zone.SHOULDER, Zone.FRONT, Zone.BEHIND, Zone.BESIDE)
FAR_ZONES = (Zone.FAR, Zone.ABOVE, Zone.BELOW)


def sample_zone(zone: Zone, array: MicArray, count: int, rng: np.random.Generator) -> Real:
    """Random points (point, xyz) in a zone."""
    (back, right, low), (front, left, high) = array.area_min, array.area_max
    ahead, middle, level = array.mouth

    def box(*ranges: tuple[float, float]) -> Real:
        """The second range is of the distance to either side of the chair's middle."""
        lows, highs = np.transpose(ranges)
        points = rng.uniform(lows, highs, (count, 3))
        points[:, 1] = middle + points[:, 1] * rng.choice([-1, 1], count)
        return points

    half = (left - right) / 2
    match zone:
        case Zone.SEATED:
            return rng.uniform(array.area_min - _SLACK_M, array.area_max + _SLACK_M, (count, 3))
        case Zone.RECLINED:
            upright = box((ahead - 0.06, ahead + 0.06), (0, 0.6 * half), (low, level + 0.03))
            hip = complex(ahead - 0.08, level - _TRUNK_M)
            swing = np.exp(1j * rng.uniform(0.3, 1, count) * _FURTHEST_RECLINE)
            swung = hip + (upright[:, 0] + 1j * upright[:, 2] - hip) * swing
            return np.column_stack([swung.real, upright[:, 1], swung.imag])
        case Zone.SHOULDER:
            return box((back - 0.32, back - 0.04), (0.12, half + 0.25), (high + 0.08, high + 0.35))
        case Zone.FRONT:
            return box((front + 0.2, front + 0.6), (0, 0.35), (level, high + 0.4))
        case Zone.BEHIND:
            return box((back - 0.9, back - 0.35), (0, 0.4), (1.35, 1.85))
        case Zone.BESIDE:
            return box((back - 0.4, front + 0.6), (half + 0.25, 1.1), (low - 0.05, 1.8))
        case Zone.FAR:
            headings = unit_vectors(rng.uniform([-np.pi, 0], [np.pi, 0], (count, 2)))
            points = array.mouth + headings * 3 ** rng.random((count, 1))
            points[:, 2] = rng.uniform(0.95, 1.85, count)
            return points
        case Zone.ABOVE:
            return box((back - 0.6, front + 0.9), (0, 0.7), (2.05, 3.9))
        case Zone.BELOW:
            return box((back - 0.2, front + 0.15), (0, 0.28), (0.1, 0.5))
