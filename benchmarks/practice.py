"""How soon `practice` shows a word in Chromium, and how much of a core it takes.

    uv run python -m benchmarks.practice

A word's delay runs from the line that the process prints for its decision, read through a pipe, to
the page's first frame after the word was written. The voice comes through a
virtual sound card, and the room has a crowd, the motors and a bystander.
"""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from wheelchair_core.blocks import RATE
from wheelchair_sim.demo_scene import clip
from wheelchair_sim.testing.microphone import CHANNELS
from wheelchair_sim.testing.processes import COMMAND
from wheelchair_sim.testing.sound_card import NAME, Card

WORDS = ("forward", "faster", "left", "right", "slower", "stop") * 4
WATCH = """() => {
    window.shown = [];
    const word = document.getElementById("word");
    new MutationObserver(() => {
        const text = word.textContent;
        requestAnimationFrame(() => setTimeout(() => shown.push([Date.now() / 1000, text])));
    }).observe(word, {childList: true});
}"""


def cpu_s(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())


def main():
    voice = np.concatenate([np.pad(clip("rider", word), (24000, 0)) for word in WORDS])
    with (
        TemporaryDirectory() as folder,
        (card := Card(Path(folder))).plugged(np.tile(voice[:, None], CHANNELS)) as play,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1280, "height": 720})
        chromium = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
        options = "--awake --no-tones --task free --noise crowd --motors --bystander"
        with subprocess.Popen(
            [COMMAND, "practice", "--input", NAME, *options.split()],
            env=os.environ | card.environment | {"BROWSER": "true"},
            stdout=subprocess.PIPE,
            text=True,
        ) as run:
            tab.goto(
                next(found[0] for line in run.stdout if (found := re.search(r"http\S+", line)))
            )
            tab.evaluate(WATCH)
            play()
            Timer(len(voice) / RATE + 4, run.terminate).start()
            ours, decided = [psutil.Process(run.pid)], []
            start = end = np.array([time.time(), cpu_s(ours), cpu_s(chromium)])
            for line in run.stdout:
                if (word := "".join(line.split()[2:3])) in WORDS:
                    decided.append((time.time(), word))
                    end = np.array([time.time(), cpu_s(ours), cpu_s(chromium)])
        shown = tab.evaluate("shown")
    delays_ms = [
        1000
        * min((at - when for at, text in shown if text == word and at > when - 0.5), default=np.inf)
        for when, word in decided
    ]
    seconds, ours_s, chromium_s = end - start
    print(f"{len(decided)} of {len(WORDS)} words were understood")
    print(f"decision to page: median {np.median(delays_ms):.0f} ms, worst {max(delays_ms):.0f} ms")
    print(f"CPU: practice {ours_s / seconds:.0%} of a core, Chromium {chromium_s / seconds:.0%}")


if __name__ == "__main__":
    main()
