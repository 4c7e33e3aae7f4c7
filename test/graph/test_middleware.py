"""The user's choice of middleware is kept or refused, and never replaced without a word."""

import pytest

from wheelchair_bringup.installation import node_environment
from wheelchair_bringup.middleware import PROFILES, check_middleware
from wheelchair_core.errors import UserError

OWN_TRANSPORT = (
    "<useBuiltinTransports>false</useBuiltinTransports>"
    "<userTransports><transport_id>mine</transport_id></userTransports>"
)
UDP = "<type>UDPv4</type>"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp"),
        ("RMW_IMPLEMENTATION", "rmw_zenoh_cpp"),
        ("ROS_DISCOVERY_SERVER", "127.0.0.1:11811"),
        ("ROS2_EASY_MODE", "127.0.0.1"),
        ("FASTDDS_BUILTIN_TRANSPORTS", "SHM"),
        ("FASTDDS_BUILTIN_TRANSPORTS", "LARGE_DATA"),
    ],
)
def test_a_variable_that_would_cut_programs_off_is_refused_on_host_and_kept_on_open(
    tmp_path, name, value
):
    environment = {name: value, "AMENT_PREFIX_PATH": str(tmp_path)}
    with pytest.raises(UserError, match=f"{name} is {value}, .* 'open'"):
        check_middleware(environment, "host")
    if name == "RMW_IMPLEMENTATION":
        with pytest.raises(UserError, match="this ROS does not have"):
            check_middleware(environment, "open")
    (tmp_path / "lib" / "wheelchair_voice").mkdir(parents=True)
    (tmp_path / "lib" / f"lib{value}.so").touch()
    check_middleware(environment, "open")
    assert node_environment(environment, "open")[1][name] == value


@pytest.mark.parametrize("value", ["", "UDPv4", "DEFAULT?max_msg_size=60KB"])
def test_transports_that_include_udp_pass(value):
    check_middleware({"FASTDDS_BUILTIN_TRANSPORTS": value}, "host")


def allowing(*addresses):
    listed = "".join(f"<address>{each}</address>" for each in addresses)
    return f"{UDP}<interfaceWhiteList>{listed}</interfaceWhiteList>"


def profile(folder, transport, participant):
    (path := folder / "profile.xml").write_text(
        '<dds xmlns="http://www.eprosima.com"><profiles><transport_descriptors>'
        f"<transport_descriptor><transport_id>mine</transport_id>{transport}"
        "</transport_descriptor></transport_descriptors>"
        f'<participant profile_name="p" is_default_profile="true"><rtps>{participant}</rtps>'
        "</participant></profiles></dds>"
    )
    return str(path)


@pytest.mark.parametrize("name", PROFILES)
@pytest.mark.parametrize(
    ("transport", "participant"),
    [
        ("<type>SHM</type>", OWN_TRANSPORT),
        (allowing("10.213.0.1"), OWN_TRANSPORT),
        (
            f'{UDP}<interfaces><allowlist><interface name="wlan0"/></allowlist></interfaces>',
            OWN_TRANSPORT,
        ),
        (UDP, "<builtinTransports>LARGE_DATA</builtinTransports>"),
        (
            UDP,
            "<builtin><discovery_config><discoveryProtocol>SUPER_CLIENT</discoveryProtocol>"
            "</discovery_config></builtin>",
        ),
    ],
    ids=["shared memory", "whitelist", "allowlist", "TCP", "server"],
)
def test_a_profile_that_would_cut_programs_off_is_refused(tmp_path, name, transport, participant):
    with pytest.raises(UserError, match=f"{name} is .*profile.xml"):
        check_middleware({name: profile(tmp_path, transport, participant)}, "host")


@pytest.mark.parametrize(
    ("transport", "participant"),
    [
        (UDP, OWN_TRANSPORT),
        (allowing("10.213.0.1", "127.0.0.1"), OWN_TRANSPORT),
        ("<type>SHM</type>", OWN_TRANSPORT.replace("false", "true")),
        ("<unclosed>", ""),
    ],
    ids=["UDP", "with loopback", "beside the usual", "no XML"],
)
def test_any_other_profile_passes(tmp_path, transport, participant):
    check_middleware({PROFILES[0]: profile(tmp_path, transport, participant)}, "host")
