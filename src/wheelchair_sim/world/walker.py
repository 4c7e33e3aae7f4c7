"""A person on their way."""

from math import dist, hypot

from wheel_controller.motion import Velocity
from wheelchair_core.blocks import Real
from wheelchair_sim.world.shapes import Outline, Point, Pose, disc
from wheelchair_sim.world.things import PERSON_RADIUS, Person

_PATIENCE_S = 2.0
_BODY = disc(0, 0, PERSON_RADIUS)
_FORESEEN = (0.0, 0.25, 0.5, 0.75, 1.0)  # shares of the foresight at which the chair is pictured


class Walker:
    def __init__(self, person: Person) -> None:
        self.person, self.place = person, person.start
        self._from, self._to = person.start, person.end
        self._waited_s = 0.0

    @property
    def segments(self) -> Real:
        return _BODY + self.place

    def walk(self, seconds: float, outline: Outline, pose: Pose, velocity: Velocity) -> None:
        person, (x, y) = self.person, self.place
        stride, left = person.speed * seconds, dist(self.place, self._to)
        if left <= stride or self._waited_s >= _PATIENCE_S:
            self._from, self._to, self._waited_s = self._to, self._from, 0.0
            return
        place = x + (self._to[0] - x) * stride / left, y + (self._to[1] - y) * stride / left
        travel, turn = (speed * person.foresight_s for speed in velocity)
        berth = PERSON_RADIUS + person.berth
        if dist(place, pose[:2]) < outline.reach + abs(travel) + berth:
            for share in _FORESEEN:
                chair = pose.after(share * travel, share * turn)
                if _gap(place, outline, chair) < min(berth, _gap(self.place, outline, chair)):
                    self._waited_s += seconds
                    return
        self.place, self._waited_s = place, 0.0


def _gap(place: Point, outline: Outline, pose: Pose) -> float:
    ahead, aside = pose.to_local(place).tolist()
    beyond = max(ahead - outline.front, -outline.back - ahead, 0)
    return hypot(beyond, max(abs(aside) - outline.width / 2, 0))
