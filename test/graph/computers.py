"""Network namespaces that stand for computers, and the ROS programs on them."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

_numbers = count()


def ip(arguments):
    return subprocess.run(["ip", *arguments.split()], check=True, capture_output=True).stdout


class Computer(ExitStack):
    """It has only a loopback interface until it is wired, and nothing leads out of the tests."""

    def __init__(self):
        super().__init__()
        self.name = f"wheelchair{os.getpid()}-{next(_numbers)}"
        try:
            ip(f"netns add {self.name}")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("network namespaces need root and the Debian package iproute2")
        self.callback(ip, f"netns delete {self.name}")
        self.prefix = "ip", "netns", "exec", self.name
        self.ip("link set lo up")

    def ip(self, arguments):
        return ip(f"-n {self.name} {arguments}")

    def wire_to(self, other):
        ip(f"link add wire netns {self.name} type veth peer name wire netns {other.name}")
        for each in (self, other):
            each.ip("link set wire addrgenmode none")  # IPv6 would send packets of its own.
            each.ip("link set wire up")

    def set_address(self, address):
        self.ip("address flush dev wire")
        if address:
            self.ip(f"address add {address}/24 dev wire")
            self.ip("route add default dev wire")

    def packets_sent(self):
        return json.loads(self.ip("-json -stats link show wire"))[0]["stats64"]["tx"]["packets"]

    def start(self, *words, **environment):
        """Start a program whose ROS is configured by `environment` alone."""
        ours = ("ROS_", "RMW_", "FASTDDS_", "FASTRTPS_", "CYCLONEDDS_")
        plain = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        process = subprocess.Popen([*self.prefix, *words], env=plain | environment, **pipes)
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def buttons(self, domain, kinds):
        """Start a button.py for each (middleware, environment), and give them by the same names."""
        script = Path(__file__).with_name("button.py")
        started = {
            name: self.start(sys.executable, script, middleware, ROS_DOMAIN_ID=domain, **variables)
            for name, (middleware, variables) in kinds.items()
        }
        for name, button in started.items():
            assert button.stdout.readline() == "started\n", name
        return started


def cut_off(buttons, word="release", seconds=20):
    """The names of the buttons that reach no drive."""
    for button in buttons.values():
        button.stdin.write(f"{word} {seconds}\n")
    return [name for name, button in buttons.items() if button.stdout.readline() != "reached\n"]
