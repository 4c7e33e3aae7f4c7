"""The feature compensator's settings."""

from dataclasses import dataclass

from wheelchair_core.settings import MethodSettings, setting


@dataclass(frozen=True)
class CompensatorSettings(MethodSettings):
    noise_window_s: float = setting(
        0.5,
        "How much of the past shows the noise, as in the paper's equation 15. Shorter follows "
        "changes sooner, and is fooled more by a single clatter.",
        unit="s",
        limits=(0.1, 3.0),
    )
