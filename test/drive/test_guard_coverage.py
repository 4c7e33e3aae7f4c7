"""The guard's own tests take every branch of it."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
NAMES = (
    *("guard", "plan", "pilot", "ramp", "source", "trip"),
    *("wishes", "governor", "obstacles", "sweep", "readings", "senses", "steering"),
)
TESTS = ("guard", "meaning", "moves", "sleep", "sources", "obstacles", "readings", "steering")
# The sweeps take no branch of their own, and are slow when traced.
QUICK = "not (random or always or any_speed or on_one_word or full_speed or shut_door)"
OPTIONS = "-q", "-n", "0", "-k", QUICK  # Coverage does not follow into workers.
GUARD = ",".join(f"*/wheel_controller/{name}.py" for name in NAMES)


def test_the_guard_has_full_branch_coverage(tmp_path):
    tests = [HERE / f"test_{name}.py" for name in TESTS]
    for arguments in (
        ["run", "--branch", f"--include={GUARD}", "-m", "pytest", *OPTIONS, *tests],
        ["report", "--show-missing", "--fail-under=100"],
    ):
        done = subprocess.run(
            [sys.executable, "-m", "coverage", *arguments],
            env=os.environ | {"COVERAGE_FILE": str(tmp_path / "coverage")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
