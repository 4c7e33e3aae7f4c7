"""The page's server. It answers only this computer, and all that it can do is stop the chair."""

import json
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread

from wheelchair_display.settings import HOST

# Another name that leads here is another site's: DNS rebinding. Any port will do, for ssh -L.
_OUR_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PageServer(ThreadingTCPServer):
    """Serves from its own threads, which call `state` and `stop`. The latter says whether the
    drive could be reached."""

    allow_reuse_address = daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def __init__(self, port: int, state: Callable[[], object], stop: Callable[[], bool]) -> None:
        self.state, self.stop = state, stop
        self.files = {
            f"/{path.name}".removesuffix("index.html"): (_TYPES[path.suffix], path.read_bytes())
            for path in Path(__file__).with_name("page").iterdir()
            if path.suffix in _TYPES
        }
        super().__init__((HOST, port), _Handler)
        Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    """The page polls. Event streams would use up a browser's six connections to one server, and
    with six tabs open a stop would wait for ever."""

    server: PageServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 10

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed
            super().handle()

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if not self._from_our_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/state":
            self._send("application/json", json.dumps(self.server.state()).encode())
        elif path in self.server.files:
            self._send(*self.server.files[path])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        self.close_connection = True  # a body is never read, and must not pass for a request
        if not self._from_our_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path != "/stop":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif self.server.stop():
            self._send("text/plain", b"stopping\n")
        else:
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, "The drive cannot be reached")

    def log_message(self, *_arguments: object) -> None:
        """Five requests a second are no news."""

    def _from_our_page(self) -> bool:
        """Or from a program such as curl, which names no origin."""
        host = self.headers.get("Host", "")
        return (
            _OUR_NAMES.fullmatch(host) is not None
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )

    def _send(self, kind: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close" if self.close_connection else "keep-alive")
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
