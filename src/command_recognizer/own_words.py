"""A rider's own sounds, matched by time-warping a layer of the network against their takes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice

import numpy as np

from command_recognizer.lone_words import Guess
from command_recognizer.network import STRIDE, Heard, Network, network_input
from command_recognizer.profile import Take
from command_recognizer.warping import Templates, unit
from wheelchair_core.blocks import RATE, Real
from wheelchair_core.cepstrum import STEP, log_mel_frames
from wheelchair_core.commands import CALMING

# Each take is heard in these made-up places: (SNR in dB, the share of echo).
_PLACES = ((30, 0.0), (14, 0.1), (8, 0.3))
_ECHO_S = 0.4
_MARGIN = 7 * STRIDE * STEP  # samples of quiet around a take
_PACES = 5  # takes of a command, each of which paces one average
_NEAREST = 2  # averages of a command, whose distances count
# A move has a confidence of one half at _LIMIT plus a share of the distance between its own takes.
_LIMIT, _LENIENCE, _WIDEST = 0.38, 0.3, 0.4
_CALMING_MARGIN = 0.07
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


class _Sound:
    """The takes of one command, averaged at the pace of each of a few of them. What the noise and
    the day add to a take cancels out in the average.

    `takes` has each take's sounds in `_PLACES`, by its number.
    """

    def __init__(self, takes: dict[int, list[Real]]) -> None:
        self._numbers = np.array([*takes])
        every = Templates([sound for sounds in takes.values() for sound in sounds])
        self._paced = {
            number: every.at_pace_of(sounds[1]).reshape(len(takes), -1, *sounds[1].shape).sum(1)
            for number, sounds in islice(takes.items(), _PACES)
        }
        self._whole = self._averages(None)
        self.spread = float(np.median([self.distance(each[1], n) for n, each in takes.items()]))

    def distance(self, sound: Real, without: int | None) -> float:
        spared = without in self._numbers and len(self._numbers) > 1
        averages = self._averages(without) if spared else self._whole
        return float(np.sort(averages.distances(sound))[:_NEAREST].mean())

    def _averages(self, without: int | None) -> Templates:
        others = (paced for number, paced in self._paced.items() if number != without)
        return Templates([unit(each[self._numbers != without].sum(axis=0)) for each in others])


class OwnWords:
    def __init__(self, takes: Sequence[Take], network: Network) -> None:
        rng = np.random.default_rng(0)
        spoken = [
            [_spoken(network(in_place(take.audio, *place, rng))) for place in _PLACES]
            for take in takes
        ]
        frames = np.concatenate([*chain(*spoken)])
        self._usual, self._scale = frames.mean(axis=0), frames.std(axis=0)
        grouped: dict[str, dict[int, list[Real]]] = defaultdict(dict)
        for number, take in enumerate(takes):
            grouped[take.command][number] = [*map(self._standard, spoken[number])]
        self.commands = sorted(grouped)
        self._sounds = [_Sound(grouped[command]) for command in self.commands]

    def match(self, heard: Heard, without: int | None = None) -> Guess:
        """The nearest command, or IGNORE. `without` leaves out the take of that number."""
        distances = self.distances(heard, without)
        nearest, *others = np.argsort(distances)
        command, distance = self.commands[nearest], distances[nearest]
        limit = _LIMIT + _LENIENCE * min(self._sounds[nearest].spread, _WIDEST)
        if command in CALMING:
            limit += _CALMING_MARGIN
        else:
            limit = min([limit, *(distances[others] - _LEAD)])
        return Guess(command, command, float(1 / (1 + np.exp((distance - limit) / _SLOPE))))

    def distances(self, heard: Heard, without: int | None = None) -> Real:
        """From each of `commands`."""
        sound = self._standard(_spoken(heard))
        return np.array([each.distance(sound, without) for each in self._sounds])

    def _standard(self, sounds: Real) -> Real:
        return unit((sounds - self._usual) / self._scale)


def _spoken(heard: Heard) -> Real:
    return unit(heard.sounds[slice(*heard.span())])
