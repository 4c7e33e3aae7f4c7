"""A rider at a laptop: synthetic words on one channel, over a little hiss."""

import numpy as np
import soundfile
import soxr

from spoken import clip
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, RATE
from wheelchair_display.wording import load_wording
from wheelchair_practice.choices import Ambience
from wheelchair_practice.meter import Meter
from wheelchair_practice.microphones import Heard
from wheelchair_practice.session import Session


def speech(*script, level_db=-26, hiss_db=-66, seed=0):
    """Each item is a word, a sound, or a number of seconds of quiet."""
    parts = []
    for item in script:
        if isinstance(item, int | float):
            parts.append(np.zeros(round(item * RATE)))
        else:
            sound = clip(item) if isinstance(item, str) else item
            parts.append(sound / sound.std() * 10 ** (level_db / 20))
    audio = np.concatenate(parts)
    hiss = np.random.default_rng(seed).normal(0, 10 ** (hiss_db / 20), len(audio))
    return (audio + hiss).clip(-1, 1).astype(np.float32)


def blocks(audio):
    return audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK)


def recording(path, *script, rate=RATE, channels=1):
    audio = soxr.resample(speech(*script), RATE, rate)
    soundfile.write(path, np.column_stack([audio] * channels), rate)
    return path


class Rider:
    """A session, and the lines that it has `told`."""

    def __init__(self, task="corridor", scanner=True, room=None, levels=None, **given):
        self._levels = levels or {}
        settings, self.told, self._seed = load_settings(None, given), [], 0
        say = load_wording(given.get("language", "en"))
        self.session = Session(settings, say, room or Ambience(), Meter(), self.told.append)
        self.session.start(task, scanner)
        self.say(1.5)

    @property
    def world(self):
        return self.session.attempt.world

    def say(self, *script):
        self._seed += 1
        for block in blocks(speech(*script, seed=self._seed, **self._levels)):
            self.session.step(Heard(block))
