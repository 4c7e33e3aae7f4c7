"""A rider's own sounds, matched by time-warping a layer of the network against their takes."""

from collections.abc import Sequence

import numpy as np

from command_recognizer.lone_words import Guess
from command_recognizer.network import STRIDE, Heard, Network, network_input
from command_recognizer.profile import Take
from wheelchair_core.blocks import CALMING, RATE, Real
from wheelchair_core.cepstrum import STEP, log_mel_frames

# Each take is heard in these made-up places: (SNR in dB, the share of echo).
_PLACES = ((30, 0.0), (14, 0.1), (8, 0.3))
_ECHO_S = 0.4
_MARGIN = 7 * STRIDE * STEP  # samples of quiet around a take
_NEAREST = 3  # templates of a command, whose distances are averaged
_LIMIT = 0.45  # the distance at which a move has a confidence of one half
_CALMING_LIMIT = 0.52
_LEAD = 0.03  # by which a move must be nearer than every other sound
_SLOPE = 0.025  # distance, per unit of log odds


def in_place(audio: Real, snr_db: float, echo: float, rng: np.random.Generator) -> Real:
    """The network's input for a take in a room with pink noise."""
    dry = np.pad(audio / audio.std(), _MARGIN)
    size = 1 << (len(dry) + RATE).bit_length()
    response = rng.normal(size=round(_ECHO_S * RATE)) * np.geomspace(1, 1e-3, round(_ECHO_S * RATE))
    room = 1 + echo**0.5 * np.fft.rfft(response / np.linalg.norm(response), size)
    pink = np.fft.rfft(rng.normal(size=size)) / np.sqrt(200 + np.fft.rfftfreq(size, 1 / RATE))
    noise = np.fft.irfft(pink)[: len(dry)]
    wet = np.fft.irfft(np.fft.rfft(dry, size) * room)[: len(dry)]
    log_mel = log_mel_frames((wet + noise / noise.std() * 10 ** (-snr_db / 20)).astype(np.float32))
    return network_input(log_mel, log_mel)


class OwnWords:
    def __init__(self, takes: Sequence[Take], network: Network) -> None:
        rng = np.random.default_rng(0)
        heard = [network(in_place(take.audio, *place, rng)) for take in takes for place in _PLACES]
        spoken = [each.sounds[slice(*each.span())] for each in heard]
        self.commands = sorted({take.command for take in takes})
        self._owners = np.repeat(
            [self.commands.index(take.command) for take in takes], len(_PLACES)
        )
        self._takes = np.arange(len(takes)).repeat(len(_PLACES))
        frames = np.concatenate(spoken)
        self._usual, self._spread = frames.mean(axis=0), frames.std(axis=0)
        self._lengths = np.array([len(each) for each in spoken])
        self._frames = self._unit(frames)
        starts = np.cumsum(self._lengths) - self._lengths
        self._layout = starts[:, None] + np.minimum(
            np.arange(self._lengths.max()), self._lengths[:, None] - 1
        )

    def match(self, heard: Heard, without: int | None = None) -> Guess:
        """The nearest command, or IGNORE. `without` leaves out the take of that number."""
        distances = self.distances(heard, without)
        nearest, *others = np.argsort(distances)
        command, distance = self.commands[nearest], distances[nearest]
        if command in CALMING:
            room = _CALMING_LIMIT - distance
        else:
            room = min([_LIMIT, *(distances[others] - _LEAD)]) - distance
        return Guess(command, command, float(1 / (1 + np.exp(-room / _SLOPE))))

    def distances(self, heard: Heard, without: int | None = None) -> Real:
        """From each of `commands`."""
        costs = (1 - self._unit(heard.sounds[slice(*heard.span())]) @ self._frames.T) ** 2
        warped = np.sqrt(_warp(costs[:, self._layout], self._lengths))
        usable = self._takes != without
        each = (warped[usable & (self._owners == n)] for n in range(len(self.commands)))
        return np.array(
            [np.sort(np.append(found, [2] * _NEAREST))[:_NEAREST].mean() for found in each]
        )

    def _unit(self, sounds: Real) -> Real:
        sounds = (sounds - self._usual) / self._spread
        return sounds / np.linalg.norm(sounds, axis=1, keepdims=True)


def _warp(costs: Real, lengths: np.ndarray) -> Real:
    """For each template, the mean cost along the cheapest path through `costs`, which is (frame,
    template, template's frame). A diagonal step counts twice, so that all paths weigh the same."""
    totals = np.full((costs.shape[1], costs.shape[2] + 1), np.inf)
    totals[:, 0] = 0
    for row in costs:
        arriving = np.minimum(totals[:, :-1] + 2 * row, totals[:, 1:] + row)
        along = row.cumsum(axis=1)
        totals[:, 0], totals[:, 1:] = (
            np.inf,
            along + np.minimum.accumulate(arriving - along, axis=1),
        )
    return totals[np.arange(len(lengths)), lengths].clip(0) / (len(costs) + lengths)
