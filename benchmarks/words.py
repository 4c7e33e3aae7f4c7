"""Other words at 10 dB: a vocabulary file, Japanese, and the wake word.

uv run python -m benchmarks.words CORPUS UNHEARD [held_out] [japanese] [wake] [english]

UNHEARD is the folder from benchmarks.unheard_voices.
"""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.trials import FIVE, Stage, clips_in, hear, report
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.errors import UserError
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import edit_distance, parse_phones
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.script import Turn

SCENES = 12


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
    moves = [word.pronunciation for word in load_vocabulary("ja") if word.command in FIVE[:4]]

    def is_near_miss(kana):
        pronunciation = parse_phones(japanese_phones(kana_ipa(kana)))
        holds = any(bytes(move) in bytes(pronunciation) for move in moves)
        return pronunciation not in moves and (
            holds or min(edit_distance(pronunciation, m) for m in moves) == 1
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


def english(stage, unheard, _folder):
    near = [Turn(clip, "other") for clip in clips_in(unheard / "en/near")[stage.number :: SCENES]]
    phrases = clips_in(unheard / "en/phrases")[stage.number % 4 :: 4]
    return {
        "one-phone near misses, by Flite, at 30 dB": hear(*stage.play(near, 30)),
        "the commands of two words, by Flite": hear(
            *stage.play([Turn(clip, clip.parent.name) for clip in phrases])
        ),
    }


def in_scene(trial, corpus, unheard, number):
    with TemporaryDirectory() as folder:
        return trial(Stage(corpus, number), unheard, Path(folder))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    trials = {trial.__name__: trial for trial in (held_out, japanese, wake, english)}
    for name in sys.argv[3:] or trials:
        report(
            in_parallel(partial(in_scene, trials[name], *map(Path, sys.argv[1:3])), range(SCENES))
        )
