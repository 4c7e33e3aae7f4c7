"""Which commands were obeyed, which were invented, and how sure such figures are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import stats

from wheelchair_core.commands import CALMING, STOP, WAKE
from wheelchair_replay.evaluation.labels import Label

_ANSWER_S = 1.0  # after the end of the word
_POINT_LABEL_S = 0.7  # a label without length is somewhere in a word
_RESAMPLES = 2000


@dataclass(frozen=True)
class Outcome:
    """`delay_s` is from the word's end to the decision, or None if the command was not obeyed."""

    command: str
    take: str
    delay_s: float | None


@dataclass
class Score:
    outcomes: list[Outcome] = field(default_factory=list)
    false_moves: int = 0
    false_stops: int = 0
    false_wakes: int = 0
    seconds: float = 0.0

    def accuracy(self) -> float:
        return 100 * float(np.mean([each.delay_s is not None for each in self.outcomes]))

    def of(self, command: str) -> "Score":
        return Score([each for each in self.outcomes if each.command == command])

    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval over takes, since one take tends to fare alike in every
        scene: the wider of a bootstrap and, for when every take is right, Wilson's."""
        takes = defaultdict(list)
        for number, each in enumerate(self.outcomes):
            takes[each.take or number].append(each.delay_s is not None)
        right, said = np.transpose([(sum(obeyed), len(obeyed)) for obeyed in takes.values()])
        intervals = [stats.binomtest(right.sum(), said.sum()).proportion_ci(method="wilson")]
        if len(takes) > 1:
            resampled = stats.bootstrap(
                (right, said),
                lambda right, said, axis: right.sum(axis) / said.sum(axis),
                paired=True,
                n_resamples=_RESAMPLES,
                batch=100,
                method="percentile",
                random_state=0,
            )
            intervals.append(resampled.confidence_interval)
        lows, highs = 100 * np.transpose(intervals)
        return float(lows.min()), float(highs.max())


def pooled(scores: Iterable[Score]) -> Score:
    total = Score()
    for score in scores:
        for name, value in vars(score).items():
            vars(total)[name] += value
    return total


def score_recording(
    labels: Sequence[Label],
    heard: Sequence[tuple[float, str]],
    commands: Mapping[str, str],
    seconds: float,
) -> Score:
    """`commands` gives the command for each label text that is one.

    A command is right when it, and nothing else, is heard between the word's start and 1 s after
    its end. Someone else's "stop", a label that ends in that word, may be obeyed or not.
    """
    unclaimed, answers = set(range(len(heard))), {}
    for label in labels:
        slack_s = _POINT_LABEL_S * (label.start_s == label.end_s)
        first, last = label.start_s - slack_s, label.end_s + slack_s + _ANSWER_S
        during = [n for n, (time_s, _) in enumerate(heard) if first <= time_s <= last]
        command = commands.get(label.text, STOP if label.text.endswith(f" {STOP}") else "")
        right = [n for n in during if heard[n][1] == command and n in unclaimed]
        unclaimed -= set(right if command == STOP else right[:1])
        if label.text in commands:
            answers[label] = during, right
    score = Score(seconds=seconds)
    for label, (during, right) in answers.items():
        obeyed = right and not unclaimed.intersection(during)
        delay_s = heard[right[0]][0] - label.end_s if obeyed else None
        score.outcomes.append(Outcome(commands[label.text], label.take, delay_s))
    invented = [heard[n][1] for n in unclaimed]
    score.false_wakes = invented.count(WAKE)
    score.false_stops = sum(command in CALMING for command in invented)
    score.false_moves = len(invented) - score.false_wakes - score.false_stops
    return score
