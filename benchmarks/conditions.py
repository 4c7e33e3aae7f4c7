"""Accuracy at 10 dB when things change: levels, noise, microphones, and where "stop" comes from.

uv run python -m benchmarks.conditions CORPUS [changes] [stops] [calibration] [arrays]
"""

import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.spatial.transform import Rotation

from benchmarks.trials import FIVE, Stage, clips_in, hear, report
from wheelchair_core.blocks import RATE
from wheelchair_core.geometry import load_array
from wheelchair_fitting.microphones.boards import boards
from wheelchair_replay.evaluation.scoring import pooled
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.script import Turn, play
from wheelchair_sim.testing.arrays import write_array
from wheelchair_sim.testing.processes import COMMAND

SCENES = 10
PAPER = load_array("paper")
LAYOUTS = {
    "4 microphones": PAPER.microphones[[0, 3, 4, 7]],
    "16 microphones": np.vstack([PAPER.microphones, PAPER.microphones - [0.12, 0, 0]]),
}


def changes(corpus, number):
    """The same words in every row."""
    stage = Stage(corpus, number)
    turns = stage.commands()

    def render(noises, snr_db):
        twin = Stage(corpus, number)
        scene, labels = play(turns, twin.room, noises, snr_db, twin.rng)
        return scene.field / 100, labels

    audio, labels = render(stage.noises(), 10)
    other, _ = render(stage.noises(3), 25)
    changing, starts = audio.copy(), []
    for label in labels:  # quiet, and of another kind, until half a second before each word
        gap = slice(round((label.start_s - 1.2) * RATE), round((label.start_s - 0.5) * RATE))
        changing[gap] = other[gap]
        start_s = label.start_s - 0.5
        part = audio[round(start_s * RATE) : round((label.end_s + 1) * RATE)]
        starts.append(hear(part, [replace(label, start_s=0.5, end_s=label.end_s - start_s)])[0])

    def at(level_db):
        return np.round(audio * 10 ** (level_db / 20) * 32768).clip(-32768, 32767) / 32768

    return {
        "as it is (speech at -40 dBFS)": hear(at(0), labels),
        "15 dB softer": hear(at(-15), labels),
        "15 dB louder": hear(at(15), labels),
        "0.5 s after start-up": (pooled(starts), len(starts)),
        "noise jumps by 15 dB 0.5 s before each word": hear(changing, labels),
        "one microphone dead": hear(audio * (np.arange(8) != number % 8), labels),
    }


def stops(corpus, number):
    stage = Stage(corpus, number)
    beyond = (PAPER.area_max - PAPER.area_min) / 2 + 0.3
    ways = [(1, 0, 0), (0, 1, 0), (0, -1, 0), (0.8, 0.8, 0), (0.8, -0.8, 0)]
    slumped = [PAPER.mouth + beyond * way - [0, 0, stage.rng.uniform(0, 0.2)] for way in ways * 2]
    carers = [stage.attendant() for _ in range(10)]
    return {
        name: hear(*stage.play([stage.word("stop", place=place) for place in places]))
        for name, places in (
            ('"stop", 30 cm out of the area', slumped),
            ('"stop" by a carer', carers),
        )
    }


def calibration(corpus, number):
    """The chair as planned, and as built: the same room and words."""
    number += 2 * SCENES  # the fit's priors were chosen on the first scenes
    rng, microphones = np.random.default_rng(number), PAPER.microphones.copy()
    for board in boards(PAPER):
        middle, way = microphones[board].mean(axis=0), rng.normal(size=3)
        turn = Rotation.from_euler("z", rng.choice([-10, 10]), degrees=True)
        microphones[board] = (
            middle + 0.02 * way / np.linalg.norm(way) + turn.apply(microphones[board] - middle)
        )
    gains = 10 ** (rng.permutation(np.linspace(-3, 3, 8)) / 20)
    scenes = []
    for array in (PAPER, replace(PAPER, microphones=microphones)):
        stage = Stage(corpus, number, array)
        places = [place for _ in range(3) for place in (stage.attendant(), stage.room.bystander())]
        others = [stage.word(stage.pick(FIVE[:4]), "bystander", place=place) for place in places]
        scenes.append(stage.play(stage.commands() + others))
    talk = [Turn(stage.pick(clips_in(corpus / "en/sentences/dev")), "") for _ in range(8)]
    built = scenes[1][0] * gains, scenes[1][1]
    with TemporaryDirectory() as folder:
        recording, fitted = Path(folder, "talk.flac"), Path(folder, "array.yaml")
        soundfile.write(recording, stage.play(talk, 25)[0][: 40 * RATE] * gains, RATE)
        command = [COMMAND, "calibrate"]
        subprocess.run(
            [*command, "--input", recording, "--out", fitted], check=True, stdout=subprocess.DEVNULL
        )
        return {
            "as planned": hear(*scenes[0]),
            "boards 2 cm and 10 degrees out, gains 6 dB": hear(*built),
            "the same, calibrated": hear(*built, array=str(fitted)),
        }


def arrays(corpus, number):
    results = {}
    for name, microphones in LAYOUTS.items():
        stage = Stage(corpus, number, replace(PAPER, microphones=microphones))
        others = [stage.word("left", "bystander", place=stage.attendant()) for _ in range(3)]
        with TemporaryDirectory() as folder:
            array = write_array(microphones, folder)
            results[name] = hear(*stage.play(stage.commands() + others), array=array)
    return results


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    trials = {trial.__name__: trial for trial in (changes, stops, calibration, arrays)}
    for name in sys.argv[2:] or trials:
        report(in_parallel(partial(trials[name], Path(sys.argv[1])), range(SCENES)))
