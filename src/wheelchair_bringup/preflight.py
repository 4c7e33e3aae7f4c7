"""What can be seen to be wrong before any node starts. Each check raises a UserError."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from command_recognizer.profile import read_profile
from command_recognizer.vocabulary import load_vocabulary
from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import find_card
from wheel_controller.checks import check_commands
from wheel_controller.link import check_access, is_emulated
from wheel_controller.state import Way
from wheelchair_bringup.recorder.settings import RecorderSettings
from wheelchair_core.commands import STOP
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import check_recording
from wheelchair_core.ros.names import CONTROLLER, DRIVER


def check_input(driver: DriverSettings) -> None:
    channels = load_array(driver.array).channels
    driver.inputs(channels)
    if driver.recording:
        check_recording(driver.recording, channels)
    elif driver.namespace is None:
        find_card(driver, channels)


def check_output(settings: Mapping[str, Any], use_sim_time: bool) -> None:
    """Only a courtesy: the drive enforces all this itself, however it was started."""
    drive = settings[CONTROLLER]
    if drive.port:
        check_access(drive.port)
    real_port = drive.port if drive.port and not is_emulated(drive.port) else ""
    real = real_port or ("cmd_vel" if drive.cmd_vel != "none" else "")
    if real and not drive.bench_test and (cause := _test_only(settings, use_sim_time)):
        raise UserError(
            f"{cause} may not drive {real}: with the seat empty and the wheels off the ground, "
            "give --bench-test or bench_test:=true"
        )
    if real_port and drive.needs_fitting:
        raise UserError(
            f"a {drive.protocol} takes power, not speed: run wheelchair-voice fit-wheels first, "
            "and give the config file that it writes"
        )


def check_words(settings: Mapping[str, Any]) -> None:
    """Refuse a vocabulary and a voice profile with which the chair could never move."""
    recognizer = settings["command_recognizer"]
    commands = {word.command for word in load_vocabulary(recognizer.language)}
    if recognizer.follows_paper:
        commands &= {*Way, STOP}
    elif recognizer.voice:
        commands |= {take.command for take in read_profile(Path(recognizer.voice).expanduser())}
    check_commands(commands, settings[CONTROLLER])


def check_recorder(recorder: RecorderSettings) -> None:
    from wheelchair_core.bag_writer import new_bag  # here, because rosbags is slow to load

    bag = new_bag(recorder.free_folder(), "sqlite3")
    nearest = next(folder for folder in bag.path.parents if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UserError(f"cannot record to {recorder.record}: {nearest} is no writable folder")


def _test_only(settings: Mapping[str, Any], use_sim_time: bool) -> str:
    """What is in use that is not fit to carry a rider, if anything."""
    if settings[DRIVER].recording:
        return "a recording"
    if (recognizer := settings["command_recognizer"]).follows_paper:
        return f"the method {recognizer.method!r}"
    if not settings["sound_localizer"].mic_array().tells_rider_apart:
        return "an array that cannot tell the rider from a person behind them"
    return "simulated time" if use_sim_time else ""
