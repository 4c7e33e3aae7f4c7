"""The life of a process that runs one node, or all the hearing nodes."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module

import rclpy
from audio_common_msgs import msg as audio_messages
from rclpy.exceptions import NameValidationException
from rclpy.signals import SignalHandlerOptions

from wheelchair_bringup.console import STDERR, STDOUT, never_blocking
from wheelchair_bringup.network import check_confined
from wheelchair_bringup.signals import catch_signals
from wheelchair_bringup.watchdog import Watchdog
from wheelchair_core.errors import UserError
from wheelchair_core.ros.dispatch import AudioDispatcher, Dispatcher
from wheelchair_core.ros.names import DESCRIBE, HEARING, HEARING_NODES, REFUSED, REMOTE

_START_S = 120  # A small computer that is booting may take this long to load the models.
_LONGEST_WAIT_S = 0.5
_MCL_CURRENT, _MCL_ONFAULT = 1, 4
_OPTIONAL_NODES = {
    "display": "wheelchair_display",
    "markers": "wheelchair_display.markers",
    "recorder": "wheelchair_bringup.recorder",
}


def main(executable: str) -> int:
    try:
        if executable == REMOTE:
            with _ros():
                return import_module("wheelchair_bringup.remote.node").main(sys.argv[1])
        if executable == DESCRIBE:
            import_module("wheelchair_bringup.description").print_description(sys.argv[1])
            return 0
        if not hasattr(audio_messages, "AudioDataStamped"):
            raise UserError(
                f"the audio_common_msgs in {audio_messages.__path__[0]} has no AudioDataStamped: "
                "it is another project's package of that name. Use ros-drivers/audio_common's"
            )
        _run(HEARING_NODES if executable == HEARING else [executable])
    except UserError as error:
        print(f"{executable}: {error}", file=sys.stderr)
        return REFUSED
    except NameValidationException as error:  # A setting names a topic as ROS does not allow.
        print(f"{executable}: {' '.join(str(error).rstrip('^').split())}", file=sys.stderr)
        return REFUSED
    return 0


@contextmanager
def _ros() -> Iterator[None]:
    """rclpy's own signal handlers would end ROS before the drive had published its stop. ROS's log
    files would put what the rider said on the disk, and make the nodes wait for that disk."""
    arguments = [*sys.argv, "--ros-args", "--disable-external-lib-logs"]
    check_confined()
    rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield
    finally:
        rclpy.shutdown()


def _run(names: Sequence[str]) -> None:
    """Run these nodes until one finishes or a signal comes.

    They also end with their parent, so that no chair goes on listening after its launcher was
    killed.
    """
    parent, signals = os.getppid(), catch_signals()
    watchdog = Watchdog(_START_S)
    with never_blocking(STDOUT), never_blocking(STDERR), _ros(), ExitStack() as stack:
        nodes = []
        for name in names:
            package = _OPTIONAL_NODES.get(name, name)
            nodes.append(stack.enter_context(closing(import_module(f"{package}.node").Node())))
        dispatcher = (AudioDispatcher if names[0] in HEARING_NODES else Dispatcher)(nodes)
        gc.freeze()  # No collection may pause to walk the libraries and models.
        # Nor may a block wait for code to be read back from the disk. Without the right to lock so
        # much memory, which the systemd unit gives, this does nothing.
        ctypes.CDLL(None).mlockall(_MCL_CURRENT | _MCL_ONFAULT)
        hung_after_s = max(node.hung_after_s for node in nodes)
        while not (signals or os.getppid() != parent or any(node.finished for node in nodes)):
            watchdog.feed(hung_after_s)
            dispatcher.spin_once(min(_LONGEST_WAIT_S, *(node.poll() for node in nodes)))
