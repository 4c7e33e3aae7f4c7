"""How a word that a user typed is pronounced: English spelling, kana, or phones."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from itertools import islice, product

from wheelchair_core.errors import UserError
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import PHONES, Spelling, spell
from wheelchair_core.settings import reject_unknown

_MOST_WAYS = 8  # of saying one phrase


def pronounce(entry: str) -> tuple[str, list[Spelling]]:
    """The text of a word or phrase, and its spellings. `text /PHONES/` gives the phones."""
    entry = unicodedata.normalize("NFKC", entry)  # a Japanese keyboard types wide letters
    if given := re.fullmatch(r"([^/]*)/([^/]+)/\s*", entry):
        phones = given[2].upper()
        reject_unknown((phone.rstrip("012") for phone in phones.split()), PHONES[1:], "phone")
        return given[1].strip() or entry.strip(), [spell(phones)]
    words = re.findall(r"[^\s,.!?、。-]+", entry.lower().replace("’", "'"))
    ways = product(*map(_ways, words))
    return entry.strip(), [spell(" ".join(way)) for way in islice(ways, _MOST_WAYS)]


def is_english(spelling: Spelling) -> bool:
    """Whether the dictionary has a word that sounds like this."""
    line_end = "".join(f" {PHONES[phone]}" for phone in spelling) + "\n"
    return line_end in _dictionary() and bool(re.search(f"[^A-Z]{line_end}", _dictionary()))


def _ways(word: str) -> list[str]:
    if ipa := kana_ipa(word):
        return [japanese_phones(ipa)]
    if ways := re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", _dictionary()):
        return ways
    raise UserError(
        f"{word!r} is neither kana nor in the English dictionary: give its phones, "
        "as in 'whoa /W OW/'"
    )


@cache
def _dictionary() -> str:
    """The CMU dictionary, from CMU's own package."""
    return "\n" + (files("pocketsphinx") / "model/en-us/cmudict-en-us.dict").read_text("utf-8")
