"""Following the clock of a node that stamps its audio by counting samples."""

_FASTEST = 500e-6  # The correction grows no faster than this, so a real delay still shows.
_SETTLING_NS = 2 * 10**9
_JUMP_NS = 100_000_000


class DriftCorrection:
    """Such stamps leave the ROS clock by up to a second an hour. The correction keeps the audio as
    old on arrival as it was at first, so a replayed bag stays as stale as it began."""

    def __init__(self) -> None:
        self._offset_ns = self._usual_age_ns = self._followed_ns = 0

    def corrected(self, end_ns: int, length_ns: int, now_ns: int) -> int:
        """The ROS time at which audio of that length really ended, if it arrives now."""
        stamped_age_ns = now_ns - end_ns
        age_ns = stamped_age_ns - self._offset_ns
        jumped = abs(age_ns - self._usual_age_ns) > _JUMP_NS
        if not self._followed_ns or (jumped and abs(stamped_age_ns) <= abs(age_ns)):
            # The other node has started, or started again, and its stamps are right as they are.
            self._offset_ns, self._followed_ns = 0, 0
            self._usual_age_ns = max(stamped_age_ns, 0)
        elif self._followed_ns < _SETTLING_NS:
            self._usual_age_ns = min(self._usual_age_ns, max(stamped_age_ns, 0))
        else:
            step_ns = round(_FASTEST * length_ns)
            self._offset_ns += min(max(age_ns - self._usual_age_ns, -step_ns), step_ns)
        self._followed_ns += length_ns
        return end_ns + self._offset_ns
