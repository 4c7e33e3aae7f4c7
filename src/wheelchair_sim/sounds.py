"""The sounds of a chair and its rider that are no words, synthesised anew on every call.

Each is one dry channel of unit power at the chain's rate. None was matched to a recording: their
ranges are wide, so that a model that has heard them all has heard something like the real thing.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from wheelchair_core.blocks import RATE, Real
from wheelchair_sim.room import rms

_TABLE = 4096  # samples in one period of a waveform


def motor(pace: Real, rng: Generator) -> Real:
    """A motor and its gears. `pace` is its speed at each sample, from 0 to 1.

    It is a mix of harmonic series that follow the speed (commutation and gear mesh), brush noise,
    and sometimes the controller's switching tone, all through the resonances of a housing.
    """
    length = len(pace)
    speed = pace * (1 + rng.uniform(0, 0.04) * _wander(length, rng.uniform(0.5, 8), rng))
    turns = np.cumsum(speed, dtype=float) / RATE
    sound = np.zeros(length, np.float32)
    for series in range(rng.integers(1, 4)):
        hertz = _log_uniform(50, 1200 if series else 450, rng)
        orders = np.arange(1, min(int(rng.integers(3, 60)), int(7500 / hertz)) + 1)
        levels = orders ** -rng.uniform(0, 1.6) * rng.lognormal(0, rng.uniform(0, 1), len(orders))
        sound += _periodic(turns * hertz, levels, rng) * rng.uniform(0.3, 1)
    sound *= 1 + rng.uniform(0, 0.5) * np.sin(2 * np.pi * rng.uniform(2, 30) * turns)
    sound += _coloured_noise(length, rng) * _log_uniform(0.05, 3, rng)
    if rng.random() < 0.25:
        sound += np.sin(np.arange(length) * rng.uniform(0.5, 2.9)) * rng.uniform(0.1, 1)
    housed = _equalised(sound, rng.uniform(0, 8), rng)
    return _unit(housed) * pace.astype(np.float32) ** rng.uniform(0.4, 1.5)


def tyres(pace: Real, rng: Generator) -> Real:
    """Rolling noise, with the thump of a tread or of paving, and sometimes gravel."""
    length, metres = len(pace), np.cumsum(pace, dtype=float) / RATE
    rumble = _coloured_noise(length, rng, slope=rng.uniform(0.5, 1.6))
    thumps = (1 - metres * _log_uniform(1, 25, rng) % 1) ** 8
    gravel = rng.normal(size=length) * (rng.random(length) < 0.01) * rng.uniform(0, 2.5) ** 3
    return _unit(rumble * (1 + rng.uniform(0, 4) * thumps) + gravel) * pace.astype(np.float32)


def knock(rng: Generator) -> Real:
    """A bump, a brake's click or a rattle: one or several blows on something that rings."""
    times = np.arange(RATE // 3) / RATE
    count = rng.integers(2, 16)
    hertz = np.exp(rng.uniform(np.log(80), np.log(7000), (count, 1)))
    decays_s = _log_uniform(0.004, 0.08, rng) * rng.uniform(0.3, 1.5, (count, 1))
    blow = rng.lognormal(0, 0.7, count) @ (
        np.sin(2 * np.pi * hertz * times) * np.exp(-times / decays_s)
    )
    scrape = _coloured_noise(len(times), rng) * np.exp(-times / _log_uniform(0.002, 0.04, rng))
    blow = blow + scrape * rng.uniform(0, 5)
    starts = np.append(0, rng.integers(RATE // 3, size=rng.choice([0, 0, 1, 2, 6])))
    sound = np.zeros(starts.max() + len(blow))
    for start in starts:
        sound[start : start + len(blow)] += blow * rng.uniform(0.3, 1)
    return _unit(sound[: starts.max() + rng.integers(RATE // 8, RATE // 3)])


def breath(rng: Generator) -> Real:
    """A breath, sigh or sniff: turbulence through an open vocal tract."""
    length = round(rng.uniform(0.2, 1.6) * RATE)
    air = _coloured_noise(length, rng, slope=rng.uniform(-0.5, 0.7))
    shaped = _unit(_formants(air, rng, width=rng.uniform(1.5, 7))) + air * _log_uniform(
        0.01, 1, rng
    )
    swell = np.sin(np.pi * np.linspace(0, 1, length) ** rng.uniform(0.5, 1.5)).clip(0)
    return _unit(shaped * swell ** rng.uniform(0.5, 2.5))


def cough(rng: Generator) -> Real:
    """One to three explosive bursts, each with a rough, half-voiced end."""
    bursts = []
    for _ in range(rng.integers(1, 4)):
        times = np.arange(round(rng.uniform(0.2, 0.45) * RATE)) / RATE
        pitch = rng.uniform(120, 400) * np.exp(0.25 * _wander(len(times), 120, rng))
        rasp = _periodic(np.cumsum(pitch) / RATE, 1 / np.arange(1, 12), rng)
        source = rng.normal(size=len(times)) + rasp * rng.uniform(0, 1.2) * (times > 0.08)
        envelope = np.minimum(times / 0.006, 1) * np.exp(-times / rng.uniform(0.04, 0.14))
        bursts.append(_unit(_formants(source, rng, width=5) * envelope) * rng.uniform(0.5, 1))
    return _unit(np.concatenate(bursts))


def ventilator(length: int, rng: Generator) -> Real:
    """A blower that never stops, and a hiss and a valve's click with each breath."""
    phase = (np.arange(length) / RATE / rng.uniform(2.5, 5) + rng.random()) % 1
    flow = np.interp(phase, [0, 0.05, 0.3, 0.35, 0.4, 0.8], [0.1, 1, 0.7, 0.1, 0.8, 0.1])
    hiss = _coloured_noise(length, rng, slope=rng.uniform(-0.3, 0.6)) * flow
    blower = motor(0.85 + 0.15 * flow, rng) * rng.uniform(0.1, 0.8)
    clicks = signal.oaconvolve(np.diff(phase < 0.35, prepend=True), knock(rng)[:800])[:length]
    return _unit(hiss + blower + clicks * rng.uniform(0, 1))


def wind(length: int, channels: int, rng: Generator) -> Real:
    """(sample, microphone): gusts, which all microphones share, of turbulence, which none do."""
    gusts = np.exp(rng.uniform(0.3, 1) * _wander(length, rng.uniform(0.3, 3), rng))
    slope, exposure = rng.uniform(1, 2), rng.lognormal(0, 0.4, channels)
    eddies = np.column_stack([_coloured_noise(length, rng, slope, 1) for _ in range(channels)])
    return _unit(eddies * exposure * gusts[:, None])


def cry(rng: Generator) -> Real:
    """A voiced cry without words, such as "aah" or "oh"."""
    length = round(rng.uniform(0.25, 1.8) * RATE)
    course = np.linspace(0, 1, length)
    arch = rng.uniform(0, 0.4) * np.sin(np.pi * course) - rng.uniform(-0.1, 0.4) * course
    tremor = rng.uniform(0.01, 0.04) * _wander(length, 10, rng) + 0.01 * _wander(length, 90, rng)
    pitch = _log_uniform(100, 450, rng) * np.exp(arch + tremor)
    levels = np.arange(1, 7000 / pitch.max()) ** -rng.uniform(0.6, 1.3)
    voice = _periodic(np.cumsum(pitch) / RATE, levels, rng)
    voice = voice + rng.normal(0, rng.uniform(0.02, 0.2), length)
    envelope = np.minimum(course * length / RATE / 0.04, (1 - course) / rng.uniform(0.1, 0.6))
    return _unit(_formants(voice, rng, width=rng.uniform(1, 2)) * envelope.clip(max=1))


INCIDENTAL: tuple[Callable[[Generator], Real], ...] = (knock, breath, cough)


def _periodic(cycles: Real, levels: Real, rng: Generator) -> Real:
    """A wave whose harmonics have these levels, at a phase that is given in cycles."""
    harmonics = np.append(0, levels * np.exp(2j * np.pi * rng.random(len(levels))))
    return _unit(fft.irfft(harmonics, _TABLE))[(cycles * _TABLE).astype(int) % _TABLE]


def _formants(source: Real, rng: Generator, width: float) -> Real:
    """The source through a random vowel, whose resonances are `width` times as wide as usual."""
    scale, shaped = rng.uniform(0.9, 1.25), np.zeros(len(source))
    for number, hertz in enumerate(
        scale * rng.uniform([350, 900, 2300, 3300], [900, 2100, 2900, 4000])
    ):
        resonator = signal.iirpeak(hertz, hertz / (width * (80 + 35 * number)), fs=RATE)
        shaped += (-1) ** number * signal.lfilter(*resonator, source) * rng.uniform(0.3, 1)
    return shaped


def _coloured_noise(
    length: int, rng: Generator, slope: float | None = None, spread_db: float = 5
) -> Real:
    """Noise whose amplitude falls with frequency to the power `slope`, with a random ripple."""
    slope = rng.uniform(0, 1) if slope is None else slope
    return _unit(_equalised(rng.standard_normal(length, np.float32), spread_db, rng, slope))


def _equalised(sound: Real, spread_db: float, rng: Generator, slope: float = 0) -> Real:
    size, knots = fft.next_fast_len(len(sound), real=True), np.geomspace(100, RATE / 2, 14)
    gains = 10 ** (rng.normal(0, spread_db, len(knots)) / 20) * (knots / 1000) ** -slope
    curve = np.interp(fft.rfftfreq(size, 1 / RATE), knots, gains).astype(np.float32)
    return fft.irfft(fft.rfft(sound, size) * curve, size)[: len(sound)]


def _wander(length: int, hertz: float, rng: Generator) -> Real:
    """A random curve of about unit size, which changes course so many times a second."""
    knots = rng.normal(size=int(length / RATE * hertz) + 2)
    return np.interp(np.arange(length) * (hertz / RATE), np.arange(len(knots)), knots)


def _log_uniform(low: float, high: float, rng: Generator) -> float:
    return float(low * (high / low) ** rng.random())


def _unit(sound: Real) -> Real:
    return (sound / rms(sound)).astype(np.float32)
