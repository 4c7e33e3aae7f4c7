"""Commands by synthesisers that training never heard, for benchmarks.words: Open JTalk and Flite.

uv run --with pyopenjtalk-plus python -m benchmarks.unheard_voices OUT    # needs the program flite
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import pyopenjtalk
import soundfile

from command_recognizer.vocabulary import load_vocabulary

JAPANESE = {"forward": ["前"], "backward": ["後ろ"], "left": ["左"], "right": ["右"]}
JAPANESE |= {"stop": ["停止", "止まれ", "ストップ"], "wake": ["車椅子"]}
# Each is one phone away from a move word.
NEAR_MISSES = ("bright", "fright", "ride", "ripe", "rice", "rate", "light", "night", "white")
NEAR_MISSES += ("lift", "loft", "laughed", "let", "theft", "cleft", "lest", "bat", "bag", "pack")
NEAR_MISSES += ("black", "bank", "buck", "rot", "rhyme", "lent")
VOICES = ("awb", "kal16", "rms", "slt")


def flite(text, voice, stretch, folder):
    folder.mkdir(parents=True, exist_ok=True)
    how = ["-voice", voice, "--setf", f"duration_stretch={stretch}"]
    path = folder / f"{text}-{voice}-{stretch}.wav"
    subprocess.run(["flite", *how, "-t", text, "-o", path], check=True)


def main():
    out = Path(sys.argv[1])
    for command, texts in JAPANESE.items():
        (folder := out / "ja" / command).mkdir(parents=True)
        for text, speed, semitones in product(texts, (0.75, 0.9, 1.1), (-8, -3, 0, 2)):
            audio, rate = pyopenjtalk.tts(text, speed=speed, half_tone=semitones)
            soundfile.write(
                folder / f"{text}-{speed}-{semitones}.flac", audio / abs(audio).max() / 2, rate
            )
    for voice, stretch in product(VOICES, (0.85, 1.0, 1.15, 1.3)):
        flite("wheelchair", voice, stretch, out / "en/wake")
    for text, voice in product(NEAR_MISSES, VOICES):
        flite(text, voice, 1.0, out / "en/near")
    for word, voice in product(load_vocabulary("en"), VOICES):
        if " " in word.text:
            flite(word.text, voice, 1.0, out / "en/phrases" / word.command)


if __name__ == "__main__":
    main()
