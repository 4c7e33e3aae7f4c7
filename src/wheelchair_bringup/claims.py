"""Refuses a second copy of a node, which would spoil the first one's stream of blocks."""

import socket
import struct
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from wheelchair_bringup.network import domain_of
from wheelchair_bringup.node_description import NodeDescription
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import PACKAGE


def claim(processes: Sequence[NodeDescription], environment: Mapping[str, str]) -> ExitStack:
    """Hold these nodes' names and their serial port until the result is closed.

    A claim is an abstract socket. Every user sees it, it is no file, and it ends with its process.
    """
    where = f"in ROS domain {domain_of(environment)}"
    refusals = [f"{name} is already running {where}" for each in processes for name in each.nodes]
    ports = [Path(each.port).resolve() for each in processes if each.port]
    refusals += [f"{port} is already being driven" for port in ports]
    with ExitStack() as claims:
        for refusal in refusals:
            address = f"\0{PACKAGE}/{sha256(ascii(refusal).encode()).hexdigest()}"
            held = claims.enter_context(socket.socket(socket.AF_UNIX))
            try:
                held.bind(address)
            except OSError:
                raise UserError(f"{refusal}: end {_holder(address)} first") from None
            held.listen()
        return claims.pop_all()


def _holder(address: str) -> str:
    with socket.socket(socket.AF_UNIX) as probe, suppress(OSError):
        probe.setblocking(False)
        probe.connect(address)
        credentials = probe.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        return f"the other run or launch (process {struct.unpack('3i', credentials)[0]})"
    return "the other run or launch"
