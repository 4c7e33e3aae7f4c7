"""A take, as the phone model would hear it in a few made-up rooms."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np

from command_recognizer.network import STRIDE, Heard, Network, network_input
from command_recognizer.profile import Take
from wheelchair_core.blocks import RATE, Real
from wheelchair_core.cepstrum import STEP, log_mel_frames

CONDITIONS = ((18, 0.1), (8, 0.25), (30, 0.0))  # Each is an SNR in dB and a share of echo.
_BUDGET_S = 120  # A large profile is heard in fewer conditions, so that it opens as quickly.
_ECHO = round(0.4 * RATE)
_MARGIN = 7 * STRIDE * STEP  # So many samples of quiet surround a take.
_RESIDUE = 0.3  # The feature enhancement leaves about this share of the noise's amplitude.

# Enrolment reviews the same takes again after each change. An entry lasts as long as its take.
_heard = WeakKeyDictionary[Take, dict[tuple[Network, float, float], Heard]]()


def hear_takes(takes: Sequence[Take], network: Network) -> list[list[Heard]]:
    """Each take, in the first one or more of CONDITIONS."""
    seconds = sum(len(take.audio) + 2 * _MARGIN for take in takes) / RATE
    chosen = CONDITIONS[: max(int(_BUDGET_S / seconds), 1)]
    return [[hear_take(take, network, *each) for each in chosen] for take in takes]


def hear_take(take: Take, network: Network, snr_db: float, echo: float) -> Heard:
    """Each take has a room of its own in each condition, whichever other takes there are."""
    known, key = _heard.setdefault(take, {}), (network, snr_db, echo)
    if key not in known:
        rng = np.random.default_rng([crc32(take.audio.tobytes()), round(snr_db)])
        known[key] = network(in_condition(take.audio, snr_db, echo, rng))
    return known[key]


def in_condition(audio: Real, snr_db: float, echo: float, rng: np.random.Generator) -> Real:
    """The network's input for a take in a room with pink noise."""
    dry = np.pad(audio / audio.std(), _MARGIN)
    size = -(-(len(dry) + _ECHO) // 8192) * 8192
    response = rng.normal(size=_ECHO) * np.geomspace(1, 1e-3, _ECHO)
    room = 1 + echo**0.5 * np.fft.rfft(response / np.linalg.norm(response), size)
    wet = np.fft.irfft(np.fft.rfft(dry, size) * room)[: len(dry)]
    pink = np.fft.rfft(rng.normal(size=size)) / np.sqrt(200 + np.fft.rfftfreq(size, 1 / RATE))
    noise = np.fft.irfft(pink)[: len(dry)]
    noise *= 10 ** (-snr_db / 20) / noise.std()
    return network_input(
        *(log_mel_frames((wet + share * noise).astype(np.float32)) for share in (1, _RESIDUE))
    )
