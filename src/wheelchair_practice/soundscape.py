"""One microphone's sound, placed at the rider's mouth in a simulated room: what the array hears."""

from collections.abc import Sequence

import numpy as np
from scipy import fft, signal

from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE, Real
from wheelchair_core.geometry import MicArray
from wheelchair_practice.choices import Ambience, Noise
from wheelchair_sim import sounds
from wheelchair_sim.chair import drive_noise
from wheelchair_sim.noise import all_around
from wheelchair_sim.room import Room, at_microphones, rms

_REVERBERATION_S = 0.3
_FAN, _VENTILATOR, _BYSTANDER = (0.6, -0.8, 1.1), (-0.35, 0.0, 0.7), (0.3, 0.85, 1.55)
_LOOP = 256 * BLOCK  # samples of each noise, about 8 s
_VOICE_GAIN = 0.4  # so that a microphone that clips does not overload the array as well
# These are against the rider's voice, and the motors' is at full pace.
_HISS_DB, _MOTORS_DB = -38.0, -12.0
_LEAST_HISS_DBFS = -88.0  # However soft the voice is, the array must not seem to be muted.
_FULL_PACE = 0.8  # m/s
_SETTLING_DB_PER_S = 3.0  # a noise that jumped to a new level would be taken for a talker
_FADE_DB = 30.0  # below its level, at which a new noise starts
_FADING_DB_PER_S = 15.0
_BYSTANDER_EVERY_S = (4.0, 8.0)


class Convolver:
    """Uniformly partitioned overlap-save convolution, which adds no delay to a block."""

    def __init__(self, response: Real) -> None:
        """`response` is (sample, microphone)."""
        padded = np.pad(response, ((0, -len(response) % BLOCK), (0, 0)))
        self._parts = fft.rfft(padded.reshape(-1, BLOCK, padded.shape[1]), 2 * BLOCK, axis=1)
        self._history = np.zeros(self._parts.shape[:2], self._parts.dtype)
        self._last: Real = np.zeros(BLOCK, np.float32)

    def push(self, block: Real) -> Real:
        self._history = np.roll(self._history, 1, axis=0)
        self._history[0], self._last = fft.rfft(np.append(self._last, block)), block
        return fft.irfft(np.einsum("pf,pfm->fm", self._history, self._parts), axis=0)[BLOCK:]


class Soundscape:
    """The rider's voice keeps its own loudness, and all else is set against `voice_db`, so that a
    ratio means the same with any microphone. `bystander_said` is the word that began in the last
    block, if any."""

    def __init__(
        self, array: MicArray, bystander: Sequence[tuple[str, Real]], voice_db: float
    ) -> None:
        self._random = random = np.random.default_rng(0)
        room = Room(array, _REVERBERATION_S, random)
        mouth = room.response(array.mouth)
        self._mouth = Convolver(mouth * (_VOICE_GAIN / rms(mouth) / len(mouth) ** 0.5))
        beside = room.response(np.array(_BYSTANDER))
        self._words = [(word, at_microphones(dry, beside)) for word, dry in bystander]
        self._noises = _noises(room, [dry for _, dry in bystander], random)
        self._motors = _looped(drive_noise(room, np.ones(_LOOP + RATE, np.float32), random))
        self._saying: Real = np.zeros((0, array.channels), np.float32)
        self._voice_db, self._noise, self._noise_db = voice_db, Noise.NONE, 0.0
        self._blocks, self._speak_at_s = 0, _BYSTANDER_EVERY_S[0]
        self.bystander_said = ""

    def hear(self, voice: Real, voice_db: float, ambience: Ambience, speed: float) -> Real:
        """The array's next block. `speed` is that of the faster wheel, in m/s."""
        at = self._blocks * BLOCK % _LOOP
        self._voice_db = _towards(self._voice_db, voice_db, _SETTLING_DB_PER_S)
        others = self._random.standard_normal((BLOCK, self._motors.shape[1]), np.float32)
        voice_gain = _VOICE_GAIN * _gain(self._voice_db)
        others *= max(_gain(_HISS_DB), _gain(_LEAST_HISS_DBFS) / voice_gain)
        if ambience.noise is not self._noise:
            self._noise = ambience.noise
            self._noise_db = -ambience.snr_db - (_FADE_DB if self._blocks else 0)
        self._noise_db = _towards(self._noise_db, -ambience.snr_db, _FADING_DB_PER_S)
        if self._noise is not Noise.NONE:
            others += self._noises[self._noise][at : at + BLOCK] * _gain(self._noise_db)
        if ambience.motors:
            others += self._motors[at : at + BLOCK] * _gain(_MOTORS_DB) * speed / _FULL_PACE
        words = self._bystander(ambience.bystander)
        others[: len(words)] += words
        self._blocks += 1
        heard = self._mouth.push(voice) + others * voice_gain
        return heard.clip(-1, 1).astype(np.float32)

    def _bystander(self, present: bool) -> Real:
        self.bystander_said = ""
        if (now := self._blocks * BLOCK_S) >= self._speak_at_s:
            self._speak_at_s = now + self._random.uniform(*_BYSTANDER_EVERY_S)
            if present:
                choice = self._random.integers(len(self._words))
                self.bystander_said, self._saying = self._words[choice]
        block, self._saying = self._saying[:BLOCK], self._saying[BLOCK:]
        return block


def _noises(room: Room, speech: Sequence[Real], random: np.random.Generator) -> dict[Noise, Real]:
    """Each is (sample, microphone), of unit power."""
    length = _LOOP + RATE
    fan = signal.lfilter([1], [1, -0.9], random.normal(size=length)).astype(np.float32)
    # Words are played backwards and at several speeds, so that the crowd gives no commands.
    talkers = [
        np.concatenate([signal.resample_poly(word[::-1], up, 10) for word in speech])
        for up in (8, 9, 11, 13, 14)
    ]
    fields = {
        Noise.FAN: at_microphones(fan, room.response(np.array(_FAN))),
        Noise.CROWD: all_around(talkers, length, room.array, random),
        Noise.WIND: sounds.wind(length, room.array.channels, random),
        Noise.VENTILATOR: at_microphones(
            sounds.ventilator(length, random), room.response(np.array(_VENTILATOR))
        ),
    }
    return {noise: _looped(field) for noise, field in fields.items()}


def _looped(field: Real) -> Real:
    """The first `_LOOP` samples, with the next second faded into the start to hide the join."""
    turn = np.linspace(0, np.pi / 2, RATE, dtype=np.float32)[:, None]
    loop = field[:_LOOP].astype(np.float32)
    loop[:RATE] = loop[:RATE] * np.sin(turn) + field[_LOOP : _LOOP + RATE] * np.cos(turn)
    return loop / rms(loop)


def _towards(level_db: float, wanted_db: float, db_per_s: float) -> float:
    step_db = db_per_s * BLOCK_S
    return level_db + min(max(wanted_db - level_db, -step_db), step_db)


def _gain(level_db: float) -> float:
    return float(10 ** (level_db / 20))
