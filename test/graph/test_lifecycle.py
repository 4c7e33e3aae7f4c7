"""What keeps the graph going, and how it ends: logs, hangs, second copies and signals."""

import os
import signal
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, suppress

import psutil
import pytest

from wheel_controller.motion import STILL
from wheelchair_bringup.claims import claim
from wheelchair_bringup.node_description import NodeDescription
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_sim.testing.processes import COMMAND, command, wait_for
from wheelchair_sim.testing.rig import Rig
from wheelchair_sim.testing.sound_card import NAME, CardMicrophone


def python(script, **options):
    return subprocess.Popen([sys.executable, "-c", script], **options)


def in_a_terminal(rig, *arguments, environment=None):
    """Start `run` as a shell would: in a process group of its own, and writing to a terminal."""
    screen, terminal = os.openpty()
    os.set_blocking(screen, False)
    words = COMMAND, "run", "--config", rig.config, "--no-tones", "--layout", "joined"
    run = subprocess.Popen(
        [*words, *rig.port_arguments("whill"), *arguments],
        env=os.environ | {"ROS_DOMAIN_ID": rig.domain} | (environment or {}),
        stdout=terminal,
        stderr=terminal,
        process_group=0,
    )
    rig.runs.append(run)
    for end in (screen, terminal):
        rig.callback(os.close, end)
    rig.callback(run.wait, 20)
    rig.callback(run.terminate)
    return run, screen, terminal


def shown(screen):
    text = b""
    with suppress(BlockingIOError):
        while True:
            text += os.read(screen, 4096)
    return text.decode()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_with_the_terminal_paused_the_chair_obeys_and_a_hung_drive_is_started_again():
    with Rig(["whill"], start=False) as rig:
        _, screen, terminal = in_a_terminal(rig, "--input", "topic:/mic")
        termios.tcflow(terminal, termios.TCOOFF)  # This is what Ctrl-S does.
        rig.await_ready()
        rig.get_moving()
        chair, (drive,) = rig.chairs["whill"], rig.processes(CONTROLLER)
        drive.suspend()
        rig.await_still()
        changes = len(chair.history)
        wait_for(lambda: has_ended(drive), 20, "the hung drive is ended")
        rig.forget()
        rig.await_ready()
        assert (len(chair.history), chair.joystick_locked) == (changes, False)
        rig.get_moving()
        termios.tcflow(terminal, termios.TCOON)
        wait_for(lambda: "a node that hangs" in shown(screen), 10, "the reason")


def test_output_that_nobody_reads_is_dropped_and_does_not_wait():
    script = (
        "import ctypes; from wheelchair_bringup.console import *\n"
        "with never_blocking(STDERR):\n"
        "    for _ in range(20_000): say('x' * 99); ctypes.CDLL(None).perror(b'y' * 99)"
    )
    with python(script, stderr=subprocess.PIPE) as writer:
        assert writer.wait(30) == 0
        assert writer.stderr.readline() == b"x" * 99 + b"\n"


def test_the_watchdog_spares_a_process_while_it_is_fed_and_then_ends_a_deadlock():
    script = (
        "import ctypes, time; from wheelchair_bringup.watchdog import Watchdog\n"
        "dog = Watchdog(1)\n"
        "for _ in range(12): time.sleep(0.1); dog.feed(1)\n"
        "print('fed', flush=True); ctypes.PyDLL(None).pause()"  # That call keeps Python's lock.
    )
    with python(script, stdout=subprocess.PIPE) as process:
        assert (process.stdout.read(), process.wait()) == (b"fed\n", -signal.SIGKILL)


def test_a_second_run_is_refused_by_name_and_a_killed_one_stops_the_chair():
    with Rig(["whill"], start=False) as rig:
        run = rig.start_whole("--layout", "joined")
        rig.get_moving()
        chair, nodes = rig.chairs["whill"], psutil.Process(run.pid).children()
        same_domain = os.environ | {"ROS_DOMAIN_ID": rig.domain}
        second = command("run", "--input", "topic:/mic", "--no-tones", env=same_domain)
        (line,) = second.stderr.splitlines()
        assert "mic_array_driver is already running" in line and f"process {run.pid}" in line
        assert second.returncode == 1 and rig.moving()

        run.kill()
        wait_for(lambda: all(map(has_ended, nodes)), 10, "the nodes have gone")
        assert (chair.wheels, chair.timeouts, chair.joystick_locked) == (STILL, 0, False)


def test_a_claim_covers_a_node_in_its_domain_and_a_port_under_any_name(tmp_path):
    def take(domain, node, port=""):
        process = NodeDescription(node, [node], str(port), [], False, False)
        return claim([process], {"ROS_DOMAIN_ID": domain})

    (tmp_path / "by-id").symlink_to(tmp_path / "tty")
    with take("99", CONTROLLER, tmp_path / "tty"), take("99", "beamformer"):
        with pytest.raises(UserError, match=f"{CONTROLLER} is already running in ROS domain 99"):
            take("099", CONTROLLER, tmp_path / "another")
        with pytest.raises(UserError, match="tty is already being driven"):
            take("98", CONTROLLER, tmp_path / "by-id")
        take("98", CONTROLLER).close()
    take("99", CONTROLLER, tmp_path / "tty").close()


def test_ctrl_c_with_a_live_card_stops_the_chair_and_prints_nothing_of_its_own(card):
    with Rig(["whill"], start=False) as rig, card.plugged(), ExitStack() as stack:
        rig.microphone = CardMicrophone(card, stack)
        run, screen, _ = in_a_terminal(rig, "--input", NAME, environment=card.environment)
        rig.await_ready()
        rig.get_moving()
        chair, nodes = rig.chairs["whill"], psutil.Process(run.pid).children()
        shown(screen)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(20) == 128 + signal.SIGINT
        assert all(map(has_ended, nodes))
        assert (chair.wheels, chair.timeouts, chair.joystick_locked) == (STILL, 0, False)
        assert all(line.startswith(f"{CONTROLLER}: ") for line in shown(screen).splitlines())


@pytest.mark.parametrize("after_s", [0.0, 0.2])
def test_ctrl_c_while_the_nodes_start_is_silent(after_s):
    with Rig(["whill"], start=False) as rig:
        run, screen, _ = in_a_terminal(rig, "--input", "topic:/mic")
        wait_for(lambda: rig.processes(CONTROLLER), 40, "the drive")
        time.sleep(after_s)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(20) == 128 + signal.SIGINT
        assert "Interrupt" not in (text := shown(screen)) and "died" not in text
