"""From kana to IPA, and on to our phones."""

import re

_ROWS = {
    "": "あいうえお",
    "k": "かきくけこ",
    "g": "がぎぐげご",
    "s": "さしすせそ",
    "z": "ざじずぜぞ",
    "t": "たちつてと",
    "d": "だぢづでど",
    "n": "なにぬねの",
    "h": "はひふへほ",
    "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ",
    "m": "まみむめも",
    "j": "や・ゆ・よ",
    "ɾ": "らりるれろ",
    "w": "わ",
    "~": "ぁぃぅぇぉ",  # a small kana replaces the vowel before it
    "~j": "ゃ・ゅ・ょ",
}
_SOUNDS = {
    kana: onset + vowel
    for onset, row in _ROWS.items()
    for kana, vowel in zip(row, "aiɯeo", strict=False)
    if kana != "・"
}
_SOUNDS |= {"し": "ɕi", "じ": "ʥi", "ぢ": "ʥi", "ち": "ʨi", "つ": "ʦɯ", "づ": "zɯ", "ふ": "ɸɯ"}
_SOUNDS |= {"を": "o", "ん": "ɴ", "っ": "ʔ", "ー": "ː", "ゔ": "bɯ"}
_TO_HIRAGANA = {code + 0x60: code for code in range(ord("ぁ"), ord("ゔ") + 1)}

# With only two real Japanese speakers, phones of their own would be learnt as those two voices.
# Sharing the nearest English phone lets thousands of English speakers stand in.
_PHONES = {
    "a": "AA",
    "i": "IY",
    "ɯ": "UW",
    "e": "EH",
    "o": "OW",
    "ɾ": "L",
    "j": "Y",
    "h": "HH",
    "ɕ": "SH",
    "ʥ": "JH",
    "ʨ": "CH",
    "ʦ": "T S",
    "ɸ": "F",
    "ɴ": "N",
    "ʔ": "",
    "ː": "",
}


def kana_ipa(text: str) -> str | None:
    """IPA for a word in hiragana or katakana, or None if it has other letters."""
    kana = text.translate(_TO_HIRAGANA)
    if not set(kana) <= _SOUNDS.keys():
        return None
    ipa = "".join(_SOUNDS[letter] for letter in kana)
    ipa = re.sub("[aiɯeo]~", "", re.sub("^ɯ~", "w", ipa))
    ipa = re.sub("(?<=[ɕʥʨ])j", "", ipa)
    ipa = re.sub("(?<=a)a|(?<=i)i|(?<=ɯ)ɯ|(?<=e)[ei]|(?<=o)[oɯ]", "ː", ipa)
    return None if "~" in ipa else ipa


def japanese_phones(ipa: str) -> str:
    """The phones of `kana_ipa`'s result. Length is not marked."""
    return " ".join(" ".join(_PHONES.get(sound, sound.upper()) for sound in ipa).split())
