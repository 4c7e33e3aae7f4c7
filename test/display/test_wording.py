"""The language files."""

import re
from pathlib import Path

import numpy as np
import pytest

from command_recognizer.profile import Take, encode_profile
from wheel_controller import state
from wheelchair_core.blocks import Rejection
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_core.yaml_file import read_mapping
from wheelchair_display.markup import page_files
from wheelchair_display.wording import LANGUAGES, key_of, load_wording, read_texts

ENGLISH = read_texts("en")


def keys(content):
    return {key: isinstance(value, dict) and keys(value) for key, value in content.items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_text_and_uses_the_same_names(language):
    assert keys(read_mapping(LANGUAGES[language])) == keys(read_mapping(LANGUAGES["en"]))
    for key, text in read_texts(language).items():
        assert {*re.findall(r"\$[a-z_]+", text)} == {*re.findall(r"\$[a-z_]+", ENGLISH[key])}, key


def test_all_that_the_drive_can_report_has_a_text():
    plain = state.Halt, state.Reason, state.LinkState, state.Limit, state.Assist, state.Way
    wanted = {key_of(member) for kind in plain for member in kind}
    wanted |= {
        f"{key_of(hold)}.{part}" for hold in state.Hold for part in ("name", "remedy", "over")
    }
    wanted |= {f"{key_of(each)}.{part}" for each in Rejection for part in ("name", "why")}
    wanted |= {f"heard.{outcome.name.lower()}" for outcome in state.Outcome}
    wanted |= {f"command.{command}" for command in COMMANDS}
    assert wanted - set(ENGLISH) == set()


def test_the_japanese_markup_holds_no_english():
    markup = page_files(load_wording("ja"))["/"][1].decode()
    assert '<html lang="ja">' in markup
    shown = re.sub("<[^>]*>", "", markup)
    assert set(re.findall("[A-Za-z]{2,}", shown)) == {"JavaScript", "Esc"}


def test_a_third_language_is_one_file_and_english_fills_its_gaps(tmp_path):
    (path := tmp_path / "de.yaml").write_text(
        "code: de\nquoted: „$word“\nadvice:\n  wake: Sagen Sie $wake.\npage:\n  stop: <HALT>\n",
        encoding="utf-8-sig",
    )
    say = load_wording(display_language=str(path))
    assert (say("advice.wake"), say("page.lock")) == ("Sagen Sie „wheelchair“.", "Lock")
    markup = page_files(say)["/"][1].decode()
    assert '<html lang="de">' in markup and "&lt;HALT&gt;" in markup


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("page:\n  stop: HALT", "needs the language's code"),
        ("code: de\npage:\n  stopp: HALT", "did you mean 'page.stop'"),
        ("code: de\nadvice:\n  wake: Sag $weak", "unknown name in advice.wake, 'weak'"),
        ("code: de\ncomma: [a]", "comma must be text"),
        ("code: de\n  a: b", "line 2"),
    ],
)
def test_a_bad_language_file_is_refused_by_its_cause(tmp_path, content, message):
    (path := tmp_path / "de.yaml").write_text(content)
    with pytest.raises(UserError, match=re.escape(message)):
        read_texts(str(path))


def test_an_unknown_language_is_refused():
    with pytest.raises(UserError, match="'fr' is not en or ja, nor a file"):
        read_texts("fr")


@pytest.mark.parametrize(
    ("vocabulary", "advice"),
    [
        ("stop: とまれ\nwake: おきて", "「おきて」と言うと、操作を始められます。"),
        ("stop: halt\nwake: computer", "Say “computer” to wake the chair."),
    ],
)
def test_a_vocabulary_of_ones_own_chooses_the_language_and_the_words(tmp_path, vocabulary, advice):
    (path := tmp_path / "mine.yaml").write_text(vocabulary, encoding="utf-8")
    assert load_wording(str(path))("advice.wake") == advice


def test_an_enrolled_word_is_called_the_riders_own_sound(tmp_path: Path):
    takes = [Take("wake", np.random.default_rng(0).normal(size=8000))] * 3
    (path := tmp_path / "voice").write_bytes(encode_profile(takes))
    say = load_wording("en", str(path))
    assert say("advice.wake") == "Say your own sound for “wheelchair” to wake the chair."
    assert say.command_of("wake") == say.command_of("wheelchair") == "wake"
