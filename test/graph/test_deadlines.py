"""After any fault, every make of chair brakes within 300 ms and stays still, on an injected clock.

The driver's own parts and the whole drive stand between a microphone and an emulated controller.
The four hearing stages are left out: they pass each stamp on, and here that takes `HEARING_S`.
"""

from collections import deque
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from math import inf

import pytest

from drive.bench import Bench, word
from mic_array_driver.relay import Relay
from mic_array_driver.screening import Screening
from mic_array_driver.settings import DriverSettings
from mic_array_driver.stamper import Stamper
from wheel_controller.guard import Heartbeat
from wheel_controller.motion import STILL
from wheel_controller.state import Activity
from wheelchair_core.blocks import BLOCK_S
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.testing.faults import DEADLINE_S, FAULTS, HOUR_NS, judge
from wheelchair_sim.testing.microphone import CHANNELS, Sound

TICK_S, HEARING_S = 0.004, 0.02


class Graph(Bench):
    """It has the attributes through which a fault strikes a `Rig`'s microphone and cables."""

    spoil, stamp_offset_ns, cable = None, 0, nullcontext()
    hearing_runs = drive_runs = True
    ros_clock = staticmethod(lambda true_ns: true_ns)

    def __init__(self, folder, protocol):
        super().__init__(folder, protocol)
        self.microphone, self.chairs, self.words = self, {protocol: self.chair}, []
        self._sound, self._origin, self._step_at = Sound(), self.now, -inf
        self._relay, self._screening = Relay(DriverSettings(), 8), Screening(DriverSettings())
        self._relay.describe(PcmLayout(CHANNELS))
        self._stamper, self._in_hearing = Stamper(), deque()

    def run(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            self.wait(TICK_S)
            true_ns = self.stamp_ns + round((self.now - self._origin) * 1e9)
            if self.now >= self._origin + (self._sound.count + 1) * BLOCK_S:
                self._capture(true_ns)
            if self.drive_runs:
                self._run_drive(self.ros_clock(true_ns))

    def _capture(self, true_ns):
        stamp_ns = self.stamp_ns + self._sound.count * BLOCK_NS + self.stamp_offset_ns
        block = self._sound.next_block()
        if (block := self.spoil(block) if self.spoil else block) is not None:
            self._relay.receive(block.astype("<f4").tobytes(), stamp_ns, true_ns)
        for captured in self._relay.read(self.now, true_ns):
            stamp_ns = self._stamper.stamp(captured.time_ns, captured.after_loss)
            if not self._screening.fault(captured.block):
                self._in_hearing.append((self.now + HEARING_S, stamp_ns))

    def _run_drive(self, ros_ns):
        while self.hearing_runs and self._in_hearing and self._in_hearing[0][0] <= self.now:
            _, stamp_ns = self._in_hearing.popleft()
            words, self.words, self._step_at = tuple(self.words), [], -inf
            self.drive.hear(Heartbeat(stamp_ns, (ros_ns - stamp_ns) / 1e9, words), False)
        if self.now >= self._step_at:
            self._step_at = self.now + self.drive.step()


@contextmanager
def changed(name, make_value, graph):
    yield lambda: setattr(graph, name, make_value(graph))
    delattr(graph, name)


def standing_clock(graph):
    stood_ns = graph.stamp_ns + graph._sound.count * BLOCK_NS
    return lambda _true_ns: stood_ns


CASES = {
    **{name: FAULTS[name] for name in FAULTS if name.startswith(("audio", "port", "stamps"))},
    "hearing suspended": partial(changed, "hearing_runs", lambda _: False),
    "drive suspended": partial(changed, "drive_runs", lambda _: False),
    "clock back an hour": partial(changed, "ros_clock", lambda _: lambda ns: ns - HOUR_NS),
    "clock ahead an hour": partial(changed, "ros_clock", lambda _: lambda ns: ns + HOUR_NS),
    "clock falls silent": partial(changed, "ros_clock", standing_clock),
}


@pytest.mark.parametrize("protocol", EMULATORS)
@pytest.mark.parametrize("fault", CASES)
def test_the_chair_brakes_in_time_and_only_a_new_word_moves_it(tmp_path, fault, protocol):
    with closing(Graph(tmp_path, protocol)) as graph:
        graph.run(2.0)
        # The fault strikes early in a block while the chair speeds up, and late in one at speed.
        for ride_s in (10 * BLOCK_S + TICK_S, 40 * BLOCK_S - 2 * TICK_S):
            graph.words.append(word("forward"))
            graph.run(ride_s)
            assert graph.state.activity is Activity.MOVING and min(graph.chair.wheels) > 0
            with CASES[fault](graph) as strike:
                struck_at = graph.now
                strike()
                graph.run(25 * BLOCK_S)
                assert graph.chair.wheels == STILL
            graph.run(80 * BLOCK_S)
            delay_s, moved = judge(graph.chair.history, struck_at)
            assert delay_s <= DEADLINE_S and not moved
