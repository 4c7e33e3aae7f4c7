"""The page in Chromium, on the real server, the real drive and an emulated WHILL."""

import re
from contextlib import ExitStack, closing
from threading import Event

import pytest
from playwright.sync_api import expect

from display.browser import assert_accessible, assert_fits
from wheel_controller.motion import STILL
from wheel_controller.state import Halt, Hold
from wheelchair_core.blocks import Rejection, Talker
from wheelchair_display.controls import controls
from wheelchair_display.markup import page_files
from wheelchair_display.server import PageServer
from wheelchair_display.settings import address
from wheelchair_sim.world import tasks


class Served:
    """The page sees the chair as it was at the last `show`, and its `requests` wait until then.
    Clear `running` to freeze the node."""

    def __init__(self, chair):
        self.chair, self.requests, self.running = chair, [], Event()
        self._view = chair.view()
        self.running.set()
        actions = controls(lambda: self._ask("stop"), self._ask)
        files = page_files(chair.wording)
        self.server = PageServer(0, files, lambda: self.running.wait() and self._view, actions)
        self.address = address(self.server.server_address[1])

    def show(self, seconds=0.0):
        while self.requests:
            if (request := self.requests.pop(0)) == "stop":
                self.chair.drive.guard.stop(Halt.BUTTON, self.chair.now)
            else:
                self.chair.lock(request)
        self.chair.run(seconds)
        self._view = self.chair.view()
        self.server.announce()

    def await_request(self, tab, request):
        for _ in range(1000):
            if request in self.requests:
                return
            tab.wait_for_timeout(20)
        raise TimeoutError(request)

    def _ask(self, request):
        self.requests.append(request)
        return True


@pytest.fixture
def serve(tab, make_chair):
    with ExitStack() as stack:

        def serve(**options):
            served = Served(make_chair(**options))
            stack.enter_context(closing(served.server))
            stack.callback(served.running.set)
            tab.goto(served.address)
            expect(tab.locator("#banner")).to_have_attribute("data-kind", "stopped")
            return served

        yield serve


def middle(tab, selector):
    """Read in one step, since a drawing may be replaced at any time."""
    return tab.evaluate(
        "s => (b => [b.x + b.width / 2, b.y + b.height / 2])"
        "(document.querySelector(s).getBoundingClientRect())",
        selector,
    )


def test_a_screen_reader_is_told_everything_and_nothing_twice(tab, serve):
    chair = (served := serve()).chair
    chair.talker, chair.failed = Talker.RIDER, (5,)
    chair.get_moving()
    served.show()
    expect(tab.locator("body")).to_match_aria_snapshot("""
        - banner:
          - status:
            - heading "Going forward" [level=1]
          - button "STOP"
          - status: Awake
          - button "Lock"
          - alert: Microphone 5 has failed.
        - main:
          - region "Last heard":
            - paragraph: forward
            - paragraph: "Obeyed: Go forward"
          - region "Around the chair":
            - img "No obstacle sensor. The chair sees nothing."
          - region "Sounds, from above":
            - 'img "The rider is speaking. Noise: ahead-right."'
          - region "Wheels":
            - term: Left
            - definition: 0.30 m/s
    """)
    expect(tab.locator("#levels .failed")).to_have_text("5 failed")
    tab.evaluate("""() => {
        const observer = new MutationObserver((changes) => (window.spoken += changes.length));
        window.spoken = 0;
        for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]"))
            observer.observe(region, {subtree: true, childList: true, characterData: true});
    }""")
    served.show(2.0)
    expect(tab.locator("#age")).to_have_text("3 s ago")
    assert tab.evaluate("window.spoken") == 0


def test_the_drawings_have_ahead_at_the_top_and_left_on_the_left(tab, serve):
    served = serve(world=tasks.table().world())
    served.chair.talker = Talker.RIDER  # who leans to the left
    served.chair.say("wake", "forward", then=3)
    served.chair.say("stop", "left", then=3)
    served.show()
    expect(tab.locator("#word")).to_have_text("left")
    names = ".ring", ".rider", ".noise", "#trail", "#outline", "#nose"
    ring, rider, noise, trail, outline, nose = (middle(tab, name) for name in names)
    assert rider[0] < ring[0] < noise[0] and noise[1] < ring[1]
    assert trail[0] < outline[0] and trail[1] > outline[1] > nose[1]
    expect(tab.locator("#ways li")).to_have_count(4)


def test_a_vocabularys_words_stay_text(tab, serve):
    served, word = serve(), '<img src=x onerror="throw 1"><i>「$wake」</i>'
    served.chair.wording.words["forward"] = [word]
    served.chair.say("forward")
    served.show()
    expect(tab.locator("#word")).to_have_text(word)
    expect(tab.locator("[data-command=forward] strong")).to_have_text(word)
    assert tab.locator("img, i").count() == 0


