import os
import shutil
import socket
from contextlib import suppress

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("the page's tests need chromium, which .ci/run installs")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium):
    """No script may fail in it, and nothing may break its content policy."""
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", errors.append)
        tab.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        yield tab
    assert not errors


@pytest.fixture
def priority(chromium):
    """As in test/graph, and not for the browser, which is started first."""
    before = os.getpriority(os.PRIO_PROCESS, 0)
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, -10)
    yield
    os.setpriority(os.PRIO_PROCESS, 0, before)
