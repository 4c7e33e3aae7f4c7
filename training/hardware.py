"""Putting the machine to use: every core for the simulation, and a GPU if there is one."""

import os
from collections.abc import Callable, Iterator, Sequence

import torch
from torch.utils.data import DataLoader

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WORKERS = len(os.sched_getaffinity(0)) - 1  # One core is left to the process that trains.


def in_parallel[Item, Result](
    job: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """The job's result for each item, in order. A job draws its random numbers from a seed in its
    item, so that the results do not depend on the number of cores."""
    options = {"num_workers": WORKERS, "multiprocessing_context": "fork"} if WORKERS > 1 else {}
    yield from DataLoader(items, batch_size=None, collate_fn=job, **options)


def batched(count: int, size: int, first: int = 0) -> list[range]:
    """So many numbers from `first`, in runs of `size`."""
    numbers = range(first, first + count)
    return [numbers[start : start + size] for start in range(0, count, size)]