def test_it_stops_on_a_press_a_click_and_three_keys_and_asks_for_nothing_else(tab, serve):
    served, requests, button = serve(), set(), tab.get_by_role("button", name="STOP")
    tab.on("request", lambda request: requests.add((request.method, request.url)))
    expect(button).to_be_focused()
    button.blur()
    button.hover()
    ways = [lambda key=key: tab.keyboard.press(key) for key in ("Space", "Enter", "Escape")]
    for press in (*ways, lambda: button.dispatch_event("click"), tab.mouse.down):
        served.chair.get_moving()
        served.show()
        expect(tab.locator("#headline")).to_have_text("Going forward")
        press()
        served.await_request(tab, "stop")
        served.show(1.0)
        assert served.chair.chair.wheels == STILL
        expect(button).not_to_have_class("pressed")
        served.show(1.0)
    assert all(url.startswith(served.address) for _, url in requests)
    assert {url for method, url in requests if method != "GET"} == {f"{served.address}stop?"}


def test_a_stop_is_repeated_with_an_alarm_until_the_chair_is_seen_to_be_still(tab, serve):
    (served := serve()).chair.get_moving()
    served.show()
    expect(tab.locator("#headline")).to_have_text("Going forward")
    tab.keyboard.press("Escape")
    expect(tab.locator("#alarm")).to_contain_text("not confirmed")
    assert len(served.requests) > 1
    served.show(1.0)
    expect(tab.locator("#alarm")).to_be_empty()


def test_a_carer_locks_and_unlocks_by_keyboard_and_a_tap_unlocks_nothing(tab, serve):
    (served := serve()).chair.get_moving()
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    served.await_request(tab, True)
    served.show(1.0)
    expect(tab.locator("#headline")).to_have_text("Locked")
    served.chair.say("wake", "forward")
    assert served.chair.chair.wheels == STILL

    unlock = tab.get_by_role("button", name="Hold to unlock")
    for _ in range(5):
        unlock.click(delay=450)
    assert False not in served.requests
    tab.keyboard.down("Enter")
    served.await_request(tab, False)
    served.show(1.0)
    expect(tab.locator("#detail")).to_have_text("The lock has been lifted. The chair is ready.")
    expect(tab.locator("#stop")).to_be_focused()
    tab.keyboard.up("Enter")
    assert served.chair.chair.wheels == STILL


def test_holding_the_button_lifts_the_lock_and_never_the_emergency_stop(tab, serve):
    served = serve()
    served.chair.drive.latch(Hold.EMERGENCY_STOP, True)
    served.chair.lock(True)
    served.show(0.5)
    tab.get_by_role("button", name="Hold to unlock").hover()
    tab.mouse.down()
    served.await_request(tab, False)
    served.show(0.5)
    expect(tab.get_by_role("button", name="Lock", exact=True)).to_be_visible()
    tab.mouse.up()  # on what is now the lock button
    tab.wait_for_timeout(200)
    served.show(0.5)
    assert served.chair.state.holds == (Hold.EMERGENCY_STOP,)
    expect(tab.locator("#headline")).to_have_text("Emergency stop")


def test_a_frozen_display_shows_no_old_data_and_recovers(tab, serve):
    served = serve()
    served.running.clear()
    expect(tab.locator("#detail")).to_have_text("The connection is lost. The chair may be moving.")
    expect(tab.locator("section:not(.stale)")).to_have_count(0)
    assert not re.search(r"\d", tab.locator("body").inner_text())
    served.running.set()
    expect(tab.locator("section.stale")).to_have_count(0)
    expect(tab.locator("#headline")).to_have_text("Stopped")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_it_fits_every_screen_and_passes_axe_in_every_kind_of_state(tab, serve, language):
    served = serve(language=language, world=tasks.table().world())
    chair, banner = served.chair, tab.locator("#banner")
    words = [each for words in chair.wording.words.values() for each in words]

    def check(kind):
        served.show()
        expect(tab.locator("#headline")).to_have_text(chair.banner[0])
        expect(banner).to_have_attribute("data-kind", kind)
        assert_fits(tab, words)
        assert_accessible(tab)

    expect(tab.locator("html")).to_have_attribute("lang", language)
    chair.mumble(Rejection.NOT_RIDER)
    chair.say("wake", "backward")
    check("moving")
    tab.set_viewport_size({"width": 800, "height": 480})
    for part in ("#heard h2", "#word", "#ways", "#word-list li:last-child", "#lock"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
    chair.bad_channels = [0, 1]
    chair.lock(True)
    chair.chair.unplug()
    chair.run(2)
    check("held")
    for part in ("#unlock", "#levels li:last-child", "#messages"):
        tab.locator(part).scroll_into_view_if_needed()
        tab.locator(part).hover()  # which fails if anything covers it
