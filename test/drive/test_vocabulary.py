"""The stock words, and a vocabulary's own actions and places."""

import shutil
import subprocess
from itertools import combinations

import pytest

from command_recognizer.vocabulary import load_vocabulary
from spoken import commands, scene
from wheelchair_core.clips import read_clip
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_core.phones import edit_distance

LONG = {"nudge_left", "nudge_right", "turn_around", "step_mode", "travel_mode", "resume"}
OWN = """stop: stop
wake: wheelchair
actions:
  tilt: [tomato, recline the seat]
places:
  living  room: banana
"""


@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_language_has_every_command_and_the_long_ones_are_far_from_the_rest(language):
    words = load_vocabulary(language)
    assert {word.command for word in words} == set(COMMANDS)
    for word, other in combinations(words, 2):
        if word.command != other.command and {word.command, other.command} & LONG:
            assert edit_distance(word.pronunciation, other.pronunciation) >= 3, (
                word.text,
                other.text,
            )


@pytest.mark.skipif(not shutil.which("flite"), reason="needs the Debian package flite")
def test_the_long_english_words_are_heard(tmp_path):
    texts = {word.command: word.text for word in load_vocabulary("en") if word.command in LONG}
    clips = []
    for text in texts.values():
        subprocess.run(["flite", "-voice", "slt", "-t", text, "-o", tmp_path / "w.wav"], check=True)
        clips.append(read_clip(tmp_path / "w.wav"))
    assert commands(scene(*clips)) == list(texts)


def test_actions_and_places_are_heard_as_commands(tmp_path):
    (path := tmp_path / "words.yaml").write_text(OWN)
    heard = commands(scene("tomato", "banana"), language=str(path))
    assert heard == ["action:tilt", "place:living room"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("actions: [tilt]", "indented lines"),
        ("places: {12: kitchen}", "in quotes"),
        ("actions: {tilt: }", "has no word"),
        ("actions: {music: stop the music}", "would only ever stop"),
        ("actions: {a: lights}\nplaces: {b: light}", "sounds too much like"),
    ],
)
def test_a_bad_action_or_place_is_named(tmp_path, lines, words):
    (path := tmp_path / "words.yaml").write_text(f"stop: stop\n{lines}\n")
    with pytest.raises(UserError, match=words):
        load_vocabulary(str(path))
