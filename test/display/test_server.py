"""Whom the server answers, and what it can be made to do."""

import socket
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from wheelchair_display.controls import HOLD_S, PressAndHold, controls
from wheelchair_display.server import PageServer


@pytest.fixture
def server():
    stop, lock = Mock(return_value=True), Mock(return_value=True)
    files = {"/": ("text/html", b"")}
    with closing(PageServer(0, files, lambda: {"word": "secret"}, controls(stop, lock))) as server:
        server.stop, server.lock = stop, lock
        yield server


def ask(server, method, path, headers=()):
    with closing(HTTPConnection(*server.server_address, timeout=20)) as connection:
        connection.request(method, path, headers=dict(headers))
        answer = connection.getresponse()
        return answer.status, answer.read()


def test_it_listens_on_loopback_alone(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["127.0.0.1:8420", "localhost:9000"])
def test_its_own_page_can_read_and_stop(server, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert ask(server, "GET", "/state", headers) == (200, b'{"word": "secret", "edition": 0}')
    assert ask(server, "POST", "/stop", headers)[0] == 200
    server.stop.assert_called_once()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com:8420", "Origin": "http://example.com:8420"},
        {"Host": "localhost.example.com"},
        {"Host": ""},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_stop(server, headers):
    for method, path in (("GET", "/"), ("GET", "/state"), *(("POST", p) for p in server.actions)):
        assert ask(server, method, path, headers)[0] == 403
    server.stop.assert_not_called()


def test_there_is_nothing_else(server):
    assert set(server.actions) == {"/stop", "/lock", "/unlock"}
    for path in ("/stop", "/../server.py", "/server.py"):
        assert ask(server, "GET", path)[0] == 404
    for path in ("/forward", "/state", "/reset_emergency_stop"):
        assert ask(server, "POST", path)[0] == 404
    server.stop.assert_not_called()


def test_a_stop_that_cannot_reach_the_drive_says_so(server):
    server.stop.return_value = False
    assert ask(server, "POST", "/stop")[0] == 503


def test_a_stalled_client_does_not_hold_up_a_stop(server):
    with socket.create_connection(server.server_address) as stalled:
        stalled.sendall(b"GET /sta")
        assert ask(server, "POST", "/stop")[0] == 200
        stalled.sendall(b"te HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert stalled.recv(12) == b"HTTP/1.1 200"


def test_no_single_request_unlocks(server):
    for path in ("/unlock", "/unlock?press=a", "/lock?data=false"):
        assert ask(server, "POST", path)[0] == 200
    server.lock.assert_called_once_with(True)


def presses(names, every_s):
    """The times at which the chair is unlocked."""
    button = PressAndHold()
    return [n * every_s for n, name in enumerate(names) if button.held(name, n * every_s)]


def test_only_one_unbroken_press_unlocks_and_only_once():
    assert presses("a" * 40, 0.25) == [HOLD_S]
    assert presses("aaaabbbbccccdddd", 0.25) == []
    assert presses("a" * 40, 1.0) == []
