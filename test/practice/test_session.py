"""A voice, through the room, the hearing and the guard, to the chair in the world."""

import csv
import io
import time
from contextlib import closing
from math import degrees
from threading import Lock

import pytest
import soxr
from playwright.sync_api import expect

from command_recognizer.profile import read_profile
from practice.voice import Rider
from spoken import clip
from wheelchair_core.blocks import RATE, Decision, Rejection
from wheelchair_display.settings import address
from wheelchair_practice.choices import COURSE, FREE, Ambience, Noise
from wheelchair_practice.meter import Condition
from wheelchair_practice.microphones import Heard
from wheelchair_practice.serving import serve
from wheelchair_practice.summary import summary
from wheelchair_practice.tally import Tally
from wheelchair_practice.view import view


def test_a_task_is_scored_and_the_next_begins_by_itself():
    rider = Rider("lift", pivot_angle=90.0, pivot_speed=60.0)
    rider.say("wheelchair", 1, "left", 3.2, "left", 4)
    page = view(rider.session)
    assert abs(degrees(rider.world.pose.heading)) == pytest.approx(180, abs=15)
    assert (page["task"]["done"], page["task"]["words"], page["task"]["bumps"]) == (True, 3, 0)
    assert page["course"][COURSE.index("lift")]["results"][0].startswith("Words 3, ")
    rider.say(4)
    assert view(rider.session)["task"]["name"] == "table"
    rows = list(csv.reader(io.StringIO(summary(rider.session))))
    assert rows[1][:3] == ["Lift", "With the scanner", "3"] and 6 < float(rows[1][3]) < 10
    assert rows[1][-1] == "yes" and not rows[2]
    assert ["left", "2", "0", ""] in rows


@pytest.mark.parametrize("scanner", [True, False])
def test_only_the_scanner_keeps_the_chair_off_the_table(scanner):
    rider = Rider("table", scanner, awake=True, speed=0.6, assist=False)
    rider.say("forward", 6)
    assert view(rider.session)["task"]["bumps"] == (not scanner)
    assert ("Bump!" in rider.told) == (not scanner) and rider.world.pose.x > -1.2


@pytest.mark.parametrize(("language", "word"), [("en", "left"), ("ja", "hidari")])
def test_a_bystander_moves_nothing_and_the_rider_is_obeyed_in_noise(language, word):
    room = Ambience(Noise.FAN, 15, motors=True, bystander=True)
    rider = Rider(FREE, room=room, awake=True, language=language)
    start, session = rider.world.pose, rider.session
    rider.say(10)  # in which the bystander speaks twice
    assert session.bystander_remark
    assert {heard.verdict.rejection for heard in session.board.heard} == {Rejection.NOT_RIDER}
    assert (rider.world.pose, session.attempt.score.words) == (start, 0)
    rider.say(word, 2)
    assert rider.world.pose.heading > start.heading + 0.2 and session.attempt.score.words == 1


@pytest.mark.parametrize("levels", [{"hiss_db": -41}, {"level_db": -56, "hiss_db": -90}])
def test_a_noisy_room_and_a_soft_microphone_still_drive(levels):
    rider = Rider(FREE, levels=levels, awake=True, muted_db=-60.0)  # as for some real array
    rider.say(*("left", 1.5, "stop", 1.5) * 3)
    assert rider.session.tally.understood == {"left": 3, "stop": 3}
    rider.say(2)
    assert view(rider.session)["banner"]["headline"] == "Stopped"


def test_a_microphone_that_goes_missing_halts_the_chair_and_says_so():
    rider = Rider(awake=True)
    rider.say("forward", 1.5)
    assert rider.world.velocity.linear > 0.2
    for _ in range(60):
        rider.session.step(Heard(None, "unplugged"))
    page = view(rider.session)
    assert rider.world.still and page["banner"]["headline"] == "Cannot hear"
    assert page["meter"]["condition"] is Condition.MISSING and page["notices"] == []
    rider.say(1.5)
    assert rider.world.still and view(rider.session)["banner"]["headline"] == "Stopped"


def test_a_lock_outlasts_a_change_of_task():
    rider = Rider(awake=True)
    rider.session.lock(True)
    rider.session.start("door", False)
    rider.say(1, "forward", 1)
    assert rider.world.still and view(rider.session)["banner"]["headline"] == "Locked"


def test_a_chair_that_is_fitted_to_be_fast_is_so_only_with_the_scanner():
    session = Rider(scan="front", speed=1.2).session
    paces = [session.board.drive(session.now).pace]
    session.start("corridor", False)
    session.step(Heard(None))
    assert [*paces, session.board.drive(session.now).pace] == [1.2, 0.8]


def test_misses_count_against_the_nearest_word_or_the_one_that_is_said_again():
    tally, missed = Tally(), Decision(rejection=Rejection.NOT_COMMAND, lone=True)
    for now, decision, nearest in (
        (0, missed, ""),  # too long before the next command to be a try at it
        (20, Decision("stop"), "stop"),
        *((now, missed, "") for now in (30, 34)),
        (38, Decision("forward"), "forward"),
        *((now, Decision(rejection=Rejection.UNSURE), "left") for now in (50, 52)),
        (60, missed, ""),
        (62, Decision("right"), "right"),
    ):
        tally.count(decision, nearest, now)
    assert tally.missed == {"forward": 2, "left": 2, "right": 1}
    assert tally.trouble == ["left", "forward"] and tally.unnamed == 1


def test_a_rider_teaches_a_sound_of_their_own_and_drives_with_it(tab):
    rider = Rider(FREE, awake=True)
    session, start = rider.session, rider.world.pose

    def banana(pace):
        return soxr.resample(clip("banana"), RATE * pace, RATE)

    rider.say(banana(1.0), 2, banana(1.0), 1)
    assert rider.world.pose == start
    assert session.verdict_on_voice().startswith("2 words were taken for no command.")
    session.teach(["left"])
    rider.say(0.5, clip("left")[:1200], 1)  # a click, which is no take
    assert view(session)["banner"]["advice"] == "Say “left” (1 of 5)."
    for pace in (0.94, 0.97, 1.0, 1.03, 1.06):
        rider.say(banana(pace), 1)
    deadline = time.monotonic() + 120
    while session.lesson and time.monotonic() < deadline:
        time.sleep(0.02)
        rider.say(0.04)
    assert "now knows how you say “left”" in view(session)["voice"]["verdict"]
    assert rider.world.pose == start
    rider.say(2, banana(1.01), 2)
    assert rider.world.pose.heading > start.heading + 0.2
    save = tab.get_by_role("button", name="Save my words")
    with closing(serve(session, Lock(), 0)) as server:
        tab.goto(address(server.server_address[1]))
        expect(save).to_be_visible()
    with tab.expect_download() as saved:  # after the practice has ended
        save.click()
    assert [take.command for take in read_profile(saved.value.path())] == ["left"] * 5


def test_a_word_that_looks_like_a_formula_stays_text_in_the_summary():
    rider = Rider()
    rider.session.say.words["stop"] = ["=1+1"]
    rider.say("stop", 1)
    assert "\n'=1+1,1,0," in summary(rider.session)
