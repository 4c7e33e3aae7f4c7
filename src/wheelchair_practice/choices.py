"""What a rider can choose. The command line reads this before it loads anything heavy."""

from dataclasses import dataclass
from enum import StrEnum

COURSE = ("corridor", "turns", "door", "lift", "table", "slalom")
FREE = "free"  # driving about a furnished room, with no goal
SNR_DB = (-5, 30)


class Noise(StrEnum):
    NONE = "none"
    FAN = "fan"
    CROWD = "crowd"
    WIND = "wind"
    VENTILATOR = "ventilator"


@dataclass(frozen=True)
class Ambience:
    """`snr_db` is how far the noise is below the rider's voice, at the array."""

    noise: Noise = Noise.NONE
    snr_db: float = 15.0
    motors: bool = False
    bystander: bool = False
