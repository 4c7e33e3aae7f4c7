"""Being told to end, at a moment of the program's own choosing."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


def catch_signals() -> list[int]:
    """A list to which each request to end is added from now on."""
    caught: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: caught.append(received))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    return caught


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process that is started within this gets no Ctrl-C until it calls `catch_signals`. Python
    would answer one that came during its start with a traceback."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
