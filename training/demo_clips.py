"""The words of the built-in scene. They are synthetic, so that no person's voice is shipped."""

from pathlib import Path

import numpy as np
import soundfile

from training.pronounce import dictionary, english_ipa
from training.voices import RATE, Kokoro

_COMMANDS = ("forward", "backward", "left", "right", "stop")
_CAST = {"rider": ("af_heart", (*_COMMANDS, "hello", "ah")), "bystander": ("am_michael", _COMMANDS)}


def make_demo_clips(voices: Path, folder: Path) -> None:
    kokoro, rng = Kokoro(voices), np.random.default_rng(0)
    folder.mkdir(parents=True, exist_ok=True)
    for talker, (voice, words) in _CAST.items():
        for word in words:
            audio = kokoro.say(english_ipa(dictionary()[word][0], "american") + ".", {voice: 1}, rng)
            audio *= 0.5 / np.abs(audio).max()
            start, end = np.flatnonzero(np.abs(audio) > 0.006)[[0, -1]]
            soundfile.write(folder / f"{talker}-{word}.flac", audio[start:end], RATE)
