"""Commands by synthesisers that training never heard, for benchmarks.words: Open JTalk and Flite.

uv run --with pyopenjtalk-plus python -m benchmarks.unheard_voices OUT    # needs the program flite
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import pyopenjtalk
import soundfile

JAPANESE = {"forward": ["前"], "backward": ["後ろ"], "left": ["左"], "right": ["右"]}
JAPANESE |= {"stop": ["停止", "止まれ", "ストップ"], "wake": ["車椅子"]}


def main():
    out = Path(sys.argv[1])
    for command, texts in JAPANESE.items():
        (folder := out / "ja" / command).mkdir(parents=True)
        for text, speed, semitones in product(texts, (0.75, 0.9, 1.1), (-8, -3, 0, 2)):
            audio, rate = pyopenjtalk.tts(text, speed=speed, half_tone=semitones)
            soundfile.write(
                folder / f"{text}-{speed}-{semitones}.flac", audio / abs(audio).max() / 2, rate
            )
    (folder := out / "en/wake").mkdir(parents=True)
    for voice, stretch in product(("awb", "kal16", "rms", "slt"), (0.85, 1.0, 1.15, 1.3)):
        how = ["-voice", voice, "--setf", f"duration_stretch={stretch}"]
        subprocess.run(
            ["flite", *how, "-t", "wheelchair", "-o", folder / f"{voice}-{stretch}.wav"], check=True
        )


if __name__ == "__main__":
    main()
