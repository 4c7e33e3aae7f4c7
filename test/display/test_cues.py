"""When each tone sounds."""

from wheelchair_core.blocks import Rejection
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_display.tones import Tone
from wheelchair_sim.world import tasks


def test_a_ride_sounds_awake_then_each_command_then_asleep(chair):
    chair.say("wake", "forward", "stop")
    chair.run(6)
    assert chair.tones == [Tone.AWAKE, Tone.HEARD, Tone.HEARD, Tone.ASLEEP]


def test_the_sleep_word_and_step_mode_have_one_tone_each(chair):
    chair.say("wake", "step_mode", "sleep")
    assert chair.tones == [Tone.AWAKE, Tone.STEP_MODE, Tone.ASLEEP]


def test_asleep_only_an_unsure_wake_word_makes_a_sound(chair):
    for rejection in Rejection:
        chair.mumble(rejection, "left")
    chair.say("right", "stop")
    assert chair.tones == []
    chair.mumble(Rejection.UNSURE, "wheelchair")
    assert chair.tones == [Tone.AGAIN]


def test_awake_an_unsure_word_is_asked_for_again_and_other_talk_is_not(chair):
    chair.say("wake")
    for rejection in Rejection:
        chair.mumble(rejection, "left")
    assert chair.tones == [Tone.AWAKE, Tone.AGAIN]


def test_a_warning_comes_in_time_to_renew_a_move_and_a_lapse_is_a_halt(chair):
    chair.get_moving()
    while Tone.LAPSING not in chair.tones:
        chair.block()
        assert chair.now < 120
    chair.run(2)
    assert min(chair.chair.wheels) > 0.25
    chair.run(2)
    assert chair.tones[2:] == [Tone.LAPSING, Tone.HALT]


def test_a_word_that_only_stops_is_a_halt_and_an_obstacle_is_not(make_chair):
    chair = make_chair(world=tasks.table().world(), assist=False)
    chair.get_moving()
    chair.say("backward", "forward", then=1.5)
    chair.run(6)
    assert chair.tones[2:5] == [Tone.HALT, Tone.HEARD, Tone.OBSTACLE]


def test_a_low_battery_sounds_now_and_then(chair):
    chair.chair.battery_percent = 5
    chair.run(20)
    assert chair.tones == [Tone.LOW_BATTERY]
    assert chair.view()["notices"] == ["The battery is low. Charge it soon."]


def test_a_lasting_fault_sounds_once_and_again_when_the_rider_tries_to_wake_the_chair(chair):
    chair.chair.unplug()
    chair.run(12)
    assert chair.tones == [Tone.FAULT]
    chair.say("wake")
    assert chair.tones == [Tone.FAULT] * 2


def test_a_dead_drive_and_a_failed_microphone_are_faults_and_the_joystick_is_none(make_chair):
    dead, deafened, pushed = make_chair(), make_chair(), make_chair()
    dead.reporting, deafened.failed, pushed.chair.joystick = False, (3,), 60
    for chair in (dead, deafened, pushed):
        chair.run(3)
    assert (dead.tones, deafened.tones, pushed.tones) == ([Tone.FAULT], [Tone.FAULT], [])


def test_lost_blocks_are_a_fault_but_do_not_sound_without_pause(chair):
    for _ in range(8):
        chair.stamp_ns += BLOCK_NS
        chair.run(1)
    assert chair.tones == [Tone.FAULT] * 2


def test_starting_is_no_fault_unless_it_never_ends(make_chair):
    slow, deaf = make_chair(dead=["beamformer"]), make_chair(dead=["beamformer"])
    slow.run(5)
    slow.dead.clear()
    for chair in (slow, deaf):
        chair.run(20)
    assert (slow.tones, deaf.tones) == ([], [Tone.FAULT])


def test_no_two_tones_are_the_same():
    assert len(Tone) == len(Tone.__members__)
