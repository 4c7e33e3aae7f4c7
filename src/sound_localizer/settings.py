"""The sound localiser's settings."""

from dataclasses import dataclass, replace

import numpy as np

from wheelchair_core.geometry import MicArray, load_array
from wheelchair_core.settings import ArraySettings, MethodSettings, setting


def _shift(direction: str) -> float:
    return setting(0.0, f"Moves the rider's area {direction}.", unit="m", limits=(-0.15, 0.15))


@dataclass(frozen=True)
class LocalizerSettings(MethodSettings, ArraySettings):
    voice_threshold: float = setting(
        0.45,
        "How far a sound from one place must stand out from the noise to count as a voice. Lower "
        "hears a softer rider, and more gusts and clatter.",
        limits=(0.2, 3.0),
    )
    area_forward: float = _shift("forward")
    area_left: float = _shift("to the left")
    area_up: float = _shift("up")
    area_margin: float = setting(
        0.0,
        "Grows the rider's area on every side. A larger one lets in someone who leans close.",
        unit="m",
        limits=(-0.05, 0.05),
    )
    eigenvalue_exponent: float = setting(
        0.7,
        "The paper's C_egn (equation 6). Higher counts fewer sources.",
        limits=(0.05, 0.99),
    )
    user_threshold: float = setting(
        1.9,
        "The paper's T_usr (equation 8), for its methods only, as a multiple of the Q of a random "
        "place. Lower hears a softer rider, and more bystanders.",
        limits=(1.0, 20.0),
    )

    def mic_array(self) -> MicArray:
        """The array, with the rider's area moved and grown."""
        array = load_array(self.array)
        middle = np.add(array.mouth, (self.area_forward, self.area_left, self.area_up))
        half = ((array.area_max - array.area_min) / 2 + self.area_margin).clip(0.005)
        return replace(array, area_min=middle - half, area_max=middle + half)
