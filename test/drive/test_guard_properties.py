"""Any commands, faults and times, against far simpler models of what is allowed."""

from math import inf, radians

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from drive.bench import Seat, word
from wheel_controller.guard import Heartbeat
from wheel_controller.motion import REST
from wheel_controller.state import Halt, Hold, Outcome
from wheelchair_core.blocks import BLOCK_S, Decision, Rejection
from wheelchair_core.commands import CALMING
from wheelchair_core.commands import COMMANDS as ALL
from wheelchair_core.ros.stamps import BLOCK_NS

MOVES = (
    "forward",
    "backward",
    "left",
    "right",
    "nudge_left",
    "nudge_right",
    "turn_around",
    "resume",
)
COMMANDS = st.sampled_from(ALL)
CRIES = [Rejection.SHOUT, Rejection.URGENT]
SLACK = 1e-3


class CheckedSeat(Seat):
    """Checks every step. `permit_until` is when the last fresh move runs out, if nothing ends it.

    `woken` is whether a wake word has come since the start, the sleep word, or a long rest.
    """

    woken = False
    permit_until = active_at = trouble_at = heard_at = stopped_at = -inf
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
        began_at = self.now - min((each.onset_s for each in beat.decisions), default=0)
        fresh = began_at - self.trouble_at >= 0.5
        self.woken &= self.now - self.active_at < 5.5 and "sleep" not in words
        if words & {"stop", "sleep"} or any(each.rejection for each in beat.decisions):
            self.permit_until, self.stopped_at = -inf, self.now
        if words - {"", "stop"} and fresh and "sleep" not in words:
            self.woken |= "wake" in words
            self.active_at = self.now
            allowed = (self.woken or self.kept_awake) and began_at > self.stopped_at
            if words & set(MOVES) and allowed:
                self.permit_until = self.now + 19  # the slowest half turn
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

    @rule(
        commands=st.lists(COMMANDS, min_size=1, max_size=3),
        onset_s=st.floats(0, 3),
        then=st.floats(0, 3),
    )
    def say(self, commands, onset_s, then):
        self.seat.block(*(word(command, onset_s / 2, onset_s) for command in commands))
        self.seat.run(then)

    @rule(command=st.sampled_from(MOVES), wake=st.booleans(), then=st.floats(0, 12))
    def ride(self, command, wake, then):
        self.seat.run(1)
        self.seat.say(*["wake"] * wake, command, then=then)

    @rule(rejection=st.sampled_from([*CRIES, Rejection.UNSURE, Rejection.NOT_COMMAND]))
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

    @rule(command=COMMANDS)
    def a_preview_is_what_then_happens(self, command):
        self.seat.run(0.6)
        self.seat.block(age_s=BLOCK_S)
        state, preview = self.seat.state, self.seat.drive.preview(command)
        assert self.seat.state == state
        self.seat.stamp_ns += BLOCK_NS
        self.seat.now += 1e-9
        self.seat.deliver(Heartbeat(self.seat.stamp_ns, BLOCK_S, (word(command, 0.0),)))
        assert self.seat.verdict == (preview.outcome, preview.reason)

    def teardown(self):
        if hasattr(self, "seat"):
            self.seat.run(20)
            assert self.seat.velocity == REST


TestRide = Ride.TestCase
TestRide.settings = settings(max_examples=60, stateful_step_count=30)

INTERRUPTIONS = {
    "stop": lambda seat: seat.say("stop"),
    "shout": lambda seat: seat.block(Decision(rejection=Rejection.SHOUT)),
    "protest": lambda seat: seat.block(Decision(rejection=Rejection.URGENT)),
    "button": lambda seat: seat.guard.stop(Halt.BUTTON, seat.now),
    "silence": lambda seat: seat.silence(0.24),
    "nothing": lambda seat: None,
}


@settings(max_examples=300)
@given(
    first=st.sampled_from(MOVES),
    begins_s=st.floats(0.1, 3.5),
    command=COMMANDS,
    halves_s=st.tuples(st.floats(0.05, 1), st.floats(0.05, 1)),
    interruption=st.sampled_from(list(INTERRUPTIONS)),
    echoes=st.lists(COMMANDS, max_size=2),
)
def test_a_word_that_takes_time_means_what_it_meant_when_it_began_and_does_one_thing(
    first, begins_s, command, halves_s, interruption, echoes
):
    """The word may span a halt, a shout or a lapse, and be reported again as other words."""
    seat = Seat(forward_s=2.0)
    seat.say(first, then=begins_s)
    seat.block()
    before, began_at = seat.state, seat.now
    seat.run(halves_s[0])
    INTERRUPTIONS[interruption](seat)
    seat.run(halves_s[1])
    effects = []
    for each in (command, *echoes):
        was, onset_s = seat.state, seat.now + BLOCK_S - began_at
        seat.block(word(each, onset_s, onset_s), age_s=BLOCK_S)
        if seat.verdict[0] is Outcome.OBEYED and each not in ("wake", "stop", "sleep"):
            effects.append(each)
        if was.driver and seat.verdict[0] is Outcome.ONLY_STOPPED:
            effects.append("only stopped")
        after = seat.state
        if before.travel and after.driver and not was.driver:  # only "forward" outlives a lapse
            assert (before.travel, after.travel, after.turn) == ("forward", "forward", None)
        if before.turn and not before.travel and not after.travel:
            assert after.turn in (None, before.turn)
    assert len(effects) <= 1
    if interruption != "nothing":
        assert set(effects) <= set(CALMING) and not seat.state.driver
