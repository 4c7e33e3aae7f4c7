"""The beamformer's settings."""

from dataclasses import dataclass

from wheelchair_core.settings import ArraySettings, MethodSettings, setting


@dataclass(frozen=True)
class BeamformerSettings(MethodSettings, ArraySettings):
    loading: float = setting(
        0.03,
        "Share of the noise power added to the measured covariance's diagonal. Less cancels more "
        "noise, but needs more exact microphone positions and gains.",
        limits=(0.001, 100.0),
    )
    suppression_db: float = setting(
        10.0,
        "By how much sounds from elsewhere are turned down further, where they outdo the rider.",
        unit="dB",
        limits=(0.0, 20.0),
    )
    virtual_noise: float = setting(
        10.0,
        "The paper's sigma (equation 10), for its methods only. Less gives deeper nulls, but lets "
        "in more of the noise from all around.",
        limits=(0.001, 100.0),
    )
