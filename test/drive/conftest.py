from contextlib import ExitStack, closing

import pytest

from drive.bench import Bench
from wheelchair_sim.emulators import EMULATORS


@pytest.fixture
def make_bench(tmp_path_factory):
    with ExitStack() as stack:
        yield lambda protocol, **settings: stack.enter_context(
            closing(Bench(tmp_path_factory.mktemp("bench"), protocol, **settings))
        )


@pytest.fixture(params=EMULATORS)
def bench(request, make_bench):
    """The drive on each make of controller in turn."""
    return make_bench(request.param)
