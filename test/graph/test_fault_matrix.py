"""Each fault once, on the real graph, with a chair of every make moving."""

import time

import numpy as np
import pytest

from wheelchair_sim.testing.faults import FAULTS, microphone, trial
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
    wait_for(lambda: not rig.microphone.queued, 3, "the word is over")
    rig.await_ready()
    return rig.text("whill")


@pytest.mark.parametrize("fault", FAULTS)
def test_every_chair_brakes_and_nothing_moves_afterwards(rig, fault):
    assert not any(verdict.moved for verdict in trial(rig, fault).values())


def test_a_one_way_link_is_reported_as_unconfirmed(rig):
    links = {protocol: rig.status[protocol]["link"] for protocol in rig.chairs}
    assert links == {"whill": "ready", "roboteq": "ready", "sabertooth": "unconfirmed"}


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


@pytest.mark.parametrize("word", ["shout", "hello"])
def test_a_shout_or_a_lone_word_stops_the_chair(rig, word):
    rig.get_moving()
    time.sleep(1.2)
    assert stops_on(rig, word).startswith("stopped: ")


@pytest.mark.parametrize("level", [0.0, 1.0], ids=["zeros", "noise"])
def test_a_failed_microphone_is_reported_by_number_and_stop_still_works(rig, level):
    rng = np.random.default_rng(0)

    def spoil(block):
        block[:, 3] = level * rng.uniform(-1, 1, len(block))
        return block

    with microphone("spoil", spoil, rig) as strike:
        rig.get_moving()
        strike()
        wait_for(lambda: "microphone 3" in rig.text("sound_localizer"), 5, "microphone 3")
        time.sleep(1.0)
        assert stops_on(rig, "stop").startswith("stopped: ")
    wait_for(lambda: rig.text("sound_localizer") == "listening", 5, "it has recovered")
    time.sleep(2.0)  # for the noise estimate to forget it
