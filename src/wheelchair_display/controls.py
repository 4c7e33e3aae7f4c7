"""All that the page can do to a chair: stop it, lock it, and unlock it by a press and hold."""

import time
from collections.abc import Callable
from math import inf
from threading import Lock

from wheelchair_display.server import Action, Query

HOLD_S = 2.0
_LONGEST_GAP_S = 0.6


def controls(stop: Callable[[], bool], lock: Callable[[bool], bool]) -> dict[str, Action]:
    """Both functions say whether the drive could be reached."""
    button, alone = PressAndHold(), Lock()

    def unlock(query: Query) -> bool:
        with alone:
            held = button.held(query.get("press", ""), time.monotonic())
        return not held or lock(False)

    return {"/stop": lambda _: stop(), "/lock": lambda _: lock(True), "/unlock": unlock}


class PressAndHold:
    """The page names each press, and repeats that name for as long as the button is down. So no
    single request unlocks the chair, and nor does a trembling hand that taps again and again."""

    def __init__(self) -> None:
        self._press, self._began_at, self._seen_at = "", -inf, -inf

    def held(self, press: str, now: float) -> bool:
        """Whether this press has just become long enough. That is true once for each press, so
        that a button which is stuck down cannot undo somebody else's lock."""
        if press != self._press or (now > self._seen_at + _LONGEST_GAP_S and self._began_at < inf):
            self._press, self._began_at = press, now
        self._seen_at = now
        if long_enough := now >= self._began_at + HOLD_S:
            self._began_at = inf
        return long_enough
