"""Minimum-variance weights."""

import numpy as np

from wheelchair_core.blocks import Complex


def minimum_variance(inverse: Complex, user: Complex) -> Complex:
    """Equation 11: the weights (bin, microphone) that pass the steering vector `user` unchanged,
    and the least of the noise whose inverse correlation matrix is given."""
    whitened = (inverse @ user[..., None])[..., 0]
    return whitened / np.sum(user.conj() * whitened, axis=1, keepdims=True)


def virtual_inverse(noises: Complex, virtual_noise: float) -> Complex:
    """The inverse of equation 10's V, from steering vectors (bin, source, microphone).

    V's first term, a a^H, is left out. It only scales V^-1 a, which equation 11 normalises, and
    without it V changes only when the noise directions do.
    """
    background = virtual_noise * np.eye(noises.shape[2], dtype=np.float32)
    virtual: Complex = noises.swapaxes(1, 2) @ noises.conj() + background
    return np.linalg.inv(virtual)
