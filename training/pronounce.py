"""From English spelling to stressed phones, and from phones to the IPA that synthesisers read."""

import re
from functools import cache

from command_recognizer.pronunciation import dictionary_text

_IPA = {
    "AA": "ɑ",
    "AE": "æ",
    "AH": "ʌ",
    "AO": "ɔ",
    "AW": "aʊ",
    "AY": "aɪ",
    "EH": "ɛ",
    "ER": "ɜɹ",
    "EY": "eɪ",
    "IH": "ɪ",
    "IY": "i",
    "OW": "oʊ",
    "OY": "ɔɪ",
    "UH": "ʊ",
    "UW": "u",
    "CH": "tʃ",
    "DH": "ð",
    "G": "ɡ",
    "HH": "h",
    "JH": "dʒ",
    "NG": "ŋ",
    "R": "ɹ",
    "SH": "ʃ",
    "TH": "θ",
    "Y": "j",
    "ZH": "ʒ",
    "AH0": "ə",
    "ER0": "əɹ",
}

_NO_FINAL_R = (r"ɹ(?![ˈˌ]?[aeiouæɑɔəɛɜɪʊʌ])", "")
_LOT = ("ɑ(?!ɹ)", "ɒ")
ACCENTS: dict[str, list[tuple[str, str]]] = {
    "american": [],
    "british": [_LOT, ("([ɑɔɜ])ɹ", r"\1ːɹ"), _NO_FINAL_R, ("oʊ", "əʊ"), ("æ", "a")],
    "indian": [_LOT, _NO_FINAL_R, ("w", "ʋ"), ("t(?!ʃ)", "ʈ"), ("d(?!ʒ)", "ɖ"), ("ɹ", "ɾ")],
    "rolled": [("ɑ(?!ɹ)", "ɔ"), ("ɹ", "ɾ"), ("æ", "a"), ("ɪ", "i"), ("ɜ", "ə"), ("oʊ", "o")],
    "trilled": [_LOT, ("ɹ(?=w)", "ɾə"), ("ɹ", "r"), ("w", "ʋ"), ("æ", "a"), ("d(?!ʒ)", "ɖ")],
    "devoiced": [("ɑ(?!ɹ)", "ɔ"), ("æ", "ɛ"), ("d$", "t"), ("z$", "s"), ("w", "v")],
    "unreduced": [("(?<=w)ə", "ɔ"), ("ə", "a"), _LOT],
}


@cache
def dictionary() -> dict[str, list[str]]:
    """The CMU dictionary: each word's pronunciations, with stress digits."""
    words: dict[str, list[str]] = {}
    for word, phones in re.findall(r"^([^ (]+)\S* (.+)", dictionary_text(), re.MULTILINE):
        words.setdefault(word, []).append(phones)
    return words


def stressed_phones(text: str) -> str:
    """The first pronunciation of a word, or of each word of a phrase."""
    return " ".join(dictionary()[word][0] for word in text.split())


def english_ipa(phones: str, accent: str) -> str:
    """IPA for stressed ARPAbet, bent towards one of `ACCENTS`."""
    ipa = ""
    for phone in phones.split():
        bare = phone.rstrip("012")
        stress = {"1": "ˈ", "2": "ˌ"}.get(phone[-1], "")
        ipa += stress + _IPA.get(phone, _IPA.get(bare, bare.lower()))
    for pattern, replacement in ACCENTS[accent]:
        ipa = re.sub(pattern, replacement, ipa)
    return ipa
