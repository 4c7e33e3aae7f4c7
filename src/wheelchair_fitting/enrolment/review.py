"""How well a set of takes will work, judged by hearing each in noise against all the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from command_recognizer.calibration import load_calibration
from command_recognizer.conditions import hear_take
from command_recognizer.decision import Costs, Evidence, decide
from command_recognizer.evidence import Assessor, word
from command_recognizer.keywords import KeywordScorer
from command_recognizer.network import load_network
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import IGNORE, Take
from command_recognizer.settings import RecognizerSettings
from command_recognizer.urgency import protests
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.commands import STOP

_TRIALS = ((25, 0.05), (14, 0.15))  # The beamformer leaves about these SNRs and echoes of 10 dB.
_ODD = 6.0  # An odd take's log-likelihood ratio is so far below that of its word's usual take.
_CLOSE = 0.1  # Another command that is so likely, beside a take's own, is confused with it.
_LONE_WORD = Evidence(speech=1, rider=1, seat=1, isolated=1, single=1)


@dataclass(frozen=True)
class Review:
    """`odd` numbers the takes that are unlike the rest of their command, worst first. `alike` are
    pairs of commands that cannot be told apart. `lookalikes` has, by number, each take to ignore
    that is as like a command as that command's own takes are. `accuracy` is each command's share
    obeyed."""

    odd: list[int]
    alike: list[tuple[str, str]]
    lookalikes: dict[int, str]
    accuracy: dict[str, float]


def review(takes: Sequence[Take], settings: RecognizerSettings) -> Review:
    network, words = load_network(), load_vocabulary(settings.language)
    keywords, costs = KeywordScorer(words, network.competitors), Costs.of(settings)
    stock = Assessor(load_calibration(), keywords, protests(words)).stock
    own = OwnWords(takes, network, stock)
    held_out = {label: own.held_out(sound) for sound, label in enumerate(own.labels)}
    usual = {label: np.median([*each.values()]) for label, each in held_out.items() if each}
    odd = {
        number: ratio
        for label, each in held_out.items()
        for number, ratio in each.items()
        if ratio < min(usual[label] - _ODD, 0)
    }
    said, obeyed, confused = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    lookalikes: dict[int, str] = {}
    for number, take in enumerate(takes):
        trials = (hear_take(take, network, *each) for each in _TRIALS)
        if take.command == IGNORE:
            ratios = zip(own.labels, own.log_ratios(next(trials)), strict=True)
            for label, ratio in ratios:
                if ratio > usual.get(label, np.inf) - _ODD / 3:
                    lookalikes[number] = label
            continue
        for heard in trials:
            posteriors = own.posteriors(heard, alone := stock(heard), {}, without=number)
            posteriors.pop(IGNORE, None)
            decision = decide(word(_LONE_WORD, posteriors, {}), costs)
            said[take.command] += 1
            obeyed[take.command] += bool(decision and decision.command == take.command)
            right = posteriors.pop(take.command)
            others = {c for c, each in posteriors.items() if each > _CLOSE * max(right, _CLOSE)}
            if take.command != STOP and alone[STOP] > 0.5:  # The stock stop is always live.
                others.add(STOP)
            confused.update((take.command, other) for other in sorted(others))
    return Review(
        sorted(odd, key=odd.__getitem__),
        [pair for pair, count in confused.items() if 2 * count > said[pair[0]]],
        lookalikes,
        {command: obeyed[command] / count for command, count in said.items()},
    )
