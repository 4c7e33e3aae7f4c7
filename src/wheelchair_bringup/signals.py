"""Being told to end, at a moment of the program's own choosing."""

import signal


def catch_signals() -> list[int]:
    """A list to which each request to end is added from now on."""
    caught: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: caught.append(received))
    return caught
