"""Audio blocks and their localisation to one enhanced channel."""

import numpy as np

from beamformer import postfilter
from beamformer.settings import BeamformerSettings
from beamformer.weights import combine, minimum_variance, virtual_inverse
from wheelchair_core.blocks import Complex, Enhanced, Localization, Real, Talker
from wheelchair_core.geometry import MicArray, load_array, unit_vectors
from wheelchair_core.noise_field import NoiseField
from wheelchair_core.stft import HERTZ, Analysis, Synthesis

_TURNED_M = 0.3  # The beam is on somebody else when it is aimed this far from the rider's area.


class _OneMicrophone:
    """Methods A and B: of the microphones on the right, the one closest to the user."""

    def __init__(self, array: MicArray) -> None:
        on_left = array.microphones[:, 1] > array.mouth[1]
        self._chosen = int(np.lexsort([array.ranges(array.mouth), on_left])[0])

    def beam(self, spectra: Complex, _where: Localization) -> Complex:
        return spectra[:, self._chosen]


class _VirtualNoise:
    """Methods C and D: the modified minimum-variance beamformer, with nulls on MUSIC's peaks."""

    def __init__(self, array: MicArray, virtual_noise: float) -> None:
        self._array, self._virtual_noise = array, virtual_noise
        self._null(np.empty((0, 2)))

    def beam(self, spectra: Complex, where: Localization) -> Complex:
        if not np.array_equal(where.noise_directions, self._directions):
            self._null(where.noise_directions)
        user = self._array.spherical_paths(where.position).steering(HERTZ)
        return combine(spectra, minimum_variance(self._inverse, user)[0])

    def _null(self, directions: Real) -> None:
        self._directions = directions
        noises = self._array.plane_paths(unit_vectors(directions)).steering(HERTZ)
        self._inverse = virtual_inverse(noises, self._virtual_noise)


class _MeasuredNoise:
    """The default: minimum variance on the covariance of the noise as it was really heard."""

    def __init__(self, array: MicArray, settings: BeamformerSettings) -> None:
        self._array, self._floor = array, 10 ** (-settings.suppression_db / 10)
        self._noise = NoiseField(len(HERTZ), array.channels, settings.loading)
        self._aim(array.mouth)

    def beam(self, spectra: Complex, where: Localization) -> Complex:
        # The beam would cancel a voice that it had learnt as noise, even when turned towards it.
        talker = where.voice.talker
        turned = talker is Talker.NEAR and self._array.outside_area(where.position) > _TURNED_M
        self._noise.push(spectra, talker is Talker.RIDER or bool(turned), where.failed_microphones)
        moved = where.position.tolist() != self._position.tolist()
        if moved or self._noise.inverse is not self._inverse:
            self._aim(where.position)
        beam = combine(spectra, self._weights)
        gains = postfilter.gains(spectra, beam, self._inverse, self._residue, self._floor)
        return beam * gains[:, None]

    def _aim(self, position: Real) -> None:
        self._position, self._inverse = position, self._noise.inverse
        user = self._array.spherical_paths(position).steering(HERTZ)
        self._weights, self._residue = minimum_variance(self._inverse, user)


class Beamformer:
    """`array` takes the place of the settings' array file."""

    def __init__(self, settings: BeamformerSettings, array: MicArray | None = None) -> None:
        array = array or load_array(settings.array)
        self._analysis, self._synthesis = Analysis(array.gains_db), Synthesis()
        self._design: _OneMicrophone | _VirtualNoise | _MeasuredNoise
        if settings.method in ("single", "single+fc"):
            self._design = _OneMicrophone(array)
        elif settings.follows_paper:
            self._design = _VirtualNoise(array, settings.virtual_noise)
        else:
            self._design = _MeasuredNoise(array, settings)

    def process(self, audio: Real, where: Localization) -> Enhanced:
        beam = self._design.beam(self._analysis.push(audio), where)
        return Enhanced(where.voice, self._synthesis.push(beam))
