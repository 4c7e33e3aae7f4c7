"""Whom the server answers, and what it can be made to do."""

import socket
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from wheelchair_display.server import PageServer


@pytest.fixture(scope="module")
def running():
    with closing(PageServer(0, lambda: {"word": "secret"}, None)) as server:
        yield server


@pytest.fixture
def server(running):
    running.stop = Mock(return_value=True)
    return running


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
    assert ask(server, "GET", "/state", headers) == (200, b'{"word": "secret"}')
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
    for method, path in (("GET", "/"), ("GET", "/state"), ("POST", "/stop")):
        assert ask(server, method, path, headers)[0] == 403
    server.stop.assert_not_called()


def test_there_is_nothing_else(server):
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
