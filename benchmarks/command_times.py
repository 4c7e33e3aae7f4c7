"""How long each command takes, on short and long inputs, for benchmarks.speed."""

import json
import resource
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import soundfile

from benchmarks.trials import FIVE
from wheelchair_core.bag_writer import write_bag
from wheelchair_core.blocks import BLOCK, RATE
from wheelchair_sim import demo_scene
from wheelchair_sim.testing.processes import COMMAND


def timed(name, *words):
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run([COMMAND, *map(str, words)], check=True, capture_output=True)
    cpu_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    print(f"{name:34} {time.monotonic() - started:6.2f} s, {cpu_s:6.2f} s of CPU", flush=True)


def time_commands(folder):
    scene = demo_scene.render_scene().audio()
    short, long, speech, scenes = (folder / n for n in ("5.flac", "50.flac", "speech", "scenes"))
    soundfile.write(short, scene[: 5 * RATE], RATE)
    soundfile.write(long, twice := np.resize(scene, (1560 * BLOCK, 8)), RATE)
    write_bag(bag := folder / "bag", twice)
    for word in FIVE:
        (speech / word).mkdir(parents=True)
        source = Path(demo_scene.__file__).with_name("demo_clips") / f"rider-{word}.flac"
        for number in range(5):
            shutil.copy(source, speech / word / f"{number}.flac")
    timed("--help", "--help")
    timed("recognize, 5 s", "recognize", short)
    timed("recognize, 50 s", "recognize", long)
    timed("recognize, a bag of 50 s", "recognize", bag)
    timed("recognize, 8 files of 50 s", "recognize", *[long] * 8)
    noise = speech / "left"
    timed("simulate, 7 scenes", "simulate", "--speech", speech, "--noise", noise, "--out", scenes)
    timed("evaluate, those", "evaluate", scenes, "--plot", folder / "plot.png")
    timed("calibrate, 50 s", "calibrate", "--input", long, "--out", folder / "array")
    timed("enroll, 25 takes", "enroll", "--from", speech, "--out", folder / "voice")
    timed("run, 5 s", "run", "--input", short, "--no-tones")
    timed("run, a bag of 50 s", "run", "--input", bag, "--no-tones")
    timed(f"demo, {len(scene) / RATE:.0f} s", "demo", "--headless")


def endurance(hours, folder):
    """The demo's scene over and over, with its fan alone for three times as long between."""
    scene = demo_scene.render_scene().audio()
    fan = demo_scene.render_scene([], 3 * len(scene) / RATE).audio()
    lap = np.concatenate([scene, fan])
    lap = lap[: len(lap) // BLOCK * BLOCK]
    laps = round(hours * 3600 * RATE / len(lap))
    with soundfile.SoundFile(path := folder / "ride.wav", "w", RATE, 8, format="RF64") as file:
        for _ in range(laps):
            file.write(lap)
    with (folder / "events").open("w+") as events:
        process, memory = psutil.Popen([COMMAND, "recognize", "--json", path], stdout=events), []
        while process.poll() is None:
            memory.append(process.memory_info().rss / 1e6)
            time.sleep(1)
        events.seek(0)
        times = np.array([json.loads(line)["time"] for line in events])
    lap, within = np.divmod(times, len(lap) / RATE)
    shift_ms = 1000 * (within[lap == laps - 1].mean() - within[lap == 1].mean())
    first, *_, last = (np.median(part) for part in np.array_split(memory, 10))
    print(
        f"{hours} hours in {len(memory)} s; {first:.0f} MB in the first tenth, {last:.0f} at last"
    )
    print(f"Laps, by their number of commands: {dict(Counter(Counter(lap).values()))}")
    print(f"From the second lap to the last, the delay grew by {shift_ms:.0f} ms")
