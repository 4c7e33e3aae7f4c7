"""Following where the latest sound comes from, and measuring its delays more finely than the
search's grid can."""

from functools import lru_cache

import numpy as np

from sound_localizer.search import BAND, Match, Search
from sound_localizer.zone_model import ZoneModel
from wheelchair_core.blocks import Complex, Real
from wheelchair_core.geometry import SOUND_SPEED, MicArray
from wheelchair_core.noise_field import NoiseField
from wheelchair_core.stft import HERTZ, pooling
from wheelchair_core.zones import Zone

LOCATION_FEATURES = 2 * len(Zone) + 14
_MEMORY = 0.72  # of the spatial covariance, per block
# The search is most of the work. It waits until the new evidence is this share of the old: while
# somebody may be speaking, and otherwise.
_NEWS, _IDLE_NEWS = 0.6, 1.5
_WAVENUMBERS = (2 * np.pi / SOUND_SPEED * HERTZ[BAND]).astype(np.float32)
_WIDE = pooling(len(_WAVENUMBERS), 4)


@lru_cache(maxsize=1)
def _tables(*geometry: tuple[float, ...]) -> tuple[Search, ZoneModel]:
    """These take longer to build than a short recording takes to hear, so recordings share them."""
    low, high, *microphones = map(np.array, geometry)
    array = MicArray(np.array(microphones), low, high, np.zeros(len(microphones)))
    return Search(array), ZoneModel(array)


class Locator:
    """`rider`, `near` and `far` are the best places in those zones. `beams` (bin, 2, microphone)
    are the whitened steering vectors of the rider's and of the better of the other two. Set `alert`
    while somebody may be speaking."""

    def __init__(self, array: MicArray, noise: NoiseField) -> None:
        self._array, self._noise = array, noise
        geometry = array.area_min, array.area_max, *array.microphones
        self._search, self._zones = _tables(*map(tuple, geometry))
        self._heard = np.zeros_like(noise.covariance)
        self._searched = self._unsearched = 0.0  # The weight of the bins in that covariance.
        self._inverse = noise.inverse
        self.features: Real = np.zeros(LOCATION_FEATURES)
        self.alert = False
        self.rider, self.near, self.far = self._search(self._heard, self._inverse)
        self._aim()

    def push(self, whitened: Complex, weights: Real, channels: int, loud: bool) -> None:
        """Take spectra (bin, microphone, frame) of unit whitened power, weighted (bin, frame)."""
        self._heard *= _MEMORY
        self._searched *= _MEMORY
        self._unsearched *= _MEMORY
        self.features[-1] = 0
        if self._inverse is not self._noise.inverse:
            self._inverse = self._noise.inverse
            self._aim()
        if not loud:
            return
        self._heard += (whitened * weights[:, None]) @ whitened.conj().mT
        self._heard -= self._inverse * (weights.sum(axis=1) / channels)[:, None, None]
        self._unsearched += float(weights.sum())
        if self._unsearched > (_NEWS if self.alert else _IDLE_NEWS) * self._searched:
            self._searched, self._unsearched = self._searched + self._unsearched, 0.0
            matches = self.rider, self.near, self.far = self._search(self._heard, self._inverse)
            self._aim()
            self.features = self._describe(matches)

    def _aim(self) -> None:
        other = self.near if self.near.score > self.far.score else self.far
        steering = np.stack([self.rider.steering, other.steering], axis=1)
        gains = np.vecdot(steering, steering @ self._inverse.mT).real
        self.beams = steering.conj() * gains[..., None] ** -0.5

    def _describe(self, matches: list[Match]) -> Real:
        """The last feature says that the others are new."""
        best = max(matches, key=lambda match: match.score)
        # Each microphone's cross-spectrum with the beam, less the phase that the place explains.
        cross = (self._noise.loaded @ (self._heard @ best.steering[..., None]))[..., 0]
        cross *= best.steering.conj()
        sizes = np.abs(cross)
        # The slope of the remaining phase against frequency is the remaining delay.
        precision = _WAVENUMBERS**2 @ (sizes + cross.real) / 2 + 1e3
        paths_m = (
            self._array.path_differences(best.position) - _WAVENUMBERS @ cross.imag / precision
        )
        zones = self._zones.log_likelihoods(paths_m)
        top = zones.max(axis=1, keepdims=True)
        coherence = cross.real.sum(axis=1) @ _WIDE / (sizes.sum(axis=1) @ _WIDE + 0.1)
        rest = [
            *np.log1p(-top[:, 0].clip(max=0)) / 2,
            *(3 * match.score / (self._searched + 10) for match in matches),
            np.log1p(self._searched) / 3,
            np.log(precision.mean() / 1e5) / 2,
            np.log(paths_m.std() / 0.002 + 0.1) / 2,  # A leak has no delays at all.
            np.log((paths_m - self._array.path_differences(best.position)).std() / 0.002 + 0.1),
            1,
        ]
        return np.concatenate([1 - np.log1p(top - zones).ravel(), 2 * coherence, rest])
