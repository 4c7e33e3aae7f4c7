"""Train the GMM-HMM on quiet speech, from a flat start."""

import logging
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.signal import oaconvolve

from training.acoustics import LEAD
from training.alignment import align, spread_evenly, units
from training.augment import narrow_band
from training.corpus import Speech
from training.tying import grow_trees, loop_tying
from wheelchair_core.blocks import Index, Real
from wheelchair_core.cepstrum import frame_power, log_mel_frames, speech_level
from wheelchair_core.hmm import FLOOR, LOOP_STATES, Hmm, Mixtures, Scorer, hmm_features, log_sum
from wheelchair_sim.room import rms

_COMPONENTS = 8
_FRAMES_PER_STATE = 4000  # more change little


def _quiet_log_mel(dry: Real, responses: Real, rng: np.random.Generator) -> Real:
    """A clip as the array hears it in a silent room, at level 0."""
    wet = oaconvolve(dry, responses[rng.integers(len(responses))])[LEAD : LEAD + len(dry)]
    hiss = rng.standard_normal(len(wet), np.float32) * rms(wet) * 10 ** (-rng.uniform(28, 45) / 20)
    log_mel = log_mel_frames(wet + hiss)
    if rng.random() < 0.1:
        log_mel = narrow_band(log_mel)
    return np.maximum(log_mel - speech_level(frame_power(log_mel)), FLOOR)


def _posteriors(mixture: Mixtures, frames: Real) -> Real:
    """Each component's share (frame, component) in a single state's mixture."""
    scores = Scorer(mixture).components(frames)[..., 0]
    return np.exp(np.maximum(scores - log_sum(scores)[:, None], -30))


def _fit_state(frames: Real, components: int, floor: Real) -> Mixtures:
    """One state's mixture, by splitting and expectation-maximisation."""
    shares = np.ones((len(frames), 1), np.float32)
    while True:
        for _ in range(4):
            counts = shares.sum(axis=0)[:, None] + 1e-3
            means = shares.T @ frames / counts
            # A few frames' worth of the state's own variance steadies the small components.
            scatter = shares.T @ frames**2 - counts * means**2 + 10 * frames.var(axis=0)
            variances = np.maximum(scatter / (counts + 10), floor)
            mixture = Mixtures(np.log(counts.T / len(frames)), means[None], variances[None])
            shares = _posteriors(mixture, frames)
        if len(means) >= components:
            return mixture
        above = ((frames[:, None] - means) / np.sqrt(variances))[..., :3].sum(axis=2) > 0
        shares = np.concatenate([shares * above, shares * ~above], axis=1)


def _by_state(states: Index, wanted: range) -> list[Index]:
    order = np.argsort(states, kind="stable")
    edges = np.searchsorted(states[order], [*wanted, wanted.stop])
    groups = (order[start:end] for start, end in pairwise(edges))
    return [group[:: len(group) // _FRAMES_PER_STATE + 1] for group in groups]


def _fit(features: Real, frame_units: Index, tying: Index, components: int) -> Mixtures:
    groups = _by_state(loop_tying()[tuple(frame_units.T)], range(LOOP_STATES))
    groups += _by_state(tying[tuple(frame_units.T)], range(LOOP_STATES, tying.max() + 1))
    floor = 0.02 * features[::50].var(axis=0)
    fitted = [vars(_fit_state(features[group], components, floor)) for group in groups]
    return Mixtures(**{name: np.concatenate([f[name] for f in fitted]) for name in fitted[0]})


def _stay(states: Index, count: int) -> Real:
    frames = np.bincount(states, minlength=count)
    repeats = np.bincount(states[1:][states[1:] == states[:-1]], minlength=count)
    return ((repeats + 1) / (frames + 2)).astype(np.float32)


def train_hmm(speech: Speech, rooms: Path, model: Path) -> None:
    rng, responses = np.random.default_rng(0), np.load(rooms)["responses"]
    # Japanese borrows English phones loosely, and would blur them.
    english = [n for n, kind in enumerate(speech.kinds) if kind != "japanese"]
    log_mels = {n: _quiet_log_mel(speech.audio(n), responses, rng) for n in english}
    features = {n: hmm_features(log_mels[n]) for n in english}
    rows = {n: units(speech.words[n]) for n in english}

    def gather(paths: dict[int, Index]) -> tuple[Real, Index]:
        frame_units = np.concatenate([rows[n][path] for n, path in paths.items()])
        return np.concatenate([features[n] for n in paths]), frame_units

    def realign(clips: list[int]) -> dict[int, Index]:
        logging.info("aligning %d clips to %s Gaussians", len(clips), mixtures.log_weights.shape)
        return {n: align(features[n], rows[n], tying, mixtures) for n in clips}

    tying = loop_tying()
    short = [n for n in english if len(features[n]) < 500][::3]
    paths = {n: spread_evenly(rows[n], frame_power(log_mels[n]) > 0.01) for n in short}
    for components in (1, 1, 1, 1, 2, 2, 2, 4, 4):
        mixtures = _fit(*gather(paths), tying, components)
        paths = realign(short)
    paths = realign(english)
    tying = grow_trees(*gather(paths))
    for components in (2, 4):
        mixtures = _fit(*gather(paths), tying, components)
        paths = realign(english)
    frames, frame_units = gather(paths)
    mixtures = _fit(frames, frame_units, tying, _COMPONENTS)

    loop_states = loop_tying()[tuple(frame_units.T)]
    stay = _stay(tying[tuple(frame_units.T)], len(mixtures.means))
    stay[:LOOP_STATES] = _stay(loop_states, LOOP_STATES)
    spectra, loop_spectra = np.concatenate([log_mels[n] for n in paths]), []
    for state, group in enumerate(_by_state(loop_states, range(LOOP_STATES))):
        shares = _posteriors(mixtures.select(slice(state, state + 1)), frames[group])
        loop_spectra.append(shares.T @ spectra[group] / shares.sum(axis=0)[:, None])
    Hmm(mixtures, stay, tying, np.array(loop_spectra)).save(model)
