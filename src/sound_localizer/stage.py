"""Audio blocks to who is speaking, and from where."""

from sound_localizer.comparison import ComparingLocalizer
from sound_localizer.paper import PaperLocalizer
from sound_localizer.settings import LocalizerSettings


def make_localizer(settings: LocalizerSettings) -> ComparingLocalizer | PaperLocalizer:
    return PaperLocalizer(settings) if settings.follows_paper else ComparingLocalizer(settings)
