"""A practice's results, as a file for a spreadsheet."""

import csv
import io

from wheelchair_practice.session import Session


def summary(session: Session) -> str:
    """Each task that was done, in order, any that is under way, and then each word. The text starts
    with a byte-order mark, without which Excel misreads Japanese."""
    say, tally = session.say, session.tally

    def labels(*keys: str) -> list[str]:
        return [say(f"practice.{key}") for key in keys]

    rows: list[list[object]] = [
        [*labels("task", "scanner", "words", "time_s", "bumps", "finished")]
    ]
    tries = [(*result, "yes") for result in session.results]
    if (last := session.attempt).unfinished:
        tries.append((last.name, last.scanner, last.score, "no"))
    for name, scanner, score, finished in tries:
        names = labels(f"task_name.{name}", "with_scanner" if scanner else "without_scanner")
        rows.append([*names, score.words, round(score.seconds, 1), score.bumps, *labels(finished)])
    rows += [[], [*labels("word", "understood", "missed", "gives_trouble")]]
    for command in tally.understood + tally.missed:
        counts = tally.understood[command], tally.missed[command]
        mark = say("practice.yes") if command in tally.trouble else ""
        rows.append([_as_text(say.word(command)), *counts, mark])
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return f"\ufeff{file.getvalue()}"


def _as_text(word: str) -> str:
    """A spreadsheet would take some words for formulas."""
    return f"'{word}" if word.startswith(tuple("=+-@\t\r")) else word
