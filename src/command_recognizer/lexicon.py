"""The command words, and how they are pronounced."""

from dataclasses import dataclass

from wheelchair_core.blocks import STOP
from wheelchair_core.phones import Spelling, spell


@dataclass(frozen=True)
class Word:
    text: str
    command: str
    spellings: tuple[Spelling, ...]


def word(text: str, command: str, *pronunciations: str) -> Word:
    return Word(text, command, tuple(map(spell, pronunciations)))


ENGLISH = (
    word("forward", "forward", "F AO R W ER D", "F AO W ER D"),
    word("backward", "backward", "B AE K W ER D"),
    word("back", "backward", "B AE K"),
    word("left", "left", "L EH F T"),
    word("right", "right", "R AY T"),
    word("stop", STOP, "S T AA P"),
)
