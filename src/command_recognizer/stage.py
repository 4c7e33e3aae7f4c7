"""Cepstra to commands, and to the reasons why other sounds are none."""

from command_recognizer.paper import PaperRecognizer
from command_recognizer.settings import RecognizerSettings


def make_recognizer(settings: RecognizerSettings) -> PaperRecognizer:
    return PaperRecognizer(settings)
