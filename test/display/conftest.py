import socket
from contextlib import ExitStack

import pytest

from display.browser import chromium, tab  # noqa: F401
from display.chair import Chair


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@pytest.fixture
def make_chair(tmp_path_factory):
    with ExitStack() as stack:

        def make(**options):
            chair = Chair(tmp_path_factory.mktemp("chair"), **options)
            stack.callback(chair.close)
            return chair

        yield make


@pytest.fixture
def chair(make_chair):
    return make_chair()
