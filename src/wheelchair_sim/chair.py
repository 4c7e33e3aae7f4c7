"""What a moving chair, its rider's body and the weather add to a scene."""

import numpy as np
from numpy.random import Generator
from scipy import signal

from wheelchair_core.blocks import RATE, Index, Real
from wheelchair_core.zones import Zone
from wheelchair_sim import sounds
from wheelchair_sim.room import Room, at_microphones, rms
from wheelchair_sim.scene import Scene


def ride_pace(length: int, start_s: float, end_s: float, rng: Generator) -> Real:
    """The motors' speed at each sample, from 0 to 1, for one move."""
    times = np.arange(length, dtype=np.float32) / RATE
    rising, falling = (times - start_s) / rng.uniform(0.3, 1.5), (end_s - times) / 0.3
    return np.minimum(rising, falling).clip(0, 1)


def drive_noise(room: Room, pace: Real, rng: Generator) -> Real:
    """Two motors and their tyres, (sample, microphone), with unit power at full pace."""
    place, rolling = rng.uniform([-0.2, 0.12, 0.12], [0.25, 0.28, 0.35]), rng.uniform(0, 1) ** 2
    # A chair's motors are of one make, though in half of all scenes they are made to differ.
    seeds = rng.integers(2**32, size=2) if rng.random() < 0.5 else [rng.integers(2**32)] * 2
    field = np.zeros((len(pace), room.array.channels), np.float32)
    for side, seed in zip((1, -1), seeds, strict=True):
        motor = sounds.motor(pace * rng.uniform(0.9, 1), np.random.default_rng(seed))
        dry = motor + rolling * sounds.tyres(pace, rng)
        field += at_microphones(dry, room.response(place * [1, side, 1]))[: len(pace)]
    return field * (rms(pace) / rms(field))


def add_incidents(scene: Scene, room: Room, mouth: Real, count: int, rng: Generator) -> None:
    """Knocks on the frame, and breaths and coughs through the response `mouth`, at random times."""
    frame = room.response(room.place(Zone.BELOW))
    for _ in range(count):
        make, response, level_db = (
            (sounds.knock, frame, rng.uniform(-15, 10)),
            (sounds.breath, mouth, rng.uniform(-24, -6)),
            (sounds.cough, mouth, rng.uniform(-8, 8)),
        )[rng.choice(3, p=[0.45, 0.4, 0.15])]
        scene.say(make(rng), response, rng.uniform(0.5, len(scene.field) / RATE), level_db)


def add_ride(scene: Scene, room: Room, rng: Generator) -> None:
    """A chair that keeps setting off and stopping, with its motors 5 to 15 dB below the rider's
    voice and an incident every 5 s. One in five has a ventilator, and one in five meets wind."""
    length, channels = scene.field.shape
    starts = np.arange(1, length / RATE, 12)
    moves = [ride_pace(length, start, start + rng.uniform(6, 11), rng) for start in starts]
    scene.add(drive_noise(room, np.max(moves, axis=0), rng), rng.uniform(-15, -5))
    add_incidents(scene, room, room.response(room.rider()), length // (5 * RATE), rng)
    if rng.random() < 0.2:
        add_ventilator(scene, room, rng.uniform(-20, -10), rng)
    if rng.random() < 0.2:
        scene.add(sounds.wind(length, channels, rng), rng.uniform(-15, 0))


def add_ventilator(scene: Scene, room: Room, level_db: float, rng: Generator) -> None:
    """It hangs behind the backrest, or leaks at the rider's throat."""
    place = rng.uniform([-0.45, -0.15, 0.5], [0.05, 0.15, 1.0])
    scene.say(sounds.ventilator(len(scene.field), rng), room.response(place), 0, level_db)


def cover(scene: Scene, channels: Index, start_s: float, rng: Generator) -> None:
    """Muffle these microphones from then on, as a sleeve or a blanket does."""
    covered = scene.field[round(start_s * RATE) :]
    muffle = signal.butter(1, rng.uniform(500, 5000), fs=RATE)
    loss = 10 ** (-rng.uniform(2, 22) / 20)
    covered[:, channels] = loss * signal.lfilter(*muffle, covered[:, channels], axis=0)
