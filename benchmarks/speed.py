"""CPU of each hearing stage beside pyroomacoustics' NormMUSIC, and the time of each command.

uv run python -m benchmarks.speed [--suites OUT] [--only stages music commands] [--hours 10]

OUT is the folder of benchmarks.acceptance, whose recordings are then timed too.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the product, and before NumPy loads

import argparse
import time
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyroomacoustics as pra

from benchmarks.command_times import endurance, time_commands
from benchmarks.conditions import LAYOUTS, PAPER
from sound_localizer.music import DirectionFinder, Subspaces
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.geometry import load_array, unit_vectors
from wheelchair_core.recording import read_blocks
from wheelchair_core.stft import HERTZ, Analysis, band, correlation
from wheelchair_replay.chain import Chain
from wheelchair_sim import demo_scene
from wheelchair_sim.noise import all_around
from wheelchair_sim.room import Room
from wheelchair_sim.scene import Scene
from wheelchair_sim.testing.arrays import write_array

STAGES = ("localizer", "beamformer", "compensator", "recognizer")
BAND = band(300, 4000)
BASELINE_BLOCKS = 40  # of each recording, since its cost does not depend on what it hears
TALK = ("hello", "forward", "slower", "wheelchair", "ah", "left")


def norm_music(array):
    """The baseline: 1,000 directions, 300 to 4,000 Hz."""
    music = pra.doa.NormMUSIC(array.microphones.T, RATE, BLOCK, dim=3, n_grid=1000)

    def azimuth(spectra):
        music.locate_sources(spectra.swapaxes(0, 1), freq_range=[300, 4000])
        return music.azimuth_recon[0]

    return azimuth


def our_music(array):
    finder = DirectionFinder(array, HERTZ[BAND])

    def azimuth(spectra):
        subspaces = Subspaces(correlation(spectra[BAND]), 0.5, sources=1)
        return finder.angles[finder.short_time_spectrum(subspaces).argmax(), 0]

    return azimuth


def locate(azimuth, array, blocks):
    """One estimate for every 128 ms, and the CPU seconds per second."""
    analysis, started = Analysis(array.gains_db), time.process_time()
    found = [
        azimuth(np.concatenate([analysis.push(block) for block in blocks[at : at + 4]], axis=2))
        for at in range(0, len(blocks) - 3, 4)
    ]
    return np.array(found), (time.process_time() - started) / (4 * len(found) * BLOCK_S)


def time_stages(name, recordings, **settings):
    array, spent, theirs, count = load_array(settings.get("array", "paper")), Counter(), [], 0
    baseline = norm_music(array)
    for blocks in recordings:
        theirs.append(locate(baseline, array, blocks[:BASELINE_BLOCKS])[1])
        chain, count = Chain(load_settings(None, settings)), count + len(blocks)
        for block in blocks:
            result = None
            for stage in STAGES:
                given = {"localizer": [block], "beamformer": [block, result]}.get(stage, [result])
                started = time.process_time()
                result = getattr(chain, f"_{stage}").process(*given)
                spent[stage] += time.process_time() - started
    ours = np.array([*spent.values(), spent.total()]) / (count * BLOCK_S)
    cells = (f"{cpu:12.4f}" for cpu in (*ours, np.mean(theirs)))
    print(f"{name:26}", *cells, f"{np.mean(theirs) / ours[-1]:12.1f}", flush=True)


def made_up(array, kind, rng, place=None, seconds=20):
    room, scene = Room(array, 0.4, rng), Scene(seconds, array.channels, rng)
    if kind != "silence":
        rumble = np.fft.irfft(np.fft.rfft(rng.normal(size=4 * RATE)) / np.geomspace(1, 30, 32001))
        scene.add(all_around([rumble.astype(np.float32)], len(scene.field), array, rng), -10)
    if kind == "talk":
        talk = np.concatenate([demo_scene.clip("rider", word) for word in TALK])
        response = room.response(room.rider() if place is None else place)
        scene.say(np.resize(talk, len(scene.field)), response, 0)
    return list(scene.audio().reshape(-1, BLOCK, array.channels))


def stages(suites, folder):
    print(" " * 26, *(f"{name:>12}" for name in (*STAGES, "all", "NormMUSIC", "times less")))
    for suite, method in product(("noise", "talkover", "chatter"), ("neural", "paper")):
        if paths := suites and sorted(suites.glob(f"*/en_dev_{suite}_*.flac")):
            chosen = paths[:: len(paths) // (14 if suite == "noise" else 4)]
            recordings = (list(read_blocks(path, 8)) for path in chosen)
            time_stages(f"{suite}, {method}", recordings, method=method)
    for name, microphones in {**LAYOUTS, "8 microphones": PAPER.microphones}.items():
        path = write_array(microphones, folder)
        for kind in ("silence", "noise", "talk"):
            blocks = made_up(load_array(path), kind, np.random.default_rng(0))
            time_stages(f"{name}, {kind}", [blocks], array=path)


def music():
    """One talker close by, in a reverberant room at 10 dB."""
    rng, errors, costs = np.random.default_rng(0), ([], []), ([], [])
    finders = our_music(PAPER), norm_music(PAPER)
    for azimuth in rng.uniform(-np.pi, np.pi, 12):
        place = PAPER.microphones.mean(axis=0) + 0.85 * unit_vectors(np.array([azimuth, 0.4]))
        blocks = made_up(PAPER, "talk", rng, place, seconds=4)
        for finder, error, cost in zip(finders, errors, costs, strict=True):
            found, cpu = locate(finder, PAPER, blocks)
            error += np.abs(np.angle(np.exp(1j * (found - azimuth)), deg=True)).tolist()
            cost.append(cpu)
    for name, error, cost in zip(("Our MUSIC", "NormMUSIC"), errors, costs, strict=True):
        print(
            f"{name}: {np.mean(cost):.4f}; median azimuth error {np.median(error):.1f} degrees, "
            f"{np.mean(np.array(error) < 10):.0%} within 10"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", type=Path)
    parser.add_argument("--only", nargs="*", default=["stages", "music", "commands"])
    parser.add_argument("--hours", type=float, help="also recognise one recording this long")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        if "stages" in args.only:
            stages(args.suites, Path(folder))
        if "music" in args.only:
            music()
        if "commands" in args.only:
            time_commands(Path(folder))
        if args.hours:
            endurance(args.hours, Path(folder))


if __name__ == "__main__":
    main()
