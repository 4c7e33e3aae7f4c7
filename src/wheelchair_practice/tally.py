"""Which words the hearing has trouble with."""

from collections import Counter, deque

from wheelchair_core.blocks import Decision, Rejection

_REPEAT_S = 6.0
# A word gives trouble once it has been missed twice, and in this share of its tries.
_TROUBLE = 0.25


class Tally:
    """Nobody tells us what the rider meant to say. An unsure word counts against the command that
    it was nearest to. Any other lone word that was missed counts against the next command, if that
    comes soon enough to be the same word said again. `unnamed` counts those that are left."""

    def __init__(self) -> None:
        self.understood, self.missed = Counter[str](), Counter[str]()
        self.unnamed = 0
        self._unnamed_at: deque[float] = deque(maxlen=10)

    @property
    def trouble(self) -> list[str]:
        """The worst first."""
        shares = {
            command: missed / (missed + self.understood[command])
            for command, missed in self.missed.items()
            if missed > 1
        }
        return sorted((c for c in shares if shares[c] >= _TROUBLE), key=lambda c: -shares[c])

    def count(self, decision: Decision, nearest: str, now: float) -> None:
        """Take one of the rider's own utterances. `nearest` is the command of its `word`."""
        if decision.command:
            self.understood[decision.command] += 1
            while self._unnamed_at and self._unnamed_at[-1] > now - _REPEAT_S:
                now = self._unnamed_at.pop()
                self.missed[decision.command] += 1
                self.unnamed -= 1
            self._unnamed_at.clear()
        elif decision.rejection is Rejection.UNSURE and nearest:
            self.missed[nearest] += 1
        elif decision.lone:
            self._unnamed_at.append(now)
            self.unnamed += 1

    def forget(self, command: str) -> None:
        """It has been taught. The words that had no name may have been tries at it."""
        del self.understood[command], self.missed[command]
        self.unnamed = 0
        self._unnamed_at.clear()
