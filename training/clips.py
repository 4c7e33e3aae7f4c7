"""The words of the built-in scene and of the tests. They are synthetic, so that no person's voice
is shipped. Run `python -m training.clips VOICES` in the repository's root."""

import re
import sys
from pathlib import Path

import numpy as np
import soundfile

from training.pronounce import dictionary, english_ipa
from training.voices import RATE, Kokoro
from wheelchair_core.blocks import Real
from wheelchair_core.kana import kana_ipa

_COMMANDS = ("forward", "backward", "left", "right", "stop")
_RIDER = (*_COMMANDS, "hello", "ah", "wheelchair", "faster", "sleep", "slower")
_DEMO = {"rider": ("af_heart", _RIDER), "bystander": ("am_michael", _COMMANDS)}
_ENGLISH = (
    *("bright", "lift", "four", "leftover", "all right then", "don't go left", "go ahead"),
    *("forward no stop", "please stop the chair now", "stop stop stop", "wheelchair lift"),
    *("banana", "tomato", "okay", "coffee"),
)
_JAPANESE = {"mae": "まえ", "ushiro": "うしろ", "hidari": "ひだり", "migi": "みぎ"}
_JAPANESE |= {"teishi": "ていし", "tomare": "とまれ", "kurumaisu": "くるまいす", "namae": "なまえ"}


def _english(text: str) -> str:
    return " ".join(english_ipa(dictionary()[word][0], "american") for word in text.split())


def _save(audio: Real, path: Path) -> None:
    audio = audio * 0.5 / np.abs(audio).max()
    start, end = np.flatnonzero(np.abs(audio) > 0.006)[[0, -1]]
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, audio[start:end], RATE)


def main() -> None:
    kokoro, rng = Kokoro(Path(sys.argv[1])), np.random.default_rng(0)
    for talker, (voice, words) in _DEMO.items():
        for word in words:
            path = Path(f"src/wheelchair_sim/demo_clips/{talker}-{word}.flac")
            _save(kokoro.say(_english(word) + ".", {voice: 1}, rng), path)
    tests = [(re.sub(r"\W+", "-", text), _english(text), "am_fenrir") for text in _ENGLISH]
    tests += [(name, kana_ipa(kana), "jf_alpha") for name, kana in _JAPANESE.items()]
    for name, ipa, voice in tests:
        _save(kokoro.say(f"{ipa}.", {voice: 1}, rng), Path(f"test/clips/{name}.flac"))


if __name__ == "__main__":
    main()
