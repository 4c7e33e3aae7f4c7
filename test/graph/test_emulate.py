"""`wheelchair-voice emulate`, as a fitter rehearses with it."""

import re
import signal
import subprocess

import pytest

from wheel_controller.motion import STILL, Wheels
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.speedometer import Speedometer
from wheelchair_sim.testing.processes import COMMAND, command


def test_the_speedometer_tells_settled_speeds_and_each_runs_length(tmp_path):
    with EMULATORS["sabertooth"](tmp_path / "port") as chair:
        speedometer = Speedometer(chair)
        assert speedometer.news(5.0) == []
        chair.history += [(10.0, Wheels(0.1, 0.0)), (11.0, Wheels(0.3, -0.2))]
        assert speedometer.news(11.1) == []
        assert speedometer.news(11.2) == ["wheels: left +0.30 m/s, right -0.20 m/s"]
        chair.history.append((13.0, STILL))
        assert speedometer.news(14.0)[1] == "travel: left 0.70 m forward, right 0.40 m backward"
        chair.history += [(20.0, Wheels(0.0, 0.5)), (21.0, STILL)]
        assert speedometer.news(22.0) == ["travel: left none, right 0.50 m forward"]
        assert speedometer.news(23.0) == []


def test_fit_wheels_turns_a_miswired_wheel_that_the_emulator_names(tmp_path):
    port = "--port", tmp_path / "port", "--protocol", "sabertooth"
    (config := tmp_path / "rehearsal.yaml").write_text(
        f"/**: {{ros__parameters: {{state_dir: {tmp_path}}}}}"
    )
    words = COMMAND, "emulate", *port, "--miswired"
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as emulator:
        try:
            assert "An emulated sabertooth" in emulator.stdout.readline()
            # Friction holds the wheel at the first power, and the second turns it.
            fitting = command("fit-wheels", config, *port, input="yes\n\nn\n\n")
            second = command("emulate", *port)
        finally:
            emulator.send_signal(signal.SIGINT)
        seen = emulator.stdout.read()
    assert "Which wheel turned" in fitting.stdout
    assert len(re.findall(r"travel: left none, right 0\.\d+ m forward", seen)) == 1
    assert "exists already" in second.stderr
    assert emulator.returncode == 0 and not (tmp_path / "port").is_symlink()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--port port --protocol whill --miswired", "only a"),
        ("--port missing/port --protocol whill", "no such folder"),
    ],
)
def test_bad_input_gives_one_clear_line(tmp_path, arguments, words):
    (line,) = command("emulate", *arguments.split(), cwd=tmp_path).stderr.splitlines()
    assert words in line
