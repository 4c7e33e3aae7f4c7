"""Working through many files on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal


def in_parallel[Job, Result](
    work: Callable[[Job], Result], jobs: Sequence[Job]
) -> Iterator[Result]:
    """The results in the jobs' order."""
    workers = min(len(jobs), os.cpu_count() or 1)
    if workers < 2:
        yield from map(work, jobs)
        return
    # Ctrl-C is left to the parent, which ends the pool.
    with get_context("spawn").Pool(workers, signal, (SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(work, jobs)
