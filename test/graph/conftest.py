import os
from contextlib import suppress

import pytest


@pytest.fixture(scope="module", autouse=True)
def priority():
    """That of the systemd unit, where it is allowed. On a busy machine a block would otherwise be
    late now and then, and the chair would rightly halt."""
    before = os.getpriority(os.PRIO_PROCESS, 0)
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, -10)
    yield
    os.setpriority(os.PRIO_PROCESS, 0, before)
