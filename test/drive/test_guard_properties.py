"""Any commands, faults and times, against a far simpler model of what is allowed."""

from math import inf, radians

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from drive.bench import Seat, word
from wheel_controller.guard import Heartbeat, Hold
from wheel_controller.motion import REST
from wheelchair_core.blocks import Decision, Rejection
from wheelchair_core.ros.stamps import BLOCK_NS

MOVES = ("forward", "backward", "left", "right")
COMMANDS = st.sampled_from((*MOVES, "faster", "slower", "stop", "wake", "sleep"))
SLACK = 1e-3


class CheckedSeat(Seat):
    """Checks every step. `permit_until` is when the last fresh move runs out, if nothing ends it.

    `woken` is whether a wake word has come since the start, the sleep word, or a long rest.
    """

    woken = False
    permit_until = active_at = trouble_at = heard_at = -inf
    stepped_at = Seat.now
    last_stamp_ns = None

    def __init__(self, awake):
        self.holds, self.kept_awake = set(), awake
        super().__init__(awake=awake)

    def trouble(self):
        self.trouble_at, self.permit_until = self.now, -inf

    def deliver(self, beat):
        in_order = self.last_stamp_ns in (None, beat.stamp_ns - BLOCK_NS)
        timely = -0.05 <= beat.age_s <= 0.3 and self.now - self.heard_at < 0.2
        self.last_stamp_ns, self.heard_at = beat.stamp_ns, self.now
        if self.holds or not in_order or not timely:
            self.trouble()
        words = {each.command for each in beat.decisions}
        fresh = self.now - self.trouble_at >= 0.5
        self.woken &= self.now - self.active_at < 5.5 and "sleep" not in words
        if words & {"stop", "sleep"} or any(each.rejection for each in beat.decisions):
            self.permit_until = -inf
        elif words and fresh:
            self.woken |= "wake" in words
            self.active_at = self.now
            if words & set(MOVES) and (self.woken or self.kept_awake):
                self.permit_until = self.now + 10
        super().deliver(beat)

    def step(self):
        seconds, self.stepped_at = self.now - self.stepped_at, self.now
        if self.now - self.heard_at >= 0.2:
            self.trouble()
        before = self.velocity
        super().step()
        after = self.velocity
        if after != REST:
            self.active_at = self.now
        assert -0.2 <= after.linear <= 0.8
        assert abs(after.angular) <= max(radians(30), 0.8 / 1.5) + SLACK
        for old, new, scale in zip(before, after, (1, 1 / 0.496), strict=True):
            assert old * new >= 0
            assert abs(new) - abs(old) <= 0.4 * scale * seconds + SLACK
            assert new == 0 or abs(old) - abs(new) <= 1.5 * scale * seconds + SLACK
            if self.now >= self.permit_until and seconds > 1e-6:
                assert abs(new) < abs(old) or new == 0


class Ride(RuleBasedStateMachine):
    @initialize(commands=st.lists(COMMANDS, max_size=6), awake=st.booleans())
    def sit_down(self, commands, awake):
        self.seat = CheckedSeat(awake)
        self.seat.say(*commands, then=0.5)

    @rule(commands=st.lists(COMMANDS, min_size=1, max_size=3), then=st.floats(0, 3))
    def say(self, commands, then):
        self.seat.block(*map(word, commands))
        self.seat.run(then)

    @rule(command=st.sampled_from(MOVES), wake=st.booleans(), then=st.floats(0, 12))
    def ride(self, command, wake, then):
        self.seat.run(1)
        self.seat.say(*["wake"] * wake, command, then=then)

    @rule(rejection=st.sampled_from([Rejection.SHOUT, Rejection.UNSURE, Rejection.NOT_COMMAND]))
    def cry_out(self, rejection):
        self.seat.block(Decision(rejection=rejection, lone=True))

    @rule(
        command=COMMANDS,
        delay_s=st.floats(0, 0.4),
        blocks=st.integers(-3, 3),
        age_s=st.floats(-0.1, 0.4) | st.floats(),
    )
    def any_heartbeat(self, command, delay_s, blocks, age_s):
        self.seat.wait(delay_s)
        self.seat.stamp_ns += blocks * BLOCK_NS
        self.seat.deliver(Heartbeat(self.seat.stamp_ns, age_s, (word(command),)))

    @rule(seconds=st.floats(0, 2))
    def chain_falls_silent(self, seconds):
        self.seat.silence(seconds)

    @rule(
        hold=st.sampled_from([Hold.EMERGENCY_STOP, Hold.LOCK, Hold.LINK]), seconds=st.floats(0, 2)
    )
    def hold_while_the_rider_talks(self, hold, seconds):
        seat = self.seat
        seat.holds.add(hold)
        seat.guard.set_hold(hold, True, seat.now)
        seat.run(seconds)
        seat.say("forward")
        seat.holds.clear()
        seat.guard.set_hold(hold, False, seat.now)

    def teardown(self):
        if hasattr(self, "seat"):
            self.seat.run(11)
            assert self.seat.velocity == REST


TestRide = Ride.TestCase
TestRide.settings = settings(max_examples=200, stateful_step_count=30)
