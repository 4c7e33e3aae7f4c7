"""Each motor controller's language: bytes in and bytes out, with no port and no clock."""

from wheel_controller.protocols.base import Protocol
from wheel_controller.protocols.roboteq import Roboteq
from wheel_controller.protocols.sabertooth import Sabertooth
from wheel_controller.protocols.whill import Whill

PROTOCOLS: dict[str, type[Protocol]] = {
    "whill": Whill,
    "roboteq": Roboteq,
    "sabertooth": Sabertooth,
}
