"""CPU of each hearing stage beside pyroomacoustics' NormMUSIC, and each offline command's time.

uv run python -m benchmarks.speed RECORDING...    # of the paper's array
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the product, and before NumPy loads

import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyroomacoustics as pra
import soundfile

from wheelchair_core.blocks import BLOCK_S, RATE
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import read_blocks
from wheelchair_core.stft import Analysis
from wheelchair_tools import demo_scene
from wheelchair_tools.chain import Chain
from wheelchair_tools.config import load_settings

STAGES = ("localizer", "beamformer", "compensator", "recognizer")


def baseline(blocks):
    """1,000 directions, 300 to 4,000 Hz, a 512-point STFT, one estimate for every 128 ms."""
    array = load_array("paper")
    music = pra.doa.NormMUSIC(array.microphones.T, RATE, 512, dim=3, n_grid=1000)
    analysis, started = Analysis(array.gains_db), time.process_time()
    for at in range(0, len(blocks) - 3, 4):
        spectra = np.concatenate([analysis.push(block) for block in blocks[at : at + 4]], axis=2)
        music.locate_sources(spectra.swapaxes(0, 1), freq_range=[300, 4000])
    return (time.process_time() - started) / (len(blocks) * BLOCK_S)


def stages(paths, method):
    spent, count = Counter(), 0
    for path in paths:
        chain = Chain(load_settings(None, {"method": method}))
        for block in read_blocks(path, 8):
            result, count = None, count + 1
            for name in STAGES:
                given = {"localizer": [block], "beamformer": [block, result]}.get(name, [result])
                started = time.process_time()
                result = getattr(chain, f"_{name}").process(*given)
                spent[name] += time.process_time() - started
    return {name: seconds / (count * BLOCK_S) for name, seconds in spent.items()}


def timed(name, *words):
    program = Path(sys.executable).with_name("wheelchair-voice")
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run([program, *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    cpu_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    print(f"{name:34} {time.monotonic() - started:5.1f} s, {cpu_s:5.1f} s of CPU", flush=True)


def commands(folder):
    scene = demo_scene.render_scene().audio()
    soundfile.write(folder / "short.flac", scene[: 5 * RATE], RATE)
    soundfile.write(folder / "long.flac", np.tile(scene, (2, 1))[: 50 * RATE], RATE)
    for word in ("forward", "backward", "left", "right", "stop"):
        (folder / "speech" / word).mkdir(parents=True)
        for number in range(5):
            source = Path(demo_scene.__file__).with_name("demo_clips") / f"rider-{word}.flac"
            shutil.copy(source, folder / "speech" / word / f"{number}.flac")
    speech, scenes = folder / "speech", folder / "scenes"
    timed("--help", "--help")
    timed("recognize, 5 s", "recognize", folder / "short.flac")
    timed("recognize, 50 s", "recognize", folder / "long.flac")
    timed(
        "simulate, 7 scenes",
        "simulate",
        "--speech",
        speech,
        "--noise",
        speech / "left",
        "--out",
        scenes,
    )
    timed("evaluate, those", "evaluate", scenes, "--plot", folder / "plot.png")
    timed(
        "calibrate, 50 s", "calibrate", "--input", folder / "long.flac", "--out", folder / "array"
    )
    timed("enroll, 25 takes", "enroll", "--from", speech, "--out", folder / "voice")


def main():
    paths = [*map(Path, sys.argv[1:])]
    theirs = baseline(list(read_blocks(paths[0], 8))[: round(10 / BLOCK_S)])
    print(f"CPU seconds per second of audio\nNormMUSIC: {theirs:.3f}")
    for method in ("neural", "paper"):
        ours = stages(paths, method)
        total, parts = sum(ours.values()), (f"{name} {cpu:.3f}" for name, cpu in ours.items())
        print(f"{method}: {total:.3f}, {theirs / total:.1f} times less ({', '.join(parts)})")
    with TemporaryDirectory() as folder:
        commands(Path(folder))


if __name__ == "__main__":
    main()
