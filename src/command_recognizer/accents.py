"""The ways in which accents commonly change a word's dictionary phones."""

import re

from wheelchair_core.phones import PHONES, Pronunciation, parse_phones

_VOICELESS = "(?:CH|F|HH|K|P|S|SH|T)"
_CHANGES = (
    (r"\bW\b", "V"),  # German, Slavic and Indian speakers
    (r"\bD$", "T"),  # a voice that ends early
    (r"\bER\b", "AH"),  # no r after a vowel
    (r"\bR W\b", "R AH W"),  # a rolled r
    (rf"\b({_VOICELESS}) (?:IY|UW)\b(?= {_VOICELESS}\b|$)", r"\1"),  # Japanese unvoiced vowels
)
_MERGERS = ((r"\bAO\b(?! R)", "AA"), (r"\bAA\b(?! R)", "AO"))  # "cot" and "caught"


def same_word(pronunciation: Pronunciation) -> set[Pronunciation]:
    """The pronunciations that many speakers do not tell from this one, and this one."""
    return {pronunciation, *(_changed(pronunciation, *merger) for merger in _MERGERS)}


def accented(pronunciation: Pronunciation) -> dict[Pronunciation, int]:
    """Other ways of saying it, each with its number of changes. Some may be other words."""
    ways = {pronunciation: 0}
    for change in _CHANGES:
        ways = {_changed(way, *change): count + 1 for way, count in ways.items()} | ways
    return {way: count for way, count in ways.items() if count and len(way) > 2}


def _changed(pronunciation: Pronunciation, pattern: str, replacement: str) -> Pronunciation:
    return parse_phones(
        re.sub(pattern, replacement, " ".join(PHONES[phone] for phone in pronunciation))
    )
