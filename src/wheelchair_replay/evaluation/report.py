"""The paper's tables 1 to 4 and its figure 5."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from wheelchair_core.commands import COMMANDS, STOP
from wheelchair_replay.evaluation.scoring import Score, pooled

CLEAN, UNKNOWN = math.inf, -math.inf


class Condition(NamedTuple):
    """`snr_db` may be CLEAN or UNKNOWN."""

    noise: str
    snr_db: float


Scores = Sequence[tuple[Condition, Score]]


def _row_name(snr_db: float) -> str:
    return {CLEAN: "clean", UNKNOWN: "SNR unknown"}.get(snr_db, f"{snr_db:g} dB")


def _snrs(scores: Scores) -> list[float]:
    return sorted({where.snr_db for where, score in scores if score.outcomes}, reverse=True)


def select(scores: Scores, snrs_db: Sequence[float], noise: str | None = None) -> Score:
    chosen = (s for at, s in scores if at.snr_db in snrs_db and noise in (at.noise, None))
    return pooled(chosen)


def with_interval(score: Score) -> str:
    if not score.outcomes:
        return "-"
    low, high = score.interval()
    return f"{score.accuracy():.1f} ({low:.0f}-{high:.0f})"


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def table(scores: Scores) -> str:
    """Accuracy by SNR and noise. As in the paper, the average leaves out the clean row."""
    snrs, noises = _snrs(scores), sorted({where.noise for where, _ in scores})
    groups = {_row_name(snr): [snr] for snr in snrs}
    if len(noisy := [snr for snr in snrs if math.isfinite(snr)]) > 1:
        groups["noisy"] = noisy
    rows = [["accuracy, %", *noises, "all (95% interval)"]]
    for name, group in groups.items():
        cells = (select(scores, group, noise) for noise in noises)
        shown = (f"{cell.accuracy():.1f}" if cell.outcomes else "-" for cell in cells)
        rows.append([name, *shown, with_interval(select(scores, group))])
    total = pooled(score for _, score in scores)
    return "\n".join([*(_aligned(rows) if snrs else []), *_summary(total)])


def _summary(total: Score) -> list[str]:
    words = [f"{c} {with_interval(total.of(c))}" for c in COMMANDS if total.of(c).outcomes]
    lines = [f"by word: {', '.join(words)}"] if words else []
    for kind in ("stop", "others"):
        chosen = (each for each in total.outcomes if (each.command == STOP) == (kind == "stop"))
        if delays := [each.delay_s for each in chosen if each.delay_s is not None]:
            lines.append(
                f"delay of {kind}: {1000 * np.percentile(delays, 95):.0f} ms at the 95th percentile"
            )
    lines.append(
        f"{len(total.outcomes)} commands in {total.seconds / 60:.1f} min; false moves: "
        f"{total.false_moves}, false stops: {total.false_stops}, false wakes: {total.false_wakes}"
    )
    return lines


def plot(methods: Mapping[str, Scores], path: Path) -> None:
    """Each method's accuracy against SNR, with its 95% interval."""
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    snrs = _snrs([pair for scores in methods.values() for pair in scores])
    for (method, scores), marker in zip(methods.items(), "osD^vP*X", strict=False):
        rows = {snrs.index(snr): select(scores, [snr]) for snr in _snrs(scores)}
        accuracies = [row.accuracy() for row in rows.values()]
        (line,) = axes.plot(list(rows), accuracies, marker=marker, label=method)
        low, high = np.transpose([row.interval() for row in rows.values()])
        axes.fill_between(list(rows), low, high, color=line.get_color(), alpha=0.12, linewidth=0)
    axes.set_xticks(range(len(snrs)), [_row_name(snr) for snr in snrs])
    axes.set(xlabel="Signal-to-noise ratio", ylabel="Commands obeyed (%)", ylim=(0, 101))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(path, dpi=110)
