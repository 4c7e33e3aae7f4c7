"""Which node is at fault, judged by when each reports and at what level, never by its text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wheelchair_core.ros.names import CONTROLLER, HEARING_NODES

STATUS_LASTS_S = 2.5  # every node reports about once a second
_OVERDUE_S = 1.4  # this is enough, if the chair has gone deaf as well
_BACK_S = 8.0  # A node may be started again so soon that nobody could have read its name.


class Status(NamedTuple):
    """A node's last word on /diagnostics. `since` is when it last became healthy or unhealthy."""

    at: float
    since: float
    healthy: bool
    text: str
    values: Mapping[str, str]


class Faults(NamedTuple):
    absent: list[str]
    troubled: list[str]


class Health:
    """`expected` are the nodes that ought to report, in the order of the chain."""

    def __init__(self, expected: Sequence[str], now: float) -> None:
        self.statuses: dict[str, Status] = {}
        self._expected, self._started_at = expected, now
        self._missed: set[str] = set()
        self._back_at: dict[str, float] = {}

    def report(
        self, node: str, healthy: bool, text: str, values: Mapping[str, str], now: float
    ) -> None:
        last = self.statuses.get(node)
        since = last.since if last and last.healthy == healthy else now
        self.statuses[node] = Status(now, since, healthy, text, values)
        if node in self._missed and last:
            self._back_at[node] = now
        self._missed.discard(node)

    def returned(self, now: float) -> list[str]:
        """The nodes that `faults` found absent a moment ago, and that are reporting again."""
        recent = (node for node, at in self._back_at.items() if now < at + _BACK_S)
        return [node for node in recent if node not in self._missed]

    def status(self, node: str, now: float, lasts_s: float = STATUS_LASTS_S) -> Status | None:
        status = self.statuses.get(node)
        return status if status and now - status.at < lasts_s else None

    def value(self, node: str, key: str, now: float) -> Any:
        """A reading that is written as JSON, or None."""
        status = self.status(node, now)
        return json.loads(status.values[key]) if status and key in status.values else None

    def faults(self, deaf: bool, now: float) -> Faults:
        """In the order of the chain. A node that was never seen is missed only if the chair is
        `deaf`, since a bag may stand in for it.

        When one node fails, all those after it complain too. So a complaint counts only once every
        earlier node has reported, since it began, that it is well.
        """
        faults, earlier = Faults([], []), list[Status | None]()
        for node in dict.fromkeys([*self._expected, *self.statuses]):
            chained = node in HEARING_NODES
            status = self.status(node, now, _OVERDUE_S if deaf and chained else STATUS_LASTS_S)
            if node == CONTROLLER or not (node in self.statuses or (deaf and chained)):
                continue  # The drive speaks for itself, in its state.
            if not status and now > self._started_at + STATUS_LASTS_S:
                faults.absent.append(node)
                self._missed.add(node)
            elif status and not status.healthy:
                cleared = (each and each.healthy and each.at >= status.since for each in earlier)
                if not chained or all(cleared):
                    faults.troubled.append(node)
            if chained:
                earlier.append(status)
        return faults
