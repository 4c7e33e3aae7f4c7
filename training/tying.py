"""Tying triphone states with phonetic decision trees, which also place unseen triphones."""

import numpy as np

from wheelchair_core.blocks import Index, Real
from wheelchair_core.hmm import LOOP_STATES, STATES
from wheelchair_core.phones import PHONES, parse_phones

_CLASSES = (
    *("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW", "IY IH EY EH AE", "AA AO OW UH UW"),
    *("IY IH EY Y", "AA AO AW AY AH", "AE EH", "UW UH OW AW W", "AY EY OY IY", "AO OY OW W L"),
    *("R ER", "L R W Y", "M N NG", "P B T D K G", "P T K", "B D G", "P B M F V", "P B M W"),
    *("T D N S Z", "K G NG", "CH JH SH ZH", "S Z SH ZH", "S Z", "F TH V DH", "TH DH T D"),
    *("P T K F TH S SH CH HH", "P T K F TH S SH CH HH SIL", "F V TH DH S Z SH ZH HH"),
    *PHONES,
)
_QUESTIONS = np.array(
    [np.isin(np.arange(len(PHONES)), parse_phones(phones)) for phones in _CLASSES]
)
_FEWEST_FRAMES = 500
_SMALLEST_GAIN = 900.0  # in log-likelihood

SHAPE = (len(PHONES), len(PHONES), len(PHONES), STATES)


def loop_tying() -> Index:
    """The tying that ignores both neighbours."""
    return np.broadcast_to(np.arange(LOOP_STATES).reshape(-1, 1, STATES), SHAPE).astype(np.int16)


def grow_trees(features: Real, frame_units: Index) -> Index:
    """A tying whose states follow the phone loop's. `frame_units` is (frame, 4), as in `units`."""
    tying, next_state = loop_tying().copy(), LOOP_STATES
    loop_state = frame_units[:, 1] * STATES + frame_units[:, 3]
    for state in range(STATES, LOOP_STATES):  # silence has no context
        mine = np.flatnonzero(loop_state == state)
        moments = np.column_stack([np.ones(len(mine)), features[mine], features[mine] ** 2])
        contexts = frame_units[mine, 0].astype(int) * len(PHONES) + frame_units[mine, 2]
        sums = [np.bincount(contexts, column, len(PHONES) ** 2) for column in moments.T]
        statistics = np.stack(sums, axis=1).reshape(len(PHONES), len(PHONES), -1)
        for leaf in _leaves(statistics, np.ones(statistics.shape[:2], bool)):
            tying[:, state // STATES, :, state % STATES][leaf] = next_state
            next_state += 1
    return tying


def _leaves(statistics: Real, contexts: Index) -> list[Index]:
    """Masks (left, right) that partition `contexts`."""
    held = statistics * contexts[..., None]
    total = held.sum(axis=(0, 1))
    yes = np.concatenate([_QUESTIONS @ held.sum(axis=1), _QUESTIONS @ held.sum(axis=0)])
    gains = _likelihood(yes) + _likelihood(total - yes) - _likelihood(total[None])
    gains[np.minimum(yes[:, 0], total[0] - yes[:, 0]) < _FEWEST_FRAMES] = 0
    if gains.max() < _SMALLEST_GAIN:
        return [contexts]
    on_right, question = divmod(gains.argmax(), len(_QUESTIONS))
    answer = _QUESTIONS[question][None] if on_right else _QUESTIONS[question][:, None]
    return _leaves(statistics, contexts & answer) + _leaves(statistics, contexts & ~answer)


def _likelihood(statistics: Real) -> Real:
    """Of each row's frames under one diagonal Gaussian, less a constant."""
    counts = statistics[:, :1]
    means, squares = np.split(statistics[:, 1:] / np.maximum(counts, 1), 2, axis=1)
    return -0.5 * (counts * np.log(np.maximum(squares - means**2, 1e-4))).sum(axis=1)
