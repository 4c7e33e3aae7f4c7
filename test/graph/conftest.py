import os
from contextlib import suppress

import pytest

from wheelchair_sim.testing.sound_card import PACKAGES, Card, can_make_card


@pytest.fixture(scope="module", autouse=True)
def priority():
    """That of the systemd unit, where it is allowed. On a busy machine a block would otherwise be
    late now and then, and the chair would rightly halt. A run under `nice` is left as it is."""
    before = os.getpriority(os.PRIO_PROCESS, 0)
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, before or -10)
    yield
    os.setpriority(os.PRIO_PROCESS, 0, before)


@pytest.fixture
def card(tmp_path_factory):
    if not can_make_card():
        pytest.skip(f"the virtual sound card needs the Debian packages {PACKAGES}")
    return Card(tmp_path_factory.mktemp("card"))
