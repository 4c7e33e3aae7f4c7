import numpy as np
import pytest

from command_recognizer.calibration import load_calibration
from command_recognizer.evidence import hypothesis
from command_recognizer.keywords import KeywordScorer
from command_recognizer.network import Heard, load_network
from command_recognizer.pronunciation import pronounce
from command_recognizer.settings import RecognizerSettings
from command_recognizer.vocabulary import Word
from wheelchair_core.phones import PHONES, parse_phones


def plainly(phones):
    labels = [0, *(label for phone in parse_phones(phones) for label in (phone, 0))]
    chances = np.eye(len(PHONES))[labels] * 0.996 + 1e-4
    return Heard(chances, chances, 1 - chances[:, 0], 1 - chances[:, 0], chances, chances)


def confidence(entry, phones):
    text, pronunciations = pronounce(entry)
    words = [Word(text, "left", pronunciation) for pronunciation in pronunciations]
    scores = KeywordScorer(words, load_network().competitors).score(plainly(phones))
    return load_calibration().probability("word", hypothesis(scores, 5).scores)


@pytest.mark.parametrize(
    ("entry", "phones"),
    [
        ("forward", "F AO R V ER T"),
        ("forward", "F AO R AH W AH D"),
        ("/K AO F IY/", "K AA F IY"),
        ("すすめ", "S S UW M EH"),
    ],
)
def test_an_accent_leaves_a_word_what_it_was(entry, phones):
    assert confidence(entry, phones) > 0.9


@pytest.mark.parametrize(("entry", "phones"), [("ride", "R AY T"), ("west", "V EH S T")])
def test_an_accent_that_makes_another_word_does_not_count(entry, phones):
    assert confidence(entry, phones) < RecognizerSettings().move_confidence / 2
