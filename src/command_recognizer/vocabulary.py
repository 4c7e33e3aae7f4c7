"""The words that are commands: those of a language, or of a user's vocabulary file."""

from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any

from command_recognizer.pronunciation import pronounce
from wheelchair_core.commands import ACTION, CALMING, COMMANDS, PLACE, STOP
from wheelchair_core.errors import UserError
from wheelchair_core.phones import Pronunciation, edit_distance
from wheelchair_core.settings import reject_unknown
from wheelchair_core.yaml_file import read_mapping

_LANGUAGES = Path(__file__).with_name("vocabularies")
_PHONES = range(2, 17)  # in a word: one phone is any grunt, and 16 take about 2 s
_MOST_WORDS = 100
_SECTIONS = {"actions": ACTION, "places": PLACE}


@dataclass(frozen=True)
class Word:
    """One way of saying one word."""

    text: str
    command: str
    pronunciation: Pronunciation


def load_vocabulary(name: str) -> list[Word]:
    """The words of the language of that name, or else of the vocabulary file at that path."""
    languages = {path.stem: path for path in sorted(_LANGUAGES.glob("*.yaml"))}
    path = languages.get(name, Path(name).expanduser())
    if not path.exists():
        raise UserError(f"language {name!r} is not {' or '.join(languages)}, nor a file")
    content = read_mapping(path)
    try:
        words = _parse(content)
        _check(words)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    return words


def _parse(content: dict[Any, Any]) -> list[Word]:
    reject_unknown(content, (*COMMANDS, *_SECTIONS), "command")
    listed = [
        (command, entry)
        for command, entries in _by_command(content).items()
        for entry in (entries if isinstance(entries, list) else [entries])
    ]
    if len(listed) > _MOST_WORDS:
        raise UserError(f"a vocabulary holds at most {_MOST_WORDS} words, not {len(listed)}")
    words = []
    for command, entry in listed:
        if entry is None:
            raise UserError(f"{command} has no word")
        if not isinstance(entry, str):
            raise UserError(f"{command}: expected a word in letters, or a list, not {entry!r}")
        if "," in entry or "、" in entry:  # a phrase, or a list without its brackets?
            raise UserError(f"{command}: write several words as [one, other], a phrase without ,")
        text, pronunciations = pronounce(entry)
        words += [Word(text, command, pronunciation) for pronunciation in pronunciations]
    return list(dict.fromkeys(words))


def _by_command(content: dict[Any, Any]) -> dict[str, Any]:
    """The user's own actions and places become commands, each with its section's prefix."""
    commands = {name: entries for name, entries in content.items() if name not in _SECTIONS}
    for section, prefix in _SECTIONS.items():
        named = content.get(section) or {}
        if not isinstance(named, dict):
            raise UserError(f"{section} must hold indented lines of the form 'name: words'")
        for name, entries in named.items():
            if not isinstance(name, str) or not name.strip():
                raise UserError(f"{section}: put the name {name!r} in quotes")
            commands[prefix + " ".join(name.split())] = entries
    return commands


def _check(words: list[Word]) -> None:
    if not any(word.command == STOP for word in words):
        raise UserError("there must be a word for stop")
    for word in words:
        if len(word.pronunciation) not in _PHONES:
            limits = f"{_PHONES[0]} to {_PHONES[-1]}"
            raise UserError(
                f"{word.text!r} must have {limits} phones, not {len(word.pronunciation)}"
            )
    for word, other in permutations(words, 2):
        if word.command == other.command:
            continue
        pair = f"{word.text!r} ({word.command})", f"{other.text!r} ({other.command})"
        if other.command == STOP and _holds(word.pronunciation, other.pronunciation):
            raise UserError("{} holds the sound of {}, so it would only ever stop".format(*pair))
        if edit_distance(word.pronunciation, other.pronunciation) <= (word.command not in CALMING):
            raise UserError("{} sounds too much like {}".format(*pair))


def _holds(whole: Pronunciation, part: Pronunciation) -> bool:
    return any(whole[at : at + len(part)] == part for at in range(len(whole)))
