"""Who can reach the graph, tried between network namespaces."""

import os
import subprocess
import sys
import time

import pytest

from graph.computers import Computer, cut_off
from wheelchair_bringup.installation import node_environment
from wheelchair_bringup.network import own_domain
from wheelchair_core.ros.names import CONTROLLER, REFUSED
from wheelchair_sim.demo_scene import Line, write_scene
from wheelchair_sim.testing.faults import judge
from wheelchair_sim.testing.processes import COMMAND, wait_for
from wheelchair_sim.testing.rig import Rig

FIRST, SECOND, STRANGER = "10.213.0.1", "10.213.0.2", "10.213.0.9"
RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
SUBNET = {RANGE: "SUBNET", "FASTDDS_DEFAULT_PROFILES_FILE": ""}


def cyclone(general="", discovery=""):
    settings = f"<General>{general}</General><Discovery>{discovery}</Discovery>"
    return "cyclone", {"CYCLONEDDS_URI": settings}


def peer(address):
    index = "<ParticipantIndex>auto</ParticipantIndex>"
    index += "<MaxAutoParticipantIndex>119</MaxAutoParticipantIndex>"
    return f'{index}<Peers><Peer address="{address}"/></Peers>'


FAST = {"Fast DDS": ("fast", {})}
CYCLONE = {"Cyclone": cyclone()}
EVERY_KIND = {
    **FAST,
    **CYCLONE,
    "Fast DDS with the range LOCALHOST": ("fast", {RANGE: "LOCALHOST"}),
    "Fast DDS with ROS_LOCALHOST_ONLY": ("fast", {"ROS_LOCALHOST_ONLY": "1"}),
    "Fast DDS without shared memory": ("fast", {"FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}),
    "Cyclone without multicast": cyclone(
        "<AllowMulticast>false</AllowMulticast>", peer("localhost")
    ),
    "Cyclone on lo": cyclone('<Interfaces><NetworkInterface name="lo"/></Interfaces>'),
}


@pytest.fixture
def computers():
    with Computer() as chair, Computer() as stranger:
        chair.wire_to(stranger)
        stranger.set_address(STRANGER)
        yield chair, stranger


@pytest.fixture
def rig(computers):
    with Rig(["whill"], start=False) as rig:
        yield rig
        print(rig.log)


def start_drive(rig, computer, *arguments, **environment):
    before = len(rig.log)
    words = "--part", "drive", *rig.port_arguments("whill"), *arguments
    run = rig.run(*words, prefix=computer.prefix, environment=environment)
    wait_for(lambda: "held: " in rig.log[before:], 40, "the drive")
    return run


def presses(rig, buttons, seconds=20):
    if cut_off(buttons, "press", seconds):
        return False
    wait_for(lambda: "held: emergency stop" in rig.log, 10, "the emergency stop")
    return True


def test_programs_reach_the_drive_while_addresses_come_change_and_go(computers, rig):
    chair, _ = computers
    buttons = chair.buttons(rig.domain, {"before any address": FAST["Fast DDS"]})
    start_drive(rig, chair)
    chair.set_address(FIRST)
    buttons |= chair.buttons(rig.domain, EVERY_KIND)
    assert cut_off(buttons) == []

    # Cyclone sends from the address that it started with, and falls silent to all when that goes.
    buttons = {name: each for name, each in buttons.items() if "Cyclone" not in name}
    chair.set_address(SECOND)
    buttons |= chair.buttons(rig.domain, {"after the change": FAST["Fast DDS"]})
    assert cut_off(buttons | chair.buttons(rig.domain, CYCLONE)) == []

    chair.set_address(None)
    rig.runs[0].terminate()
    rig.runs[0].wait(20)
    start_drive(rig, chair)
    assert cut_off(buttons) == []
    assert presses(rig, {"it still announces the first address": buttons["Fast DDS"]})


def test_programs_reach_the_drive_on_a_robot_that_has_a_hundred_of_them(computers, rig):
    chair, _ = computers
    chair.set_address(FIRST)
    first_port = 7410 + 250 * int(rig.domain)
    script = (
        "from socket import *; held = [socket(type=SOCK_DGRAM) for _ in range(180)]\n"
        f"for number, each in enumerate(held): each.bind(('', {first_port} + number))\n"
        "print(flush=True); input()"
    )
    chair.start(sys.executable, "-c", script).stdout.readline()
    buttons = chair.buttons(rig.domain, EVERY_KIND)
    start_drive(rig, chair)
    assert cut_off(buttons) == []
    assert presses(rig, {"Cyclone": buttons["Cyclone"]})


def test_another_computer_reaches_only_an_open_drive_whatever_the_environment_says(computers, rig):
    chair, stranger = computers
    chair.set_address(FIRST)
    run = start_drive(rig, chair, **SUBNET, ROS_STATIC_PEERS=STRANGER)
    time.sleep(1.5)  # It has announced itself several times by then.
    assert chair.packets_sent() == 0
    (drive,) = rig.processes(CONTROLLER)
    sockets = chair.start("ss", "--no-header", "-tuan").stdout.read().splitlines()
    assert {line.split()[4].rpartition(":")[0] for line in sockets} == {"127.0.0.1"}

    # A local program joins the multicast groups, and so lets the stranger's announcements in.
    assert cut_off(local := chair.buttons(rig.domain, FAST)) == []
    kinds = {"Fast DDS": ("fast", {"ROS_STATIC_PEERS": FIRST}), "Cyclone": cyclone("", peer(FIRST))}
    strangers = stranger.buttons(rig.domain, kinds)
    assert cut_off(strangers, "press", 3) == list(kinds)
    assert "emergency stop" not in rig.log and drive.is_running()

    run.terminate()
    run.wait(20)
    start_drive(rig, chair, "--network", "open", FASTDDS_DEFAULT_PROFILES_FILE="")
    assert presses(rig, strangers | local)


def test_a_drive_that_hears_through_another_computer_stops_when_the_link_is_cut(
    computers, rig, tmp_path
):
    wheels, ears = computers
    wheels.set_address(FIRST)
    write_scene(scene := tmp_path / "scene.wav", [Line(1.5, "rider", "forward")], 5.0)
    hearing = "--part", "hearing", "--layout", "joined", "--input", scene, "--network", "open"
    rig.run(*hearing, prefix=ears.prefix, environment=SUBNET)
    start_drive(rig, wheels, "--network", "open", **SUBNET)
    wait_for(rig.moving, 40, "forward")
    struck_at = time.monotonic()
    ears.ip("link set wire down")
    rig.await_still()
    wait_for(lambda: "nothing is being heard" in rig.log.rpartition("moving")[2], 5, "the reason")
    assert not judge(rig.chairs["whill"].history, struck_at).moved


def test_a_node_that_was_to_be_confined_and_is_not_refuses_to_start():
    folder, environment = node_environment(os.environ, "host")
    with Computer() as computer:
        node = computer.start(folder / CONTROLLER, **environment | {"LD_PRELOAD": ""})
        assert node.wait(40) == REFUSED


def test_until_the_loopback_interface_is_up_the_graph_says_so():
    with Computer() as computer:
        words = *computer.prefix, "unshare", "--net", COMMAND, "run", "--part", "drive"
        done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "loopback interface is down" in done.stderr


def test_two_demos_get_different_domains():
    with own_domain() as first, own_domain() as second:
        assert first != second
