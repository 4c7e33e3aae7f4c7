"""Who can reach the graph, tried between two network namespaces."""

import os
import subprocess
import time
from contextlib import ExitStack

import pytest

from wheelchair_bringup.network import own_domain
from wheelchair_core.ros.names import NODES
from wheelchair_sim.demo_scene import Line, write_scene
from wheelchair_sim.testing.faults import judge
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import PATIENT, Rig

EARS, WHEELS = (f"{name}{os.getpid()}" for name in ("ears", "wheels"))
ADDRESSES = {EARS: "10.213.0.1", WHEELS: "10.213.0.2"}
SUBNET = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET", "FASTDDS_DEFAULT_PROFILES_FILE": ""}


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True)


@pytest.fixture
def two_computers():
    with ExitStack() as stack:
        for name in ADDRESSES:
            try:
                ip(f"netns add {name}")
            except (OSError, subprocess.CalledProcessError):
                pytest.skip("network namespaces need root and iproute2")
            stack.callback(ip, f"netns delete {name}")
        ip(f"link add wire netns {EARS} type veth peer name wire netns {WHEELS}")
        for name, address in ADDRESSES.items():
            ip(f"-n {name} address add {address}/24 dev wire")
            ip(f"-n {name} link set lo up")
            ip(f"-n {name} link set wire up")
        yield


def test_only_an_open_drive_hears_another_computer_and_it_stops_when_the_link_is_cut(
    two_computers, tmp_path
):
    write_scene(scene := tmp_path / "scene.wav", [Line(2.0, "rider", "forward")], 6.0)
    with Rig(["whill"], PATIENT, start=False) as rig:

        def start(name, *arguments):
            peers = {"ROS_STATIC_PEERS": ";".join(ADDRESSES.values())}
            prefix = "ip", "netns", "exec", name
            return rig.run(*arguments, prefix=prefix, environment=SUBNET | peers)

        ears = start(EARS, "--part", "hearing", "--input", scene, "--network", "open")
        closed = start(WHEELS, "--part", "drive", *rig.port_arguments("whill"))
        for words in ("waiting for the other nodes", "nothing is being heard"):
            wait_for(lambda words=words: words in rig.log, 40, words)
        time.sleep(4)
        assert "listening" not in rig.log
        closed.terminate()
        closed.wait(20)

        start(WHEELS, "--part", "drive", "--network", "open", *rig.port_arguments("whill"))
        wait_for(rig.moving, 40, "forward")
        ip(f"-n {EARS} link set wire down")
        struck_at = time.monotonic()
        rig.await_still()
        ip(f"-n {EARS} link set wire up")
        assert ears.wait(30) == 0
        assert "held: nothing is being heard" in rig.log.rpartition("moving")[2]
    _, moved = judge(rig.chairs["whill"].history, struck_at)
    assert not moved


def test_by_default_no_node_has_a_port_open_to_the_network_whatever_the_environment_says():
    with Rig(["whill"], start=False) as rig:
        rig.start_whole(environment=SUBNET)
        for name in NODES:
            (node,) = rig.processes(name)
            assert {each.laddr.ip for each in node.net_connections()} == {"127.0.0.1"}, name


def test_two_demos_get_different_domains():
    with own_domain() as first, own_domain() as second:
        assert first != second
