"""The command recogniser's settings."""

from dataclasses import dataclass

from wheelchair_core.settings import MethodSettings, setting


@dataclass(frozen=True)
class RecognizerSettings(MethodSettings):
    language: str = setting(
        "en", "The command words: `en`, `ja`, or a vocabulary file of your own.", fixed=True
    )
    voice: str = setting(
        "", "A voice profile from `enroll`, with the rider's own words.", fixed=True
    )
    move_confidence: float = setting(
        0.6,
        "How sure a move must be. Lower obeys more often, and more often moves on another word.",
        limits=(0.05, 0.999),
    )
    rider_margin: float = setting(
        0.1,
        "How clearly a move must come from the rider's area, from 0 (a tie with another place) to "
        "1. Higher ignores a rider in noise or at the area's edge; lower lets in a bystander who "
        "leans over them.",
        limits=(-0.05, 0.95),
    )
    stop_confidence: float = setting(
        0.03,
        'How sure a "stop" must be. Lower misses fewer, and stops on more other words.',
        limits=(0.001, 0.5),
    )
    stop_from: str = setting(
        "near",
        'Whose "stop" counts: that of anyone within about a metre, or only from the rider\'s '
        "area. With `rider`, a rider who has slumped out of it cannot stop the chair.",
        choices=("near", "rider"),
    )
    shout_db: float = setting(
        12.0,
        "How far above their usual level the rider's voice is a shout, which stops a moving chair.",
        unit="dB",
        limits=(3.0, 40.0),
    )
    filler_margin: float = setting(
        -2.0,
        "For the paper's methods only: the log-likelihood per frame by which a word must beat the "
        "filler model. Higher rejects more.",
        limits=(-10.0, 10.0),
    )
