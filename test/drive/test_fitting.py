"""The port test and the wheel fitting, on chairs that are wired in every way."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, product

import pytest
from pytest import approx

from wheel_controller.motion import STILL, Wheels
from wheel_controller.power import motor_powers
from wheel_controller.settings import DriveSettings
from wheelchair_bringup.config import load_settings
from wheelchair_core.errors import UserError
from wheelchair_fitting.port_check import check_port
from wheelchair_fitting.wheels.procedure import Procedure
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.emulators.base import Motors
from wheelchair_sim.testing.processes import wait_for

# The command, with every run cut to a second.
BRISKLY = """from wheelchair_fitting.wheels import procedure
procedure._RUN_S = procedure._VEER_RUN_S = 1.0
from wheelchair_cli.main import main
raise SystemExit(main())"""


class Fitter:
    """Answers as a person would who saw `wheels` turn for `seconds`, and has a tape measure."""

    wheels, seconds, veer = STILL, 0.0, 0.0

    def __init__(self, motors=None, **lies):
        self.motors, self.lies, self.fastest = motors, lies, 0.0

    def watch(self, powers, seconds):
        self.wheels, self.seconds = self.motors.wheels(powers), seconds
        self.fastest = max(self.fastest, *map(abs, self.wheels))

    def answer(self, question):
        for words, answers in self.lies.items():
            if words in question and answers:
                return answers.pop(0)
        if "Which wheel" in question:
            turning = [
                (side, speed) for side, speed in zip("lr", self.wheels, strict=True) if speed
            ]
            return "".join(side + "fb"[speed < 0] for side, speed in turning) or "n"
        if "both turn" in question:
            return "yes" if min(self.wheels) > 0 else "no"
        if "left of the line" in question:
            linear, angular = self.wheels.velocity(0.55)
            return f"{(angular / linear + self.veer) * (linear * self.seconds) ** 2 / 2:.2f}"
        if "How far" in question:
            return f"{self.wheels.left * self.seconds:.2f}"
        return "0.55" if "tyre" in question else "yes"

    def fit(self):
        return Procedure(self.watch, self.answer).fit(
            DriveSettings(swap_wheels=True, dead_band=0.2)
        )


@pytest.mark.parametrize(("friction", "top_speed"), [(0.0, 1.2), (0.12, 2.5), (0.26, 5.5)])
@pytest.mark.parametrize(("crossed", "first", "second"), list(product([0, 1], [1, -1], [1, -1])))
def test_any_chair_then_does_what_it_is_told(crossed, first, second, friction, top_speed):
    fitter = Fitter(Motors(crossed, (first, second), friction, top_speed))
    settings = DriveSettings(**fitter.fit())
    assert (settings.wheels_fitted, settings.track_width) == (True, 0.55)
    for wanted in (STILL, Wheels(0.8, 0.8), Wheels(-0.13, 0.13), Wheels(0.35, 0.25)):
        assert fitter.motors.wheels(motor_powers(wanted, settings)) == approx(wanted, abs=0.03)
    assert fitter.fastest < 1.0


def test_a_chair_that_veers_is_measured_and_then_goes_straight(make_bench):
    fitter = Fitter(Motors())
    fitter.veer = -0.05
    bench = make_bench("roboteq", **fitter.fit())
    bench.get_moving()
    linear, angular = bench.chair.wheels.velocity(0.55)
    assert angular / linear + fitter.veer == approx(0, abs=0.01)


def test_answers_that_make_no_sense_are_asked_again():
    lies = {"tyre": ["55", "", "nan", "0,55 m"], "empty": ["", "y?", " YES "], "Which": ["left"]}
    assert Fitter(Motors(), **lies).fit() == Fitter(Motors()).fit()


@pytest.mark.parametrize(
    ("motors", "lies", "words"),
    [
        (Motors(friction=0.5), {}, "motor 1 turns nothing"),
        (Motors(), {"Which": ["lf", "lb"]}, "the same wheel"),
        (Motors(), {"Which": ["lb"]}, "nothing was saved"),
        (Motors(), {"far": ["0"] * 7}, "does not move"),
        (Motors(), {"far": ["0.3", "0.3"]}, "further"),
        (Motors(), {"far": ["0.3", "0.32"]}, "full_power_speed must be"),
        (Motors(), {"far": ["0.2", "0.5"]}, "should have been 0.9 m"),
    ],
)
def test_a_wrong_answer_or_a_dead_motor_fits_nothing(motors, lies, words):
    with pytest.raises(UserError, match=words):
        Fitter(motors, **lies).fit()


def test_nothing_turns_until_the_wheels_are_said_to_be_off_the_ground():
    fitter = Fitter(Motors(), empty=["no"])
    with pytest.raises(UserError):
        fitter.fit()
    assert fitter.fastest == 0


@contextmanager
def serving(protocol, folder):
    with EMULATORS[protocol](folder / "port") as chair:
        done = threading.Event()

        def serve():
            while not done.is_set():
                chair.serve_once()

        (thread := threading.Thread(target=serve)).start()
        try:
            yield chair
        finally:
            done.set()
            thread.join()


def test_the_command_fits_a_chair_on_a_port_and_keeps_the_rest_of_the_file(tmp_path):
    (config := tmp_path / "chair.yaml").write_text(
        f"# Ours\n/wheel_controller:\n  ros__parameters:\n    state_dir: {tmp_path}  # kept\n"
    )
    with serving("sabertooth", tmp_path) as chair:
        chair.motors = Motors(True, (-1, 1), 0.03, 3.0)
        arguments = "fit-wheels", config, "--port", chair.port, "--protocol", "sabertooth"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen([sys.executable, "-c", BRISKLY, *arguments], **pipes) as process:
            fitter = Fitter()
            while question := process.stdout.read(4096).decode():
                wait_for(lambda: chair.wheels == STILL, 5, "the motors have stopped")
                for (start, wheels), (end, _) in pairwise(chair.history):
                    if wheels != STILL and end - start > 0.5:
                        fitter.wheels, fitter.seconds = wheels, round(end - start)
                if question.endswith((". ", ": ")):
                    process.stdin.write(f"{fitter.answer(question)}\n".encode())
        assert (process.returncode, chair.wheels) == (0, STILL)
    fitted = load_settings(config, {})["wheel_controller"]
    assert fitted.wheels_fitted and fitted.port == str(chair.port)
    assert fitted.needs_fitting  # since that was an emulator
    assert chair.motors.wheels(motor_powers(Wheels(0.2, 0.4), fitted)) == approx((0.2, 0.4), 0.1)
    assert "# Ours" in config.read_text() and "# kept" in config.read_text()


@pytest.mark.parametrize(
    ("protocol", "words"),
    [
        ("whill", "answers; battery_percent 87"),
        ("roboteq", "answers"),
        ("sabertooth", "unconfirmed"),
    ],
)
def test_the_port_check_says_what_it_found_and_moves_nothing(tmp_path, protocol, words):
    with serving(protocol, tmp_path) as chair:
        assert words in check_port(DriveSettings(port=str(chair.port), protocol=protocol))
    assert len(chair.history) == 1


def test_the_port_check_names_a_port_that_is_absent_or_has_another_make(tmp_path):
    settings = DriveSettings(port=str(tmp_path / "port"), protocol="whill")
    with pytest.raises(UserError, match="no such port"):
        check_port(settings)
    with pytest.raises(UserError, match="no port is set"):
        check_port(replace(settings, port=""))
    with serving("roboteq", tmp_path), pytest.raises(UserError, match="WHILL does not answer"):
        check_port(settings)
