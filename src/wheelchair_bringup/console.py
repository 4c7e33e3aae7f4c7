"""Output that never makes its writer wait."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

STDOUT, STDERR = 1, 2
_FLUSH_S = 0.5


@contextmanager
def never_blocking(descriptor: int) -> Iterator[int]:
    """Pass all that is written to this file descriptor, by C libraries too, through a pipe.

    While a terminal is paused or a log's disk hangs, the pipe fills, and further lines are lost.
    Gives a descriptor of the real destination.
    """
    destination = os.dup(descriptor)
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    os.dup2(writer, descriptor)
    os.close(writer)
    relay = Thread(target=_copy, args=(reader, os.dup(destination)), daemon=True)
    relay.start()
    try:
        yield destination
    finally:
        os.dup2(destination, descriptor)
        os.close(destination)
        relay.join(_FLUSH_S)


def say(line: str) -> None:
    """Write to a standard error that is `never_blocking`."""
    with suppress(BlockingIOError):
        os.write(STDERR, f"{line}\n".encode(errors="backslashreplace"))


def _copy(source: int, destination: int) -> None:
    while data := os.read(source, 65536):
        with suppress(OSError):  # The terminal has gone, or the disk is full.
            os.write(destination, data)
    os.close(source)
    os.close(destination)
