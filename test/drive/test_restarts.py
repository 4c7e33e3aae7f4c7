"""Nothing is bolder after a restart or a power cut, and the disk never holds the drive up."""

import os
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from wheel_controller.motion import STILL
from wheel_controller.state import Hold, LinkState
from wheelchair_sim.testing.processes import wait_for


@pytest.mark.parametrize(
    ("words", "step_mode", "pace"),
    [
        ("step_mode", True, 0.1),
        ("slower", False, 0.2),
        ("forward faster", False, 0.3),
        ("step_mode travel_mode", False, 0.3),
    ],
)
def test_the_riders_pace_is_kept_if_it_is_slower(make_bench, words, step_mode, pace):
    bench = make_bench("sabertooth")
    bench.run(1)
    bench.say(*words.split(), then=0.1)
    bench.restart()
    assert (bench.state.step_mode, bench.state.pace) == (step_mode, pace)


def test_a_changed_setting_is_kept_if_it_is_more_cautious_until_the_fitter_edits_it(make_bench):
    bench = make_bench("sabertooth", startle="shout")
    cautious = {"speed": 0.2, "max_speed": 0.4, "braking": 2.0, "awake": False, "startle": "word"}
    bench.drive.configure(bench.settings.changed(cautious | {"forward_s": 30.0}))
    for _ in range(2):
        bench.run(0.1)
        bench.restart()
        assert bench.drive.settings == bench.settings.changed(cautious)
    bench.settings = replace(bench.settings, speed=0.35)
    bench.restart()
    assert (bench.state.pace, bench.drive.settings.max_speed) == (0.35, 0.4)


@pytest.mark.parametrize("content", ["", "[]", '{"pace": "x"}', '{"pace": NaN}', '{"settings": 1}'])
def test_a_memory_that_cannot_be_read_means_step_mode(make_bench, content):
    bench = make_bench("sabertooth")
    Path(bench.settings.state_dir, "memory.json").write_text(content)
    bench.restart()
    assert bench.state.step_mode


@pytest.mark.parametrize("locked", [False, True])
def test_a_whill_that_was_switched_off_or_is_locked_is_not_switched_on(make_bench, locked):
    bench = make_bench("whill")
    bench.run(2)
    if locked:
        bench.drive.latch(Hold.LOCK, True)
    bench.chair.reboot()
    bench.run(0 if locked else 1)
    for _ in range(2):
        bench.restart()
        bench.run(2)
        assert (bench.chair.powered, bench.state.link) == (False, LinkState.OFF)
    bench.drive.latch(Hold.LOCK, False)
    bench.chair.powered = True
    bench.get_moving()


def test_a_latch_and_its_folder_are_synced_and_a_slow_disk_delays_no_braking(
    make_bench, monkeypatch
):
    bench, disk, synced = make_bench("sabertooth"), threading.Event(), []

    def slow_sync(descriptor):
        disk.wait(20)
        synced.append(Path(f"/proc/self/fd/{descriptor}").readlink())

    monkeypatch.setattr(os, "fsync", slow_sync)
    bench.get_moving()
    bench.drive.latch(Hold.EMERGENCY_STOP, True)
    bench.run(0.4)
    assert (bench.chair.wheels, bench.chair.timeouts, synced) == (STILL, 0, [])
    disk.set()
    folder = Path(bench.settings.state_dir)
    wait_for(lambda: synced == [folder / "emergency_stop", folder], 5, "both are synced")
