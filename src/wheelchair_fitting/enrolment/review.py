"""How well a set of takes will work, judged by hearing each in noise against all the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from command_recognizer.ctc import CtcScorer
from command_recognizer.network import load_network
from command_recognizer.own_words import OwnWords, in_place
from command_recognizer.profile import IGNORE, Take
from command_recognizer.settings import RecognizerSettings
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.commands import STOP

_PLACES = ((25, 0.05), (15, 0.2), (12, 0.1))  # about what the beamformer leaves of 10 dB, or better
_ODD = 0.66  # distance from the other takes of its command
_CLOSE = 0.04  # by which a take must be nearer to its own command than to another


@dataclass(frozen=True)
class Review:
    """`odd` numbers the takes that are unlike the rest of their command, worst first. `alike` are
    pairs of sounds that cannot be told apart. `accuracy` is each command's share obeyed."""

    odd: list[int]
    alike: list[tuple[str, str]]
    accuracy: dict[str, float]


def review(takes: Sequence[Take], settings: RecognizerSettings) -> Review:
    network, rng = load_network(), np.random.default_rng(1)
    words = OwnWords(takes, network)
    stops = [word for word in load_vocabulary(settings.language) if word.command == STOP]
    spotter = CtcScorer([word.spelling for word in stops])
    said = Counter(take.command for take in takes if take.command != IGNORE)
    obeyed, confused, unlike = Counter[str](), Counter[tuple[str, str]](), {}
    for number, take in enumerate(takes):
        if take.command == IGNORE:
            continue
        trials = [network(in_place(take.audio, *place, rng)) for place in _PLACES]
        for guess in (words.match(heard, number) for heard in trials):
            right = guess.command == take.command and guess.confidence >= settings.move_confidence
            obeyed[take.command] += right
        distances = dict(zip(words.commands, words.distances(trials[0], number), strict=True))
        unlike[number] = distances.pop(take.command)
        confused.update(
            (take.command, c) for c in distances if distances[c] < unlike[number] + _CLOSE
        )
        as_stop = spotter.anywhere(trials[0].chances)[0].sum(axis=0)
        if take.command != STOP and as_stop.max() >= settings.stop_confidence:
            confused[take.command, f'the stock word "{stops[as_stop.argmax()].text}"'] += 1
    return Review(
        sorted((number for number in unlike if unlike[number] > _ODD), key=lambda n: -unlike[n]),
        [pair for pair, count in confused.items() if 2 * count > said[pair[0]]],
        {command: obeyed[command] / (count * len(_PLACES)) for command, count in said.items()},
    )
