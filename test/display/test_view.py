"""What the page says, beside what the emulated wheels did."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from wheel_controller.motion import STILL, Wheels
from wheel_controller.state import Halt, Hold, Limit
from wheelchair_core.blocks import Rejection
from wheelchair_core.commands import COMMANDS
from wheelchair_core.ros.names import HEARING_NODES
from wheelchair_display.banner import banner
from wheelchair_display.board import Board
from wheelchair_sim.world import tasks
from wheelchair_sim.world.random_worlds import random_world

WAKE_ADVICE = "Say “wheelchair” to wake the chair."


def test_a_ride_in_words(chair):
    assert chair.banner == ("Stopped", "The chair is ready.", WAKE_ADVICE)
    assert (chair.effects["wheelchair"], chair.effects["left"]) == ("Wake the chair", "Nothing now")
    chair.say("left")
    assert chair.latest == (
        "left",
        "Not obeyed.",
        "The chair was asleep, and needs “wheelchair” first.",
    )
    chair.get_moving()
    assert (chair.banner[0], chair.latest[1]) == ("Going forward", "Obeyed: Go forward")
    effects = [chair.effects[word] for word in ("forward", "left", "backward")]
    assert effects == ["Keep going", "Steer left", "Only stops"]
    chair.say("left")
    assert chair.banner[0] == "Steering left" and chair.chair.wheels.left < chair.chair.wheels.right
    chair.say("stop", then=0.04)
    assert chair.banner[0] == "Stopping" and chair.chair.wheels != STILL
    chair.run(1)
    assert chair.banner[:2] == ("Stopped", "It was told to stop.")


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_it_says_what_the_wheels_do_and_each_word_does_what_it_promised(
    make_chair, seed
):
    random = Random(seed)
    chair = make_chair(world=random_world(seed) if seed % 2 else None)
    for _ in range(50):
        command = random.choice(["wake", "forward", "forward", *chair.wording.words])
        if random.random() < 0.1:
            chair.lock(Hold.LOCK not in chair.state.holds and random.random() < 0.3)
        chair.run(random.choice([0.3, 0.7, 2.0]))
        page, wheels = chair.view(), chair.chair.wheels
        kind, headline = page["banner"]["kind"], page["banner"]["headline"]
        assert page["around"]["wheels"] == pytest.approx(wheels, abs=0.15)
        if kind == "stopped":
            assert wheels == STILL
        if max(map(abs, wheels)) > 0.1:
            assert kind == "moving" or "still turning" in page["banner"]["detail"]
            if headline.startswith(("Going", "Steering")):
                assert (sum(wheels) < 0) == (headline == "Going backward")
        promised = next(each for each in page["words"] if each["command"] == command)
        settled = chair.state.previews
        chair.block()
        if chair.state.previews == settled and wheels == chair.chair.wheels:
            chair.say(command, then=0)
            assert chair.view()["heard"][0]["outcome"] == promised["outcome"]


@pytest.mark.parametrize(
    ("hold", "name", "remedy", "over"),
    [
        (Hold.LOCK, "Locked", "press and hold", "The lock has been lifted."),
        (Hold.EMERGENCY_STOP, "Emergency stop", "reset", "The emergency stop has been reset."),
    ],
)
def test_a_latch_says_what_will_release_it_and_then_that_it_is_over(
    chair, hold, name, remedy, over
):
    chair.get_moving()
    chair.drive.latch(hold, True)
    chair.run(1)
    headline, detail, advice = chair.banner
    assert (headline, detail, chair.chair.wheels) == (name, "No word will move the chair.", STILL)
    assert remedy in advice and "“wheelchair”" not in advice
    assert chair.effects["wheelchair"] == "Nothing now" and not chair.view()["drive"]["mode"]
    chair.drive.latch(hold, False)
    chair.run(1)
    assert chair.banner[:2] == ("Stopped", f"{over} The chair is ready.")
    chair.get_moving()


def test_a_second_hold_is_named_too_and_the_lock_still_shows(chair):
    chair.lock(True)
    chair.drive.latch(Hold.EMERGENCY_STOP, True)
    chair.block()
    page = chair.view()
    assert (page["notices"], page["drive"]["locked"]) == (["Also: Locked."], True)


def test_the_joystick_is_said_to_be_driving(chair):
    chair.chair.joystick = 60
    chair.chair.history.append((chair.now, Wheels(0.5, 0.5)))
    chair.chair._timeout_s = None
    chair.chair._obey = lambda *_: None  # The emulator does not drive by its joystick.
    chair.run(0.5)
    page = chair.view()
    assert chair.banner[0] == "Joystick driving"
    assert page["around"]["wheels"] == [0.5, 0.5] and not page["drive"]["still"]
    chair.chair.joystick = 0  # as a CR2 always reports
    chair.run(0.5)
    assert chair.banner[0] == "Rolling"


def test_what_only_stopped_the_chair_says_so_and_why(chair):
    def stopped_by(act):
        chair.get_moving()
        act()
        chair.run(1.5)
        assert chair.chair.wheels == STILL and chair.banner[0] == "Stopped"
        return chair.latest[:2], chair.banner[1]

    only = "The chair only stopped."
    assert stopped_by(lambda: chair.say("backward")) == (
        ("backward", only),
        "A word did not go with the move.",
    )
    assert stopped_by(lambda: chair.mumble(Rejection.NOT_COMMAND, "left")) == (
        ("Other speech", only),
        "It heard a word that it did not understand.",
    )
    assert stopped_by(lambda: chair.mumble(Rejection.SHOUT)) == (("A cry", only), "It heard a cry.")
    assert stopped_by(lambda: chair.run(9))[1] == "The move's time ran out."
    button = stopped_by(lambda: chair.drive.guard.stop(Halt.BUTTON, chair.now))
    assert (button[1], chair.banner[2]) == ("The stop button was pressed.", WAKE_ADVICE)


def test_it_warns_before_a_move_lapses(chair):
    chair.get_moving()
    chair.run(6.5)
    assert chair.banner[1:] == ("This move is about to end.", "Say “forward” to keep going.")


def test_a_talkative_bystander_does_not_bury_the_riders_word(chair):
    chair.say("wake")
    chair.mumble(Rejection.UNSURE, "left")
    for _ in range(12):
        chair.mumble(Rejection.NOT_RIDER)
    words = [heard["word"] for heard in chair.view()["heard"]]
    assert words == ["left?", "Someone else", "wheelchair"]
    chair.run(4)
    assert chair.latest[0] == "Someone else"


def test_a_word_from_before_the_display_started_has_no_age_and_no_tone(chair):
    chair.say("wake")
    board = Board(chair.board.array, chair.now)
    board.follow(chair.state, chair.now)
    chair.board = board
    assert (chair.view()["heard"][0]["age"], board.heard_since(0)) == ("", [])


def test_words_are_still_seen_after_the_drive_restarts(chair):
    chair.say("wake", "sleep")
    chair.restart()
    chair.run(2)
    chair.say("wake")
    assert [heard["word"] for heard in chair.view()["heard"]] == [
        "wheelchair",
        "sleep",
        "wheelchair",
    ]


def test_japanese_is_whole_and_quotes_the_riders_words(make_chair):
    chair, pages = make_chair(language="ja", world=tasks.table().world()), []
    assert chair.banner[2].startswith("「くるまいす」")
    for act in (
        chair.get_moving,
        lambda: chair.mumble(Rejection.UNSURE, "みぎ"),
        lambda: chair.lock(True),
        lambda: chair.dead.add("beamformer"),
        chair.chair.unplug,
    ):
        act()
        chair.run(2)
        pages.append(chair.view())
    assert pages[0]["heard"][0]["word"] == "まえ" and pages[0]["language"] == "ja"
    said = [
        [*page["banner"].values()][1:] + page["notices"] + [page["around"]["caption"]]
        + [heard[part] for heard in page["heard"] for part in ("word", "did", "why", "age")]
        + [offer["word"] + offer["effect"] for offer in page["words"]]
        for page in pages
    ]  # fmt: skip
    assert not re.findall("[A-Za-z]{2,}", json.dumps(said, ensure_ascii=False))


def test_stale_data_are_taken_away(chair):
    assert chair.view()["drive"]["battery"] == "Battery 87%"
    chair.chair.unplug()
    chair.levels = []
    chair.run(2)
    page = chair.view()
    assert page["drive"]["battery"] == "Battery: no data"
    assert (page["microphones"], page["sounds"], page["around"]["wheels"]) == (None, None, None)
    assert page["notices"][0] == "No sound is arriving from the microphones."
    assert chair.banner[0] == "No link to the motors" and "unplugged" in chair.banner[1]
    chair.reporting = False
    chair.run(1.1)
    assert chair.banner[:2] == ("No data", "The drive is not reporting. The chair may be moving.")
    assert [chair.view()[part] for part in ("drive", "words", "around")] == [None] * 3


def test_a_clean_exit_is_finished_and_keeps_the_ride(chair):
    chair.get_moving()
    chair.finish()
    chair.now += 60
    page = chair.view()
    assert chair.banner[0] == "Finished" and chair.chair.wheels == STILL
    assert len(page["around"]["path"]) > 5 and page["heard"][0]["word"] == "forward"
    assert (page["notices"], page["microphones"]) == ([], None)


@pytest.mark.parametrize(
    ("failed", "screened", "notice"),
    [
        ((5,), [], "Microphone 5 has failed."),
        ((), [0, 1], "Microphones 0 and 1 have failed."),
        ((), [0, 1, 6], "Microphones 0, 1 and 6 have failed."),
    ],
)
def test_dead_microphones_are_named(chair, failed, screened, notice):
    chair.failed, chair.bad_channels = failed, screened
    chair.run(2)
    page = chair.view()
    assert page["notices"] == [notice]
    assert [n for n, each in enumerate(page["microphones"]) if each["failed"]] == [
        *failed,
        *screened,
    ]


@pytest.mark.parametrize("node", HEARING_NODES)
@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_dead_node_is_named_and_no_other_ever_is(make_chair, node, from_the_start):
    chair, notices = make_chair(dead=[node] * from_the_start), set()
    chair.dead.add(node)
    for _ in range(60):
        chair.block()
        notices.update(chair.view()["notices"])
    assert notices == {f"{chair.wording(f'part.{node}')} is not running."}
    assert chair.banner[0] == "Cannot hear" and "“wheelchair”" not in chair.banner[2]
    assert set(chair.effects.values()) == {"Nothing now"}
    chair.dead.clear()
    chair.run(1.5)
    back = (
        []
        if from_the_start
        else [f"{chair.wording(f'part.{node}')} stopped for a moment, and is back."]
    )
    assert (chair.banner[0], chair.view()["notices"]) == ("Stopped", back)
    chair.run(7)
    assert chair.view()["notices"] == []


def test_obstacles_and_free_ways_match_the_world(make_chair):
    world = tasks.table().world()
    chair = make_chair(world=world, assist=False)
    chair.get_moving()
    chair.run(10)
    assert chair.banner[:2] == ("Stopped", "It stopped for an obstacle.")
    around = chair.view()["around"]
    ways = {each["way"]: each for each in around["ways"]}
    assert float(ways["forward"]["text"].removesuffix(" m")) == pytest.approx(
        world.clearance(), abs=0.06
    )
    assert ways["backward"]["kind"] == "free" and not world.contacts
    nearest = min(x for x, y in around["obstacles"] if abs(y) < 0.3 and x > 0)
    assert nearest == pytest.approx(0.7 + world.clearance(), abs=0.06)
    while chair.effects["forward"] != "Blocked":
        chair.say("wake", "forward", then=2)
        assert chair.now < 200
    assert chair.view()["around"]["ways"][0]["kind"] == "blocked"
    chair.say("forward")
    assert chair.chair.wheels == STILL and chair.effects["forward"] == "Push gently"
    assert "say “forward” again" in chair.banner[2]


def test_a_way_that_no_sensor_watches_is_not_called_free(make_chair):
    chair = make_chair(world=tasks.table().world(), scan_view=180.0)
    ahead, behind, *_ = chair.view()["around"]["ways"]
    assert (ahead["kind"], behind["kind"], behind["text"]) == ("free", "unseen", "unseen")


def test_a_limit_that_comes_and_goes_with_each_scan_is_one_sentence(chair):
    chair.get_moving()
    details = []
    for tenth in range(20):
        now, limit = chair.now + tenth / 10, Limit.OBSTACLE if tenth in (0, 2, 5) else None
        chair.board.follow(replace(chair.state, limit=limit), now)
        details.append(banner(chair.board, chair.wording, now).detail)
    assert set(details[:11]) == {"It is slowing for an obstacle."} and details[-1] != details[0]


def test_a_silent_scanner_shows_no_way_as_free(make_chair):
    chair = make_chair(world=tasks.table().world())
    chair.world = None
    chair.run(0.5)
    around = chair.view()["around"]
    assert (chair.banner[0], around["ways"], around["obstacles"]) == ("Cannot see", [], [])


def test_every_command_has_a_preview(chair):
    assert set(COMMANDS) <= {each.command for each in chair.state.previews}


def test_the_riders_own_actions_and_places_are_listed_and_followed(make_chair, tmp_path):
    (vocabulary := tmp_path / "mine.yaml").write_text(
        "stop: stop\nwake: computer\nactions:\n  tilt: lean back\nplaces:\n  lab: kitchen\n"
    )
    chair = make_chair(language=str(vocabulary), places="lab 1 2 0", nav_vel="twist")
    assert (chair.effects["lean back"], chair.effects["kitchen"]) == ("Nothing now",) * 2
    chair.say("wake")
    assert (chair.effects["lean back"], chair.effects["kitchen"]) == ("Action: tilt", "Go to lab")
    assert chair.banner[2] == "Say one of the words that are lit."
    chair.say("action:tilt", "place:lab")
    assert chair.banner[0] == "Going to kitchen"
    assert chair.view()["heard"][1]["did"] == "Obeyed: Action: tilt"
