"""Random scenes on a chair, with who is speaking in each block, for the talker model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import soxr
from numpy.random import Generator
from scipy import ndimage

from training.augment import coloured
from training.layouts import draw_layout, misplaced
from wheelchair_core.blocks import BLOCK, RATE, TONE_HZ, Real
from wheelchair_core.geometry import MicArray
from wheelchair_core.zones import NEAR_ZONES, RIDER_ZONES, Zone
from wheelchair_sim import chair, sounds
from wheelchair_sim.noise import all_around, excerpt
from wheelchair_sim.room import Room, at_microphones, rms
from wheelchair_sim.scene import Scene

SECONDS = 12.8
LENGTH = round(SECONDS * RATE)
LEAK = None  # in place of a zone: the same signal in every input
# How often each place speaks. These are the priors that the model learns.
_SPEAKERS = {Zone.SEATED: 40, Zone.RECLINED: 7, Zone.SHOULDER: 7, Zone.FRONT: 5, Zone.BEHIND: 19}
_SPEAKERS |= {Zone.BESIDE: 5, Zone.FAR: 5, Zone.ABOVE: 5, Zone.BELOW: 2, LEAK: 5}
_SCENES_IN_A_ROOM, SCENES_FOR_A_LAYOUT = 2, 8
_IMPULSE = np.ones(1, np.float32)


class Surroundings:
    """A room with its noise, which is costly to render and serves several scenes."""

    def __init__(
        self,
        array: MicArray,
        noises: Sequence[Sequence[Real]],
        talk: Sequence[Real],
        rng: Generator,
    ) -> None:
        reverberation_s = rng.uniform(0.15, 0.85) * (rng.random() > 0.22)
        real = replace(array, microphones=misplaced(array, rng))
        self.room = Room(real, reverberation_s, rng, lift=rng.random() < 0.05)
        self.gains = 10 ** (rng.normal(0, rng.uniform(0.3, 1.4), array.channels) / 20)
        self._rng = rng
        clips = talk if rng.random() < 0.2 else noises[rng.integers(len(noises))]
        rate = RATE * rng.integers(14, 27) / 20
        self.clips = [
            soxr.resample(excerpt(clips, 8 * RATE, rng), rate, RATE, "LQ") for _ in range(6)
        ]
        self._around = all_around(self.clips, LENGTH // 2, real, rng)

    def background(self) -> Real:
        """Noise of unit power. Some comes from one place, which moves when the chair turns."""
        rng, room = self._rng, self.room
        field = self._around[(np.arange(LENGTH) + rng.integers(LENGTH)) % len(self._around)]
        place, share = room.place(Zone.FAR), rng.uniform(0, 0.8) ** 2
        dry = sum(excerpt(self.clips, LENGTH, rng) for _ in range(rng.integers(2, 5)))
        source = at_microphones(dry, room.response(place))[:LENGTH]
        if rng.random() < 0.15:
            room.turn(rng.uniform(-1.5, 1.5))
            turned = at_microphones(dry, room.response(room.place(Zone.FAR)))[:LENGTH]
            progress = chair.ride_pace(LENGTH, rng.uniform(2, 10), np.inf, rng)[:, None]
            source += progress * (turned - source)
        field = float(share**0.5) * source + float((1 - share) ** 0.5) * field
        if rng.random() < 0.1:
            field[rng.integers(LENGTH) :] *= 10 ** rng.uniform(-0.7, 0.7)
        return field


def add_chair(scene: Scene, around: Surroundings, mouth: Real, rng: Generator) -> None:
    """Everything but speech: noise, motors, incidents, the ventilator, wind and tones."""
    room = around.room
    quiet = rng.random() < 0.55
    scene.add(around.background(), rng.uniform(-32, -12) if quiet else rng.uniform(-12, 6))
    if rng.random() < 0.5:
        start_s = rng.uniform(-1, 6)
        pace = chair.ride_pace(LENGTH, start_s, start_s + rng.uniform(3, 14), rng)
        scene.add(chair.drive_noise(room, pace, rng), rng.uniform(-20, 3))
    chair.add_incidents(scene, room, mouth, rng.choice([0, 1, 3, 6]), rng)
    if rng.random() < 0.06:
        chair.add_ventilator(scene, room, rng.uniform(-22, -3), rng)
    if rng.random() < 0.05:
        scene.add(sounds.wind(LENGTH, room.array.channels, rng), rng.uniform(-15, 8))
    if rng.random() < 0.25:  # Any other sound may come from anywhere, the rider's place too.
        place = room.response(room.place(Zone(rng.integers(len(Zone)))))
        length = round(rng.uniform(0.15, 1) * RATE)
        beep = np.sin(2 * np.pi * TONE_HZ / RATE * np.arange(length, dtype=np.float32))
        sound = beep if rng.random() < 0.4 else sounds.motor(np.ones(length), rng)
        scene.say(
            sound * np.hanning(length) ** 0.5, place, rng.uniform(1, 11), rng.uniform(-12, 12)
        )


@dataclass(frozen=True)
class Event:
    """Something that was said. `text` is the word, or else "talk", "repeated" or "cry"."""

    start_s: float
    end_s: float
    zone: Zone | None
    text: str


class Script:
    """A scene with all the chair's noises, to which speech is added. `labels` (block, 3) has
    whether the rider, somebody near and somebody further off is speaking."""

    def __init__(self, around: Surroundings, rng: Generator) -> None:
        self._around, self._room, self._rng = around, around.room, rng
        self._scene = Scene(SECONDS, self._room.array.channels, rng)
        self.labels = np.zeros((LENGTH // BLOCK, 3), bool)
        self.events: list[Event] = []
        add_chair(self._scene, around, self._room.response(self._room.rider()), rng)

    def speaker(self) -> Zone | None:
        shares = np.array([*_SPEAKERS.values()]) / sum(_SPEAKERS.values())
        return [*_SPEAKERS][self._rng.choice(len(shares), p=shares)]

    def level_db(self, zone: Zone | None) -> float:
        """A rider is sometimes soft, and sometimes shouts."""
        rng, own = self._rng, zone in RIDER_ZONES
        level_db = rng.normal(0, 3.5) if own else rng.uniform(-12, 6)
        return level_db + rng.choice([0, -9, 14], p=[0.84, 0.1, 0.06]) * own

    def talk_over(self, talk: Sequence[Real]) -> None:
        """Let somebody else talk until the end."""
        rng = self._rng
        zone = rng.choice([Zone.BEHIND, Zone.BEHIND, Zone.BESIDE, Zone.FAR, Zone.ABOVE, LEAK])
        zone = zone if zone is LEAK else Zone(zone)
        self.say(excerpt(talk, LENGTH, rng), zone, rng.uniform(0, 3), rng.uniform(-10, 3), "talk")

    def say(self, dry: Real, zone: Zone | None, start_s: float, level_db: float, text: str) -> None:
        room, dry = self._room, coloured(dry, _IMPULSE, self._rng.uniform(0, 4), self._rng)
        if zone is LEAK:
            self._scene.add(
                np.tile(dry[:, None] / rms(dry), room.array.channels), level_db, start_s
            )
        else:
            self._scene.say(dry, room.response(room.place(zone)), start_s, level_db)
        timed = np.pad(dry, (round(start_s * RATE) + BLOCK // 2, LENGTH))[:LENGTH]
        powers = np.square(timed).reshape(-1, BLOCK).mean(axis=1)
        spoken = ndimage.binary_closing(powers > rms(dry) ** 2 / 150, np.ones(4))
        self.labels[:, 0 if zone in RIDER_ZONES else 1 if zone in NEAR_ZONES else 2] |= spoken
        self.events.append(Event(start_s, start_s + len(dry) / RATE, zone, text))

    def record(self) -> Real:
        """(sample, microphone), as unequal microphones give it, of which some may be covered."""
        rng, scene = self._rng, self._scene
        if rng.random() < 0.08:
            side = np.flatnonzero(self._room.array.microphones[:, 1] * rng.choice([-1, 1]) > 0)
            chair.cover(scene, side[: rng.choice([1, 2, 8, 8])], rng.uniform(0, 9), rng)
        hiss = rng.standard_normal(scene.field.shape, np.float32) * 10 ** rng.uniform(-2.3, -1.5)
        gains = self._around.gains * 10 ** rng.uniform(-2.3, -1.3)
        return ((scene.field + hiss) * gains).astype(np.float32)


def surroundings(
    seeds: range, noises: Sequence[Sequence[Real]], talk: Sequence[Real]
) -> Iterator[tuple[MicArray, Surroundings, Generator]]:
    """For each seed, the array as its file would describe it, the room, and the random numbers."""
    for number, seed in enumerate(seeds):
        rng = np.random.default_rng(seed)
        if number % SCENES_FOR_A_LAYOUT == 0:
            array = draw_layout(rng)
        if number % _SCENES_IN_A_ROOM == 0:
            around = Surroundings(array, noises, talk, rng)
        yield array, around, rng


def draw_scene(
    around: Surroundings, words: Sequence[Real], talk: Sequence[Real], rng: Generator
) -> tuple[Real, Real]:
    """Audio (sample, microphone) and its labels, which are NaN at the edges of speech, where either
    answer is right."""
    script = Script(around, rng)
    if talking_over := rng.random() < 0.15:
        script.talk_over(talk)
    at_s = rng.uniform(0.3, 2)
    if (
        rng.random() < 0.05
    ):  # A rider who reads aloud leaves few pauses in which to learn the noise.
        dry, zone = excerpt(talk, round(rng.uniform(5, 10) * RATE), rng), Zone(rng.random() < 0.2)
        script.say(dry, zone, at_s, script.level_db(zone), "")
        at_s += len(dry) / RATE + rng.uniform(0.1, 1)
    while at_s < SECONDS - 0.5:
        zone = Zone.SEATED if talking_over else script.speaker()
        for _ in range(rng.choice([1, 1, 1, 2, 3])):
            dry = _utterance(words, talk, rng)
            script.say(dry, zone, min(at_s, SECONDS - 0.1), script.level_db(zone), "")
            at_s += len(dry) / RATE + rng.uniform(0.4, 1.6)
    labels = script.labels
    spread = labels | np.roll(labels, 1, axis=0) | np.roll(labels, 2, axis=0)
    unsure = spread & ~(labels & np.roll(labels, 1, axis=0))
    return script.record(), np.where(unsure, np.nan, labels).astype(np.float32)


def _utterance(words: Sequence[Real], talk: Sequence[Real], rng: Generator) -> Real:
    kind = rng.choice(["word", "talk", "repeated", "cry"], p=[0.76, 0.15, 0.04, 0.05])
    if kind == "cry":
        return sounds.cry(rng)
    if kind == "talk":
        return excerpt(talk, round(rng.uniform(1, 4) * RATE), rng)
    word = soxr.resample(
        words[rng.integers(len(words))], RATE * rng.integers(16, 25) / 20, RATE, "LQ"
    )
    return np.tile(np.pad(word, (0, 1500)), rng.integers(3, 7) if kind == "repeated" else 1)
