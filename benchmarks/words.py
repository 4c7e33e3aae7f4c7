"""Other words at 10 dB: a vocabulary file, Japanese, the wake word, and enrolled sounds.

uv run python -m benchmarks.words CORPUS UNHEARD [held_out] [japanese] [wake] [enrolled]

UNHEARD is the folder from benchmarks.unheard_voices.
"""

import os
import resource
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.signal import correlate

from benchmarks.trials import FIVE, Stage, clips_in, hear, report
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.blocks import RATE
from wheelchair_core.clips import read_clip
from wheelchair_core.errors import UserError
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import edit_distance, spell
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.script import Turn
from wheelchair_sim.testing.processes import COMMAND

SCENES = 12
SPEAKERS = ("george", "jackson", "nicolas")


def held_out(stage, _unheard, folder):
    """No real take of these words was trained on. Synthetic ones of "happy" and "yes" were."""
    results = {}
    for words in (("happy", "yes"), ("seven", "zero", "marvin", "house")):
        commands = dict(zip(words, FIVE, strict=False))
        path = folder / f"{words[0]}.yaml"
        path.write_text("stop: stop\n" + "".join(f"{c}: {word}\n" for word, c in commands.items()))
        turns = [stage.word(word, commands[word]) for word in words * (8 // len(words))]
        results[", ".join(words)] = hear(*stage.play(turns), language=str(path))
    return results


def japanese(stage, unheard, folder):
    root = stage.corpus / "ja/words"
    rows = [line.split("\t") for line in (root / "readings.tsv").read_text("utf-8").splitlines()]
    real = [
        (root / row[0], row[-1]) for row in rows if row[0].startswith("dev") and kana_ipa(row[-1])
    ]
    while True:  # until the product accepts the five as a vocabulary
        five = dict(zip(FIVE, (stage.pick(real) for _ in FIVE), strict=True))
        path = folder / "five.yaml"
        path.write_text("".join(f"{c}: {kana}\n" for c, (_, kana) in five.items()), "utf-8")
        try:
            load_vocabulary(str(path))
            break
        except UserError:
            continue
    moves = [word.spelling for word in load_vocabulary("ja") if word.command in FIVE[:4]]

    def is_near_miss(kana):
        spelling = spell(japanese_phones(kana_ipa(kana)))
        holds = any(bytes(move) in bytes(spelling) for move in moves)
        return spelling not in moves and (
            holds or min(edit_distance(spelling, m) for m in moves) == 1
        )

    misses = [clip for clip, kana in real if is_near_miss(kana)]
    own = [Turn(clip, command) for command, (clip, _) in five.items()] * 2
    stock = [Turn(stage.pick(clips_in(unheard / "ja" / command)), command) for command in FIVE * 2]
    near = [Turn(stage.pick(misses), "other") for _ in range(10)]
    real_words, commands = stage.play(own), stage.play(stock)
    return {
        "five real Japanese words": hear(*real_words, language=str(path)),
        "Japanese commands, by Open JTalk": hear(*commands, language="ja"),
        "the same, with the paper's method": hear(*commands, language="ja", method="paper"),
        f"real near misses ({len(misses)} takes)": hear(*stage.play(near), language="ja"),
    }


def wake(stage, unheard, _folder):
    results = {}
    for language, name in (("en", '"wheelchair", by Flite'), ("ja", '"kurumaisu", by Open JTalk')):
        turns = [Turn(stage.pick(clips_in(unheard / language / "wake")), "wake") for _ in range(6)]
        results[name] = hear(*stage.play(turns), language=language)
    return results


def slowed(audio, rng):
    """To 0.6 of its speed, unevenly, at the same pitch: overlapped grains, each in phase."""
    grain, hop, slack = 512, 256, 120
    count = round(len(audio) / 0.6 / hop)
    pace = np.interp(np.arange(count), np.linspace(0, count, 5), rng.lognormal(0, 0.35, 5))
    places = slack + (np.cumsum(pace) / pace.sum() * (len(audio) - hop)).astype(int)
    audio, out, last = np.pad(audio, (slack, 2 * grain)), np.zeros((count + 1) * hop), slack - hop
    for number, place in enumerate(places):
        follows = audio[last + hop : last + hop + grain]
        last = (
            place
            - slack
            + correlate(audio[place - slack : place + slack + grain], follows, "valid").argmax()
        )
        out[number * hop : number * hop + grain] += audio[last : last + grain] * np.hanning(grain)
    return out


def enrolled(stage, _unheard, folder):
    speaker, digits = SPEAKERS[stage.number % 3], stage.rng.permutation(10)
    commands = dict(zip(digits, FIVE, strict=False))
    results = {}
    for name, slow in (("five enrolled digits", False), ("the same, all takes slowed", True)):

        def take(digit, number, into, slow=slow):
            into.mkdir(parents=True, exist_ok=True)
            source = stage.corpus / f"en/digits/{digit}_{speaker}_{number}.flac"
            if not slow:
                return Path(shutil.copy(source, into))
            soundfile.write(into / source.name, slowed(read_clip(source), stage.rng), RATE)
            return into / source.name

        for digit, command in commands.items():
            for number in range(5):
                take(digit, number, folder / name / command)
        profile, before = folder / f"{name}.voice", resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [COMMAND, "enroll", "--from", folder / name, "--out", profile],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if not stage.number:
            print(f"enroll: {sum(after[:2]) - sum(before[:2]):.1f} s of CPU")
        turns = [
            Turn(take(digit, number, folder / "said"), commands.get(digit, "other"))
            for digit in digits
            for number in stage.rng.choice(range(5, 25), 2, replace=False)
        ]
        results[name] = hear(*stage.play(turns), voice=str(profile))
    return results


def in_scene(trial, corpus, unheard, number):
    with TemporaryDirectory() as folder:
        return trial(Stage(corpus, number), unheard, Path(folder))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    trials = {trial.__name__: trial for trial in (held_out, japanese, wake, enrolled)}
    for name in sys.argv[3:] or trials:
        report(
            in_parallel(partial(in_scene, trials[name], *map(Path, sys.argv[1:3])), range(SCENES))
        )
