"""The page in Chromium, on the real server and a scripted chair."""

from contextlib import closing
from threading import Event
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from display.chair import Chair
from wheelchair_core.blocks import Rejection, Talker
from wheelchair_display.server import PageServer
from wheelchair_display.settings import address


class Served:
    """The page sees the chair as it was at the last `show`. Clear `running` to freeze the node."""

    def __init__(self, port):
        self.chair, self.stop, self.running = Chair(), Mock(return_value=True), Event()
        self.running.set()
        self.show()
        self.server = PageServer(port, lambda: self.running.wait() and self._view, self.stop)

    def show(self):
        self._view = self.chair.view()

    def drive(self):
        self.chair.say("wake", "forward", then=3)
        self.show()


@pytest.fixture
def served(tab, port):
    served = Served(port)
    with closing(served.server):
        tab.goto(address(port))
        expect(tab.get_by_role("heading", level=1)).to_have_text("Stopped")
        yield served
        served.running.set()


def middle(tab, selector):
    """Read in one step, since the drawings are replaced five times a second."""
    return tab.evaluate(
        "s => (b => [b.x + b.width / 2, b.y + b.height / 2])"
        "(document.querySelector(s).getBoundingClientRect())",
        selector,
    )


def test_a_screen_reader_is_told_everything_and_nothing_twice(tab, served):
    chair = served.chair
    chair.talker, chair.failed = Talker.RIDER, (5,)
    chair.ignore(Rejection.NOT_RIDER)
    served.drive()
    expect(tab.locator("body")).to_match_aria_snapshot("""
        - banner:
          - status:
            - heading "Moving forward" [level=1]
          - status: Awake
          - button "STOP"
        - alert: "sound_localizer: microphone 5 has failed"
    """)
    expect(tab.get_by_role("main")).to_match_aria_snapshot("""
        - region "Last command":
          - paragraph: forward
        - region "Ignored":
          - paragraph: Not from the rider's place
        - region "From above":
          - 'img "Rider speaking Noise: ahead right"'
        - region "Wheels and path":
          - term: Left
          - definition: 0.30 m/s
          - img /0.7 m from the start Estimated/
        - region "Microphones":
          - list:
            - listitem:
              - meter "Microphone 4, ok"
            - listitem:
              - meter "Microphone 5, failed"
    """)
    tab.evaluate("""() => {
        const observer = new MutationObserver((changes) => (window.spoken += changes.length));
        window.spoken = 0;
        for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]"))
            observer.observe(region, {subtree: true, childList: true, characterData: true});
    }""")
    chair.wait(2.5)
    served.show()
    expect(tab.locator("#command-age")).to_have_text("5 s ago")
    assert tab.evaluate("window.spoken") == 0


def test_the_drawings_have_ahead_at_the_top_and_left_on_the_left(tab, served):
    served.chair.talker = Talker.RIDER  # who leans to the left
    served.drive()
    served.chair.say("left", then=4)
    served.show()
    expect(tab.locator("#word")).to_have_text("left")
    ring, rider, noise, trail, here = (
        middle(tab, name) for name in (".ring", ".rider", ".noise", ".trail", ".here")
    )
    assert rider[0] < ring[0] < noise[0] and noise[1] < ring[1]
    assert here[0] < trail[0] and here[1] < trail[1]


def test_a_vocabularys_words_stay_text(tab, served):
    word = '<img src=x onerror="throw 1"><b>まえ</b>'
    served.chair.say("forward", word=word)
    served.show()
    expect(tab.locator("#word")).to_have_text(word)
    expect(tab.locator("#meaning")).to_have_text("means forward, not obeyed")
    expect(tab.locator("#reason")).to_have_text(f"“{word}”: needs the wake word first")
    assert tab.locator("img, #command b, #ignored b").count() == 0


def test_it_stops_on_a_press_a_click_and_three_keys_and_asks_for_nothing_else(tab, served, port):
    requests, button = set(), tab.get_by_role("button")
    tab.on("request", lambda request: requests.add((request.method, request.url)))
    tab.reload()
    expect(button).to_be_focused()
    button.blur()
    button.hover()
    ways = [lambda key=key: tab.keyboard.press(key) for key in ("Space", "Enter", "Escape")]
    for press in (*ways, lambda: button.dispatch_event("click"), tab.mouse.down):
        served.stop.reset_mock()
        press()
        expect(button).not_to_have_class("pressed")
        served.stop.assert_called()
    assert all(url.startswith(address(port)) for _, url in requests)
    assert {url for method, url in requests if method != "GET"} == {f"{address(port)}stop"}


def test_a_stop_is_repeated_with_an_alarm_until_the_chair_is_seen_to_be_still(tab, served):
    served.drive()
    expect(tab.locator("#headline")).to_have_text("Moving forward")
    tab.keyboard.press("Escape")
    expect(tab.locator("#alarm")).to_contain_text("not confirmed")
    assert served.stop.call_count > 1
    served.chair.say("stop", then=2)
    served.show()
    expect(tab.locator("#alarm")).to_be_empty()


def test_a_frozen_display_shows_no_old_data_and_recovers(tab, served):
    served.running.clear()
    expect(tab.locator("#headline")).to_have_text("No data")
    expect(tab.locator("section.stale")).to_have_count(5)
    assert "0.00" not in tab.locator("body").inner_text()
    served.running.set()
    expect(tab.locator("section.stale")).to_have_count(0)
    expect(tab.locator("#headline")).to_have_text("Stopped")


def test_it_fits_small_screens_and_the_stop_button_stays_in_sight(tab, served):
    served.drive()
    expect(tab.locator("#word")).to_have_text("forward")
    for width, height, scrolls in ((1280, 720, False), (800, 480, False), (360, 640, True)):
        tab.set_viewport_size({"width": width, "height": height})
        size = tab.evaluate("(e => [e.scrollWidth, e.scrollHeight])(document.documentElement)")
        assert (size[0], size[1] > height) == (width, scrolls)
        tab.evaluate("scrollTo(0, 1e4)")
        expect(tab.get_by_role("button")).to_be_in_viewport(ratio=1)


def test_another_sites_page_can_neither_stop_nor_read_nor_frame_it(tab, served, port):
    with closing(PageServer(0, dict, None)) as other:
        other.files["/"] = "text/html", b"<title>Another site</title>"
        context = tab.context.browser.new_context(bypass_csp=True)  # that of our own server
        with context, context.new_page() as foreign:
            foreign.goto(f"http://localhost:{other.server_address[1]}/")
            outcomes = foreign.evaluate(
                """async (chair) => {
                    await fetch(chair + "stop", {method: "POST", mode: "no-cors"});
                    const frame = Object.assign(document.createElement("iframe"), {src: chair});
                    await new Promise((done) => (document.body.appendChild(frame).onload = done));
                    return fetch(chair + "state").then(() => "read", () => "refused");
                }""",
                address(port),
            )
            assert outcomes == "refused"
            assert "403" in foreign.frames[1].content()
    served.stop.assert_not_called()
