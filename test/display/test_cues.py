"""When each tone sounds."""

from display.chair import Chair
from wheel_controller.guard import Hold
from wheelchair_core.blocks import Rejection
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_display.tones import Tone


def test_a_ride_sounds_awake_then_each_command_then_asleep():
    chair = Chair()
    for command in ("wake", "forward", "stop"):
        chair.say(command)
    chair.wait(6)
    assert chair.tones == [Tone.AWAKE, Tone.HEARD, Tone.HEARD, Tone.ASLEEP]


def test_one_breath_and_the_sleep_word_have_one_tone_each():
    chair = Chair()
    chair.say("wake", "forward")
    chair.say("sleep", then=2)
    assert chair.tones == [Tone.HEARD, Tone.ASLEEP]


def test_what_is_ignored_makes_no_sound():
    chair = Chair()
    for rejection in Rejection:
        chair.ignore(rejection)
    chair.say("right")
    chair.say("stop")
    assert chair.tones == []


def test_a_lasting_fault_sounds_once_and_again_when_the_rider_tries_to_wake_the_chair():
    chair = Chair()
    chair.guard.set_hold(Hold.LINK, True, chair.now)
    chair.wait(12)
    assert chair.tones == [Tone.FAULT]
    chair.say("wake")
    assert chair.tones == [Tone.FAULT] * 2


def test_a_dead_drive_and_a_failed_microphone_are_faults():
    for name, value in (("driving", False), ("failed", (3,))):
        chair = Chair()
        setattr(chair, name, value)
        chair.wait(3)
        assert chair.tones == [Tone.FAULT], name


def test_lost_blocks_are_a_fault_but_do_not_sound_without_pause():
    chair = Chair()
    for _ in range(8):
        chair.stamp_ns += BLOCK_NS
        chair.wait(1)
    assert chair.tones == [Tone.FAULT] * 2


def test_starting_is_no_fault_unless_it_never_ends():
    slow, deaf = Chair(hearing=False), Chair(hearing=False)
    slow.wait(5)
    slow.hearing = True
    for chair in (slow, deaf):
        chair.wait(25)
    assert (slow.tones, deaf.tones) == ([], [Tone.FAULT])
