"""Enhanced audio to cepstra, as heard and with the noise taken out."""

from feature_compensator.enhancer import Enhancer
from feature_compensator.paper import PaperCompensator
from feature_compensator.settings import CompensatorSettings


def make_compensator(settings: CompensatorSettings) -> Enhancer | PaperCompensator:
    return PaperCompensator(settings) if settings.follows_paper else Enhancer(settings)
