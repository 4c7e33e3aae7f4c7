"""What holds for every test."""

import os
import sys
from contextlib import suppress

import pytest
from hypothesis import settings

from wheelchair_bringup.network import own_domain
from wheelchair_core import telemetry

# As in the product, and before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
telemetry.switch_off()
# The tests start Python hundreds of times, and must not compile the libraries each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_PRIORITY = os.getpriority(os.PRIO_PROCESS, 0)
_REAL_TIME = "real_time"


@pytest.fixture(scope="session", autouse=True)
def ros_domain():
    """No command that a test starts meets the other worker's nodes, or a real chair's."""
    with own_domain() as domain, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_DOMAIN_ID", domain)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that run in real time, as all do in a file that uses the rig, come first. One
    worker takes them in turn, while the other takes those that only compute."""
    for item in items:
        if hasattr(item.module, "Rig") or item.get_closest_marker(_REAL_TIME):
            item.add_marker(_REAL_TIME)
            item.add_marker(pytest.mark.xdist_group(_REAL_TIME))
    items.sort(key=lambda item: not item.get_closest_marker(_REAL_TIME))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A block that waits for the processor is late, and the chair then rightly halts. So the other
    tests give way. Root also gets the systemd unit's priority, unless it ran pytest with `nice`."""
    wanted = (_PRIORITY or -10) if item.get_closest_marker(_REAL_TIME) else _PRIORITY + 5
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, wanted)
