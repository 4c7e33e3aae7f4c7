"""Synthesise single words: commands, their near misses, and enough other words that sounding
synthetic predicts nothing. Each clip is saved under its number and its phones."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile

from training.pronounce import ACCENTS, dictionary, english_ipa, stressed_phones
from training.voices import RATE, Kokoro, Piper, espeak
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import edit_distance, parse_phones

ENGLISH = (
    *("forward", "backward") * 4,
    *("back", "wheelchair") * 2,
    *("left", "right", "stop", "faster", "slower", "sleep"),
    *("happy", "yes") * 2,  # Their real takes are held out, to show how the wake word fares.
)
PHRASES = ("nudge left", "nudge right", "turn around", "precision mode", "cruise control")
PHRASES += ("resume driving",)
JAPANESE = ("まえ", "うしろ", "ひだり", "みぎ", "ていし", "とまれ", "すとっぷ", "くるまいす")
JAPANESE += (
    "はやく",
    "ゆっくり",
    "おやすみ",
    "すこしひだり",
    "すこしみぎ",
    "はんかいてん",
    "こきざみ",
)
JAPANESE += ("つうじょうそうこう", "うんてんさいかい")
_NEAR_MISSES_EACH = 60
# Of commands, near misses, other words, Japanese commands, other Japanese, minimal pairs, phrases.
_KOKORO_SHARES = (0.23, 0.18, 0.2, 0.12, 0.07, 0.14, 0.06)
_PIPER_SHARES = (0.04, 0.16, 0.43, 0, 0, 0.35, 0.02)
# The first letters of the Kokoro voices whose own languages have each accent.
_NATIVES = {"british": "b", "indian": "h", "trilled": "heip", "rolled": "eip", "devoiced": "zfb"}


def near_misses(words: list[str]) -> list[str]:
    """For each of `ENGLISH`, those of `words` that sound most like it."""
    phones = {word: parse_phones(dictionary()[word][0]) for word in (*words, *ENGLISH)}
    misses = []
    for target in sorted(set(ENGLISH)):
        distances = {word: edit_distance(phones[word], phones[target]) for word in words}
        ranked = sorted((word for word in words if distances[word]), key=distances.__getitem__)
        misses += ranked[:_NEAR_MISSES_EACH] + ranked[:12] * 3
    return misses


def minimal_pairs(words: list[str]) -> list[str]:
    """The short move words, and those of `words` that are one phone away from them.

    Having heard a thousand takes of "right", the network otherwise hears it in "bright" too. A
    phone before the whole word is the easiest to miss, so such words count most.
    """
    pairs = []
    for target in ("left", "right", "back"):
        wanted = parse_phones(dictionary()[target][0])
        spelt = {parse_phones(dictionary()[word][0]): word for word in words}
        close = [each for each in spelt if edit_distance(each, wanted) == 1]
        pairs += [target] * 4 + [spelt[each] for each in close if target != "back"]
        pairs += [spelt[each] for each in close if each[1:] == wanted] * 5
    return pairs + ["lift", "ride", "four"] * 5


def synthesize(
    numbers: Iterable[int], words: list[str], kana: list[str], voices: Path, folder: Path
) -> None:
    """Make those of the numbered clips that `folder` lacks. A clip's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    done = {int(path.name.split("-")[0]) for path in folder.iterdir()}
    if not (numbers := [number for number in numbers if number not in done]):
        return
    kokoro, pipers = Kokoro(voices), [Piper(name) for name in Piper.NAMES]
    words = sorted({w for w in words if 2 <= len(dictionary().get(w, [""])[0].split()) <= 8})
    kana = [word for word in kana if kana_ipa(word)]
    pools = (ENGLISH, near_misses(words), words, JAPANESE, kana, minimal_pairs(words), PHRASES)
    for number in numbers:
        rng = np.random.default_rng(number)
        by_piper = number % 5 < 2
        shares = _PIPER_SHARES if by_piper else _KOKORO_SHARES
        pool = pools[rng.choice(len(pools), p=shares)]
        word = pool[rng.integers(len(pool))]
        names = list(kokoro.voices)
        if ipa := kana_ipa(word):
            phones, native = japanese_phones(ipa), "j"
        else:
            accent = rng.choice(["american"] * 3 + ["british", "indian", *ACCENTS])
            phones, native = stressed_phones(word), _NATIVES.get(accent, "ab")
            ipa = english_ipa(phones, "american" if by_piper else accent)
        ipa += rng.choice([".", ".", ".", "!", "!", "?", ","])
        if by_piper:
            audio = pipers[number % 2].say(ipa, rng)
        else:
            first, share = rng.choice([n for n in names if n[0] in native]), rng.uniform(0.3, 1.1)
            second = rng.choice([name for name in names if name != first])
            audio = kokoro.say(ipa, {first: share, second: 1 - share}, rng)
        _save(audio, number, phones, folder)


def synthesize_formant(count: int, words: list[str], folder: Path) -> None:
    """Commands and their near misses by a formant synthesiser. Its phones are exact and its voices
    unlike any other, so it teaches the network to tell such words apart by their phones alone."""
    folder.mkdir(parents=True, exist_ok=True)
    words = sorted({w for w in words if 2 <= len(dictionary().get(w, [""])[0].split()) <= 8})
    pools = (ENGLISH, near_misses(words), minimal_pairs(words), words)
    for number in range(count):
        rng = np.random.default_rng(number)
        pool = pools[rng.choice(len(pools), p=(0.15, 0.3, 0.4, 0.15))]
        word = pool[rng.integers(len(pool))]
        _save(espeak(word, rng), number, dictionary()[word][0], folder)


def _save(audio: np.ndarray, number: int, phones: str, folder: Path) -> None:
    name = "-".join([str(number), *(phone.rstrip("012") for phone in phones.split())])
    soundfile.write(folder / f"{name}.flac", 0.7 * audio / np.abs(audio).max(), RATE)
