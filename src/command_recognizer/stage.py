"""Cepstra to commands, and to the reasons why other sounds are none."""

from command_recognizer.neural import NeuralRecognizer
from command_recognizer.paper import PaperRecognizer
from command_recognizer.settings import RecognizerSettings


def make_recognizer(settings: RecognizerSettings) -> NeuralRecognizer | PaperRecognizer:
    return PaperRecognizer(settings) if settings.follows_paper else NeuralRecognizer(settings)
