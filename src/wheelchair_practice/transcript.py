"""What was heard and done, as lines for the terminal, in the page's own words."""

from math import degrees, remainder, tau

import numpy as np

from wheelchair_display.banner import banner
from wheelchair_display.words import account
from wheelchair_practice.meter import Condition
from wheelchair_practice.session import Session


class Transcript:
    """Times count from `start_s` on the session's clock, which is where a recording begins."""

    def __init__(self, start_s: float) -> None:
        self._start_s = start_s
        self._time_s, self._heard_count = 0.0, 0
        self._told: dict[str, str] = {}

    def tell(self, line: str) -> None:
        print(f"{max(self._time_s, 0):7.2f} s  {line}", flush=True)

    def follow(self, session: Session) -> bool:
        """Returns whether there was any news."""
        say, board, told = session.say, session.board, dict(self._told)
        self._time_s = session.now - self._start_s
        words, self._heard_count = board.heard_since(self._heard_count), board.heard_count
        for each in (account(word, say) for word in words):
            self.tell(f"{each['word']:<14} {say.sentences(each['did'], each['why'])}")
        if session.lesson:
            self._update("chair", session.lesson.prompt)
        else:
            _, headline, detail, _ = banner(board, say, session.now)
            self._update("chair", f"[{headline}] {detail}".strip())
        start, world = session.attempt.start, session.attempt.world
        if world.still and world.pose != start:
            x, y = (f"{metres:z.2f}" for metres in start.to_local(np.array(world.pose[:2])))
            turned = round(degrees(remainder(world.pose.heading - start.heading, tau)))
            self._update("place", say("practice.place", x=x, y=y, degrees=turned))
        if session.condition is not Condition.WAITING:
            problem = session.problem and f" ({session.problem})"
            self._update("microphone", say.of(session.condition) + problem)
        return bool(words) or told != self._told

    def _update(self, subject: str, line: str) -> None:
        if line != self._told.get(subject):
            self._told[subject] = line
            self.tell(line)
