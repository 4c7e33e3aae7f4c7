"""Who can reach the graph."""

import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from wheelchair_core.errors import UserError

_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
_OTHER_ROUTES = (
    *("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER", "ROS_LOCALHOST_ONLY", "FASTDDS_ENVIRONMENT_FILE"),
    *("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE", "ROS2_EASY_MODE"),
    "SKIP_DEFAULT_XML_FILE",
)
_DOMAINS = range(233)
_SPARE_DOMAINS = range(215, 233)  # whose ports lie above Linux's ephemeral range


def with_network(environment: Mapping[str, str], network: str) -> dict[str, str]:
    """The nodes' environment for the network "host" or "open".

    ROS's own LOCALHOST range only stops a node from looking for others. It still answers a
    computer that names it as a static peer. So "host" binds Fast DDS to the loopback interface,
    whatever middleware the environment asks for.
    """
    if network == "open":
        return {**environment, _RANGE: "SUBNET", "ROS_LOCALHOST_ONLY": "0"}
    profile = str(Path(__file__).with_name("loopback.xml"))
    # Jazzy's Fast DDS knows only the name that Kilted's complains about.
    maker = "FASTRTPS" if environment.get("ROS_DISTRO") == "jazzy" else "FASTDDS"
    return {name: value for name, value in environment.items() if name not in _OTHER_ROUTES} | {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        _RANGE: "SYSTEM_DEFAULT",  # any other range adds a transport on every interface
        f"{maker}_DEFAULT_PROFILES_FILE": profile,
    }


def domain_of(environment: Mapping[str, str]) -> int:
    text = environment.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not (text.isascii() and text.isdecimal() and len(text) < 9 and int(text) in _DOMAINS):
        raise UserError(f"ROS_DOMAIN_ID must be from 0 to {_DOMAINS[-1]}, not {text!r}")
    return int(text)


@contextmanager
def own_domain() -> Iterator[str]:
    """A ROS_DOMAIN_ID that nothing else on this host is using."""
    for domain in _SPARE_DOMAINS:
        base_port = 7400 + 250 * domain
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
