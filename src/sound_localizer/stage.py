"""Audio blocks to who is speaking, and from where."""

from sound_localizer.neural import NeuralLocalizer
from sound_localizer.paper import PaperLocalizer
from sound_localizer.settings import LocalizerSettings


def make_localizer(settings: LocalizerSettings) -> NeuralLocalizer | PaperLocalizer:
    return PaperLocalizer(settings) if settings.follows_paper else NeuralLocalizer(settings)
