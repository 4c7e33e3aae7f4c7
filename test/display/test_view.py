"""What the page is told."""

import pytest

from display.chair import Chair
from wheel_controller.guard import Hold
from wheel_controller.motion import REST, Velocity
from wheelchair_core.blocks import Rejection, Talker
from wheelchair_display.board import Pose


def state(chair):
    drive = chair.view()["drive"]
    return drive and (drive["headline"], drive["detail"], drive["awake"], drive["still"])


def test_it_says_stopped_only_once_the_wheels_are_still():
    chair = Chair()
    assert state(chair) == ("Stopped", "", False, True)
    chair.say("wake", "forward", then=2)
    assert state(chair) == ("Moving forward", "", True, False)
    chair.say("stop", then=0.1)
    assert state(chair) == ("Stopping", "told to stop", True, False)
    chair.wait(6)
    assert state(chair) == ("Stopped", "told to stop", False, True)
    chair.board.reckon(chair.board.pose, Velocity(0.3, 0), chair.now)  # by its joystick
    assert state(chair) == ("Rolling", "not on a voice command", False, False)


def test_a_left_turn_runs_the_left_wheel_backwards():
    chair = Chair(awake=True)
    chair.say("left")
    motion = chair.view()["motion"]
    assert motion["right"] == -motion["left"] > 0
    assert state(chair)[0] == "Turning left"


@pytest.mark.parametrize("rejection", Rejection)
def test_each_rejection_is_explained_and_is_no_command(rejection):
    chair = Chair()
    chair.ignore(rejection)
    (ignored,) = chair.view()["ignored"]
    assert ignored["reason"] and chair.view()["command"] is None


def test_a_command_that_the_drive_refuses_is_ignored_for_the_drives_reason():
    chair = Chair()
    chair.say("forward", word="まえ")
    chair.say("wake", "forward")
    assert chair.view()["command"]["refusal"] == ""
    chair.guard.stop("the stop button", chair.now)
    chair.say("left", then=2)
    chair.guard.set_hold(Hold.LOCK, True, chair.now)
    chair.say("right")
    chair.say("stop")
    assert [(each["word"], each["reason"]) for each in chair.view()["ignored"]] == [
        ("right", "locked"),
        ("left", "came too soon after a halt: the stop button"),
        ("まえ", "needs the wake word first"),
    ]


def test_a_later_fault_does_not_make_an_obeyed_command_a_refused_one():
    chair = Chair(awake=True)
    chair.say("forward", then=0.5)
    chair.guard.set_hold(Hold.EMERGENCY_STOP, True, chair.now)
    chair.wait(0.1)
    assert chair.view()["ignored"] == []


def test_chatter_buries_neither_the_last_command_nor_the_riders_word():
    chair = Chair(awake=True)
    chair.say("left")
    chair.ignore(Rejection.UNSURE, "right")
    for _ in range(10):
        chair.ignore(Rejection.NOT_RIDER)
    assert [each["word"] for each in chair.view()["ignored"]] == ["", "right"]
    for _ in range(100):
        chair.ignore(Rejection.NOT_RIDER)
    assert chair.view()["command"]["command"] == "left"


def test_the_rider_is_drawn_where_they_last_spoke():
    chair = Chair()
    chair.talker = Talker.NEAR
    chair.wait(0.1)
    assert chair.view()["sounds"] == {"rider": None, "speaking": False, "noises": [-60]}
    chair.talker = Talker.RIDER
    chair.wait(0.1)
    assert chair.view()["sounds"] == {"rider": [0.08, 0.05], "speaking": True, "noises": [-60]}


def test_what_a_silent_node_last_said_is_withdrawn():
    chair = Chair()
    chair.hearing = False
    chair.wait(1.1)
    assert state(chair)[:2] == ("Held", "nothing is being heard")
    assert chair.view()["sounds"] is None
    assert {each["health"] for each in chair.view()["channels"]} == {"unknown"}
    chair.driving = False
    chair.wait(1.1)
    assert chair.view()["drive"] is chair.view()["motion"] is None
    chair.wait(1.5)
    assert chair.view()["channels"] is None
    assert chair.view()["problems"][-1] == "wheel_controller is not reporting"


def test_the_path_is_bounded_and_starts_afresh_with_the_drive():
    chair = Chair()
    for step in range(2000):
        chair.board.reckon(Pose(step / 10, 0, 0), REST, chair.now)
    assert len(chair.view()["motion"]["path"]) == 400
    chair.board.reckon(Pose(0, 0, 0), REST, chair.now)
    assert chair.view()["motion"]["path"] == [(0, 0)]
