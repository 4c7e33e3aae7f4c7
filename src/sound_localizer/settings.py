"""The sound localiser's settings."""

from dataclasses import dataclass

from wheelchair_core.settings import ArraySettings, MethodSettings, setting


@dataclass(frozen=True)
class LocalizerSettings(MethodSettings, ArraySettings):
    voice_threshold: float = setting(
        0.8,
        "How far a sound from one place must stand out from the noise to count as a voice. Lower "
        "hears a softer rider, and more gusts and clatter.",
        limits=(0.3, 3.0),
    )
    eigenvalue_exponent: float = setting(
        0.9,
        "The paper's C_egn (equation 6). Higher counts fewer sources.",
        limits=(0.05, 0.99),
    )
    user_threshold: float = setting(
        1.6,
        "The paper's T_usr (equation 8), for its methods only, as a multiple of the Q of a random "
        "place. Lower hears a softer rider, and more bystanders.",
        limits=(1.0, 20.0),
    )
