"""Whether the nodes can follow the user's choice of middleware."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

from wheelchair_core.errors import UserError

MIDDLEWARE, FAST_DDS = "RMW_IMPLEMENTATION", ("rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp")
# With one of these set, the user's programs find each other only through a server.
SERVERS = ("ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE", "FASTDDS_ENVIRONMENT_FILE")
PROFILES = ("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE")
_TRANSPORTS, _WITH_UDP = "FASTDDS_BUILTIN_TRANSPORTS", ("", "DEFAULT", "UDPv4")
_LOOPBACK = {"127.0.0.1", "lo"}


def check_middleware(environment: Mapping[str, str], network: str) -> None:
    """Refuse a choice of the user's that the nodes cannot follow, since their other programs
    would then be cut off without a word."""
    chosen = environment.get(MIDDLEWARE, "")
    if network == "open":
        prefixes = environment.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
        if chosen and not any(Path(each, "lib", f"lib{chosen}.so").exists() for each in prefixes):
            raise UserError(
                f"{MIDDLEWARE} is {chosen}, which this ROS does not have: unset it, or build this "
                "package with colcon on a ROS that has it (docs/install.md)"
            )
    elif name := next(_incompatible(environment), None):
        raise UserError(
            f"{name} is {environment[name]}, with which the nodes cannot be kept to this computer: "
            "unset it to use plain Fast DDS, or choose the network 'open' to keep it and let "
            "others in (docs/ros.md)"
        )


def _incompatible(environment: Mapping[str, str]) -> Iterator[str]:
    """The variables with which a program cannot reach plain Fast DDS by UDP on 127.0.0.1."""
    if environment.get(MIDDLEWARE, "") not in ("", *FAST_DDS):
        yield MIDDLEWARE
    yield from filter(environment.get, SERVERS)
    if environment.get(_TRANSPORTS, "").partition("?")[0] not in _WITH_UDP:  # Options follow a ?.
        yield _TRANSPORTS
    yield from (name for name in PROFILES if _shuts_out_loopback(environment.get(name, "")))


def _shuts_out_loopback(profile: str) -> bool:
    """Whether a Fast DDS XML file's default participant needs a server, or lacks that route."""
    try:
        root = ElementTree.parse(profile)
    except (OSError, ElementTree.ParseError):
        return False  # Fast DDS ignores such a file too.
    participant = root.find(".//{*}participant[@is_default_profile='true']")
    if participant is None:
        return False
    if _texts(participant, "discoveryProtocol") - {"SIMPLE"}:
        return True
    if "false" not in _texts(participant, "useBuiltinTransports") and (
        _texts(participant, "builtinTransports") <= {*_WITH_UDP}
    ):
        return False
    used = _texts(participant, "transport_id")
    return not any(
        _texts(each, "transport_id") & used and _is_udp_on_loopback(each)
        for each in root.iterfind(".//{*}transport_descriptor")
    )


def _is_udp_on_loopback(transport: ElementTree.Element) -> bool:
    allowed = _texts(transport, "interfaceWhiteList/*") | {
        each.get("name", "") for each in transport.iterfind(".//{*}allowlist/*")
    }
    return _texts(transport, "type") == {"UDPv4"} and (not allowed or bool(allowed & _LOOPBACK))


def _texts(parent: ElementTree.Element, path: str) -> set[str]:
    return {(each.text or "").strip() for each in parent.iterfind(f".//{{*}}{path}")}
