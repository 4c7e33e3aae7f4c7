"""The page's server. It answers only this computer, and can do only what it is given to do."""

import json
import re
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Condition, Thread
from typing import Any
from urllib.parse import parse_qsl

from wheelchair_core.errors import UserError
from wheelchair_display.markup import Files
from wheelchair_display.settings import HOST

Query = Mapping[str, str]
Action = Callable[[Query], bool]  # false if it could not be done; a UserError for a bad query

_REFRESH_S = 0.15  # the longest that a page waits for its next state
_FAREWELL_S = 0.5
# Another name that leads here is another site's: DNS rebinding. Any port will do, for ssh -L.
_OUR_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PageServer(ThreadingTCPServer):
    """Serves `files`, `GET /state`, and a `POST` for each of `actions`, from threads of its own.

    The page asks for the state by long polling: `GET /state?after=N` waits until there is news
    since edition N, or a moment has passed. An event stream would keep one of a browser's six
    connections to a server, and with six tabs open a stop would wait for ever.
    """

    allow_reuse_address = daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def __init__(
        self,
        port: int,
        files: Files,
        state: Callable[[], dict[str, Any]],
        actions: Mapping[str, Action],
    ) -> None:
        self.files, self.actions, self._state = files, actions, state
        self._news, self._edition = Condition(), 0
        self._delivered: int | None = None  # the latest edition that any page was sent
        self.closed = False
        super().__init__((HOST, port), _Handler)
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def watched(self) -> bool:
        """Whether a page has ever asked for the state."""
        return self._delivered is not None

    def announce(self) -> None:
        """Send waiting pages the state now."""
        with self._news:
            self._edition += 1
            self._news.notify_all()

    def close(self) -> None:
        """A page that is open is sent the last state first."""
        self.announce()
        with self._news:
            self._news.wait_for(lambda: self._delivered in (None, self._edition), _FAREWELL_S)
        self.shutdown()
        self.server_close()
        self.closed = True

    def send_state(self, after: str | None, send: Callable[[bytes], None]) -> None:
        with self._news:
            self._news.wait_for(lambda: str(self._edition) != after, _REFRESH_S)
            edition = self._edition
        send(json.dumps(self._state() | {"edition": edition}, ensure_ascii=False).encode())
        with self._news:
            self._delivered = max(edition, self._delivered or 0)
            self._news.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 10

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed
            super().handle()

    def do_GET(self) -> None:
        if not (request := self._admit()):
            return
        path, query = request
        if path == "/state":
            self.server.send_state(query.get("after"), lambda s: self._send("application/json", s))
        elif path in self.server.files:
            self._send(*self.server.files[path])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        self.close_connection = True  # a body is never read, and must not pass for a request
        if not (request := self._admit()):
            return
        path, query = request
        try:
            if not (action := self.server.actions.get(path)):
                self.send_error(HTTPStatus.NOT_FOUND)
            elif action(query):
                self.server.announce()
                self._send("text/plain", b"done\n")
            else:
                self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, "The drive cannot be reached")
        except UserError as error:
            self.send_error(HTTPStatus.BAD_REQUEST, explain=str(error))

    def log_message(self, *_arguments: object) -> None:
        """Several requests a second are no news."""

    def _admit(self) -> tuple[str, Query] | None:
        """The path and query of a request from our own page, or from a program such as curl,
        which names no origin. Any other request is refused here."""
        host = self.headers.get("Host", "")
        if self.server.closed:  # a browser's connection outlives the listening socket
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        elif (
            _OUR_NAMES.fullmatch(host)
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        ):
            path, _, query = self.path.partition("?")
            return path, dict(parse_qsl(query))
        else:
            self.send_error(HTTPStatus.FORBIDDEN)
        return None

    def _send(self, kind: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close" if self.close_connection else "keep-alive")
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
