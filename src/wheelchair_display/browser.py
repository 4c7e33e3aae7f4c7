"""Opening the page for `demo` and `practice`."""

import os
import socket
import subprocess
import sys

from wheelchair_display.settings import HOST, address


class Browser:
    """`port` is a free one, so that a demo never shows a real chair's page."""

    def __init__(self) -> None:
        with socket.create_server((HOST, 0)) as spare:
            self.port: int = spare.getsockname()[1]
        self._opener: subprocess.Popen[bytes] | None = None

    def open_when_served(self) -> None:
        """Returns at once: the caller has a chair to emulate, and a browser can take seconds."""
        if self._opener:
            self._opener.poll()  # so that it leaves no zombie
            return
        with socket.socket() as probe:
            if probe.connect_ex((HOST, self.port)):
                return
        self._opener = open_page(self.port)


def open_page(port: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "webbrowser", "-t", address(port)],
        env=os.environ | {"TERM": ""},  # no text browser
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is not meant for the user's browser
    )
