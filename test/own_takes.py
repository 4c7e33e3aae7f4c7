"""Takes for enrolment: one clip at several pitches stands for several takes."""

import sys

import numpy as np
import soundfile
import soxr

from spoken import clip
from wheelchair_cli import main as cli
from wheelchair_core.blocks import RATE


def take(word, number):
    return soxr.resample(clip(word), RATE * (0.94 + 0.04 * number), RATE)


def folder_of(root, words):
    for name, word in words.items():
        (root / name).mkdir(parents=True)
        for number in range(3):
            soundfile.write(root / name / f"{number}.wav", np.pad(take(word, number), 4000), RATE)
    return root


def run(capsys, monkeypatch, *words):
    """The command's status and all that it printed, without the cost of a new process."""
    monkeypatch.setattr(sys, "argv", ["wheelchair-voice", *map(str, words)])
    status = cli.main()
    return status, "".join(capsys.readouterr())
