"""Minimum-variance weights."""

import numpy as np

from wheelchair_core.blocks import Complex, Real


def minimum_variance(inverse: Complex, user: Complex) -> tuple[Complex, Real]:
    """Equation 11: the weights (bin, microphone) that pass the steering vector `user` unchanged,
    and the least of the noise whose inverse correlation matrix is given; and how much power
    they leave of it."""
    whitened = (inverse @ user[..., None])[..., 0]
    residue = 1 / np.vecdot(user, whitened).real
    return whitened * residue[:, None], residue


def combine(spectra: Complex, weights: Complex) -> Complex:
    """Equation 12: (bin, frame) from spectra (bin, microphone, frame)."""
    return np.vecdot(weights[:, None], spectra.mT)


def virtual_inverse(noises: Complex, virtual_noise: float) -> Complex:
    """The inverse of equation 10's V, from steering vectors (bin, source, microphone).

    V's first term, a a^H, is left out. It only scales V^-1 a, which equation 11 normalises, and
    without it V changes only when the noise directions do.
    """
    background = virtual_noise * np.eye(noises.shape[2], dtype=np.float32)
    virtual: Complex = noises.swapaxes(1, 2) @ noises.conj() + background
    return np.linalg.inv(virtual)
