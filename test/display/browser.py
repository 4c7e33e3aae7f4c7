"""Chromium, for the tests of the chair's page and of practice."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

# The last is 800 by 480 at a zoom of 200%.
SCREENS = ((1280, 720), (800, 480), (360, 640), (400, 240))

# Each word that is split over two lines, or that sticks out of its box or the screen.
_BROKEN_WORDS = r"""(words) => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const pattern = new RegExp(["[A-Za-z]{2,}", ...words].join("|"), "g");
    while (texts.nextNode()) {
        const text = texts.currentNode, holder = text.parentElement;
        const box = holder.closest("li, button, section, #banner, body").getBoundingClientRect();
        if (!holder.checkVisibility() || getComputedStyle(holder).clipPath !== "none") continue;
        for (const found of text.data.matchAll(pattern)) {
            const range = new Range();
            range.setStart(text, found.index);
            range.setEnd(text, found.index + found[0].length);
            const lines = [...range.getClientRects()].filter((line) => line.width);
            if (lines.length > 1 || lines.some((line) => line.right > box.right + 1))
                broken.push(found[0]);
        }
    }
    return broken;
}"""


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("the page's tests need the Debian package chromium")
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


def assert_accessible(tab):
    results = Axe().run(tab)
    assert not results.violations_count, results.generate_report()


def assert_fits(tab, words=()):
    """On every screen: no word is broken, nothing lies off to the side, and STOP is in sight."""
    for width, height in SCREENS:
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(_BROKEN_WORDS, list(words)) == [], (width, height)
        assert tab.evaluate("document.documentElement.scrollWidth") == width
        for top in (10_000, 0):
            tab.evaluate(f"scrollTo(0, {top})")
            expect(tab.locator("#stop")).to_be_in_viewport(ratio=1)
