"""Faults on the real graph, each tried once with a chair of every make moving.

These are the faults that need real processes. test_deadlines.py has the others and the 300 ms, on
an injected clock, and benchmarks/faults.py times them all on the real graph.
"""

import time

import numpy as np
import pytest

from wheel_controller.state import Halt, LinkState
from wheelchair_sim.testing.faults import microphone, trial
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import Rig


@pytest.fixture(scope="module")
def shared_rig():
    with Rig() as rig:
        yield rig
        assert "Traceback" not in rig.log, rig.log


@pytest.fixture
def rig(shared_rig):
    start = len(shared_rig.log)
    yield shared_rig
    print(shared_rig.log[start:])


def stops_on(rig, word):
    rig.microphone.say(word)
    rig.await_still()
    rig.await_ready()
    return rig.states["whill"].halt


@pytest.mark.parametrize(
    "fault",
    [
        "mic_array_driver killed",
        "sound_localizer killed",  # The beamformer must pair its two inputs again.
        "command_recognizer killed",
        "wheel_controller killed",
        "beamformer suspended",
        "wheel_controller suspended",
        "SIGTERM",
        "audio muted",
        "port unplugged and replugged",
        "clock falls silent",
    ],
)
def test_every_chair_brakes_and_nothing_moves_afterwards(rig, fault):
    assert not any(verdict.moved for verdict in trial(rig, fault).values())


def test_a_one_way_link_is_reported_as_unconfirmed(rig):
    links = {protocol: rig.states[protocol].link for protocol in rig.chairs}
    assert links == dict.fromkeys(rig.chairs, LinkState.READY) | {
        "sabertooth": LinkState.UNCONFIRMED
    }


def test_a_forward_that_waited_in_a_suspended_recognisers_queue_is_never_obeyed(rig):
    (recognizer,) = rig.processes("command_recognizer")
    changes = [len(chair.history) for chair in rig.chairs.values()]
    start = len(rig.log)
    recognizer.suspend()
    time.sleep(1.7)
    rig.microphone.say("forward")
    time.sleep(1.3)
    recognizer.resume()
    wait_for(lambda: "command_recognizer: running behind" in rig.log[start:], 10, "a report")
    rig.await_ready()
    assert [len(chair.history) for chair in rig.chairs.values()] == changes


@pytest.mark.parametrize(("word", "halt"), [("shout", Halt.SHOUT), ("hello", Halt.MISHEARD)])
def test_a_shout_or_a_lone_word_stops_the_chair(rig, word, halt):
    rig.get_moving()
    time.sleep(1.2)
    assert stops_on(rig, word) is halt


def test_a_failed_microphone_is_reported_by_number_and_stop_still_works(rig):
    with microphone("spoil", lambda block: block * (np.arange(8) != 3), rig) as strike:
        rig.get_moving()
        strike()
        wait_for(lambda: "microphone 3" in rig.text("sound_localizer"), 5, "microphone 3")
        time.sleep(1.0)
        assert stops_on(rig, "stop") is Halt.STOP_WORD
    wait_for(lambda: rig.text("sound_localizer") == "listening", 5, "it has recovered")
