"""Who can reach the graph."""

import ctypes
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from wheelchair_bringup.middleware import FAST_DDS, MIDDLEWARE, PROFILES, SERVERS
from wheelchair_core.errors import UserError

_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
_OTHER_ROUTES = (*SERVERS, *PROFILES, "ROS_STATIC_PEERS", "ROS_LOCALHOST_ONLY")
_HOST_PROFILE = Path(__file__).with_name("host.xml")
_LIBRARY, _SYMBOL = "libwheelchair_voice_loopback.so", "wheelchair_voice_loopback"
_FIRST_PORT = 7400  # DDS gives each domain 250 ports, from this one on.
_DOMAINS = range(233)
_SPARE_DOMAINS = range(215, 233)  # Their ports lie above Linux's ephemeral range.


def with_network(environment: Mapping[str, str], network: str, libraries: Path) -> dict[str, str]:
    """The nodes' environment for the network "host" or "open". `libraries` is our lib folder.

    ROS's own LOCALHOST range only stops a node from looking for others. It still answers a
    computer that names it as a static peer. loopback.c says what "host" does instead.
    """
    if network == "open":
        return {**environment, _RANGE: "SUBNET", "ROS_LOCALHOST_ONLY": "0"}
    confined = with_profile(environment, _HOST_PROFILE)
    # The loader splits LD_PRELOAD at spaces, so the folder cannot be given there.
    for name, first in (("LD_PRELOAD", _LIBRARY), ("LD_LIBRARY_PATH", str(libraries))):
        confined[name] = os.pathsep.join(filter(None, [first, environment.get(name)]))
    return confined


def with_profile(environment: Mapping[str, str], profile: Path) -> dict[str, str]:
    """An environment in which Fast DDS follows this XML profile and nothing else."""
    kept = {name: value for name, value in environment.items() if name not in _OTHER_ROUTES}
    if kept.get(MIDDLEWARE) not in FAST_DDS:
        kept[MIDDLEWARE] = FAST_DDS[0]
    return kept | {
        _RANGE: "SYSTEM_DEFAULT",  # Any other range adds transports of its own.
        "SKIP_DEFAULT_XML_FILE": "1",  # That is a file in the working folder.
        # Jazzy's Fast DDS knows only the name that Kilted's complains about.
        PROFILES[environment.get("ROS_DISTRO") == "jazzy"]: str(profile),
    }


def check_confined() -> None:
    """For a process that is about to use ROS. The loader only warns of a missing library."""
    wanted = str(_HOST_PROFILE) in map(os.environ.get, PROFILES)
    if wanted and not hasattr(ctypes.CDLL(None), _SYMBOL):
        raise UserError(f"{_LIBRARY} was not loaded, so other computers could reach this node")


def check_loopback() -> None:
    """Without it the nodes would start, and wait for each other for ever."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("127.0.0.1", _FIRST_PORT))  # This only looks for a route.
        except OSError:
            raise UserError("the loopback interface is down: run ip link set lo up") from None


def domain_of(environment: Mapping[str, str]) -> int:
    text = environment.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not (text.isascii() and text.isdecimal() and len(text) < 9 and int(text) in _DOMAINS):
        raise UserError(f"ROS_DOMAIN_ID must be from 0 to {_DOMAINS[-1]}, not {text!r}")
    return int(text)


@contextmanager
def own_domain() -> Iterator[str]:
    """A ROS_DOMAIN_ID that nothing else on this host is using."""
    for domain in _SPARE_DOMAINS:
        base_port = _FIRST_PORT + 250 * domain
        with socket.socket(type=socket.SOCK_DGRAM) as claim:
            try:
                claim.bind(("127.0.0.1", base_port + 5))  # which DDS leaves unused
                with socket.socket(type=socket.SOCK_DGRAM) as first_participant:
                    first_participant.bind(("127.0.0.1", base_port + 10))
            except OSError:
                continue
            yield str(domain)
            return
    raise UserError(f"the ROS domains {_SPARE_DOMAINS[0]} to {_SPARE_DOMAINS[-1]} are all in use")
