"""What the page says, in one language and with one rider's words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from pathlib import Path
from string import Template
from typing import Any

from command_recognizer.profile import read_profile
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_core.settings import reject_unknown
from wheelchair_core.yaml_file import read_mapping

LANGUAGES = {path.stem: path for path in sorted(Path(__file__).parent.glob("languages/*.yaml"))}


class Wording:
    """`texts` are a language file's, by dotted key. `words` has the words of each command, and
    `enrolled` the commands for which the rider has a sound of their own."""

    def __init__(
        self, texts: Mapping[str, str], words: Mapping[str, list[str]], enrolled: Iterable[str] = ()
    ) -> None:
        self.texts, self.words = texts, words
        self._quoted: dict[str, str] = {}
        self.enrol(enrolled)

    def enrol(self, commands: Iterable[str]) -> None:
        self.enrolled = frozenset(commands)
        self._quoted = {command: self.quoted(command) for command in COMMANDS}

    def __call__(self, key: str, **values: object) -> str:
        """A text may name any command, as in `$wake`, and gets the rider's word for it."""
        return Template(self.texts[key]).safe_substitute(self._quoted, **values)

    def of(self, member: Enum, part: str = "", **values: object) -> str:
        """The text for a member of an enumeration: `link_state.lost` for LinkState.LOST."""
        return self(key_of(member) + (part and f".{part}"), **values)

    def word(self, command: str) -> str:
        """The first word for a command. A vocabulary need not have one, if the rider has."""
        return self.words[command][0] if command in self.words else self.meaning(command)

    def quoted(self, command: str) -> str:
        word = self("quoted", word=self.word(command))
        return self("own_sound", word=word) if command in self.enrolled else word

    def meaning(self, command: str) -> str:
        kind, _, name = command.partition(":")
        return self(f"command.{kind}", name=name) if f"command.{kind}" in self.texts else command

    def command_of(self, word: str) -> str:
        """For a word that the recogniser names. It names an enrolled sound after its command."""
        found = (command for command, words in self.words.items() if word in words)
        return next(found, word if word in self.enrolled else "")

    def listed(self, items: Iterable[object]) -> str:
        *others, last = map(str, items)
        return self("and", others=self("comma").join(others), last=last) if others else last

    def sentences(self, *texts: str) -> str:
        return self("space").join(filter(None, texts))


def key_of(member: Enum) -> str:
    return f"{re.sub('(?<=.)(?=[A-Z])', '_', type(member).__name__)}.{member.name}".lower()


def load_wording(language: str = "en", voice: str = "", display_language: str = "") -> Wording:
    """The arguments are the settings of those names."""
    words: dict[str, list[str]] = {}
    for word in load_vocabulary(language):
        if word.text not in words.setdefault(word.command, []):
            words[word.command].append(word.text)
    takes = read_profile(Path(voice).expanduser()) if voice else []
    texts = read_texts(display_language or _language_of(language, words))
    return Wording(texts, words, (take.command for take in takes))


def read_texts(name: str) -> dict[str, str]:
    """A language by name or path. English fills its gaps, so that a file outlasts an upgrade."""
    path = LANGUAGES.get(name, Path(name).expanduser())
    if not path.exists():
        raise UserError(f"display_language {name!r} is not {' or '.join(LANGUAGES)}, nor a file")
    english, content = dict(_flattened(read_mapping(LANGUAGES["en"]))), read_mapping(path)
    try:
        texts = dict(_flattened(content))
        reject_unknown(texts, english, "text")
        if "code" not in texts:
            raise UserError("it needs the language's code, as in 'code: de'")
        for key, text in texts.items():
            known = [*Template(english[key]).get_identifiers(), *COMMANDS]
            reject_unknown(Template(text).get_identifiers(), known, f"name in {key},")
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    return english | texts


def _language_of(vocabulary: str, words: Mapping[str, list[str]]) -> str:
    """The language that a vocabulary is named after, or else the one whose letters it uses."""
    if (name := Path(vocabulary).stem) in LANGUAGES:
        return name
    used = {letter for each in words.values() for word in each for letter in word}
    found = (name for name, path in LANGUAGES.items() if used & set(read_mapping(path)["letters"]))
    return next(found, "en")


def _flattened(content: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in content.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, str):
            yield f"{prefix}{key}", value
        else:
            raise UserError(f"{prefix}{key} must be text, not {value!r}: put it in quotes")
