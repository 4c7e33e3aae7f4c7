"""The ways in which accents commonly change a word's dictionary phones."""

import re

from wheelchair_core.phones import PHONES, Spelling, spell

_VOICELESS = "(?:CH|F|HH|K|P|S|SH|T)"
_CHANGES = (
    (r"\bW\b", "V"),  # German, Slavic and Indian speakers
    (r"\bD$", "T"),  # a voice that ends early
    (r"\bER\b", "AH"),  # no r after a vowel
    (r"\bR W\b", "R AH W"),  # a rolled r
    (rf"\b({_VOICELESS}) (?:IY|UW)\b(?= {_VOICELESS}\b|$)", r"\1"),  # Japanese unvoiced vowels
)
_MERGERS = ((r"\bAO\b(?! R)", "AA"), (r"\bAA\b(?! R)", "AO"))  # "cot" and "caught"


def same_word(spelling: Spelling) -> set[Spelling]:
    """The spellings that many speakers do not tell from this one, and this one."""
    return {spelling, *(_changed(spelling, *merger) for merger in _MERGERS)}


def accented(spelling: Spelling) -> dict[Spelling, int]:
    """Other ways of saying it, each with its number of changes. Some may be other words."""
    ways = {spelling: 0}
    for change in _CHANGES:
        ways = {_changed(way, *change): count + 1 for way, count in ways.items()} | ways
    return {way: count for way, count in ways.items() if count and len(way) > 2}


def _changed(spelling: Spelling, pattern: str, replacement: str) -> Spelling:
    return spell(re.sub(pattern, replacement, " ".join(PHONES[phone] for phone in spelling)))
