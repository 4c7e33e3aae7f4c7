"""The guided setup, with a simulated rider and helper who follow its prompts."""

from functools import cache, partial

import numpy as np
import pytest

from command_recognizer.profile import read_profile
from own_takes import run, take
from spoken import SEAT, commands, scene
from wheelchair_bringup.config import load_settings
from wheelchair_core.geometry import load_array
from wheelchair_fitting.enrolment import sources
from wheelchair_fitting.setup import recordings

TALK = ("all-right-then", "leftover", "tomato", "okay", "kurumaisu", "go-ahead")
PLACES = {"LEFT": (0.1, 1.1, 1.5), "RIGHT": (0, -1.3, 1.6), "handles": (-0.6, 0.05, 1.6)}
PLACES |= {"behind": PLACES["handles"], "beside": PLACES["LEFT"]}
BEGIN = ("--commands", "forward", "stop", "--takes", 3)


@cache
def talk(place, level_db=0):
    lines = TALK[:2] if level_db else TALK * (1 + (place == SEAT))
    return scene(*((each, place, level_db) for each in lines), snr_db=30, pause_s=0.3)


class People:
    """They stand in for the sound card, and answer the last prompt. `prompts` has them all."""

    def __init__(self, monkeypatch):
        self.words, self.prompts, self.patience = {"FORWARD": "banana", "STOP": "stop"}, [], 1000
        for module in (sources, recordings):
            monkeypatch.setattr(module, "record", self._record)
            monkeypatch.setattr(module, "print", self._hear, raising=False)
        monkeypatch.setattr(sources, "_READY_S", 0)

    def _hear(self, text, **_):
        if text != "now!":
            self.prompts.append(text)

    def _record(self, _driver, _channels, seconds):
        prompt = self.prompts[-1]
        if len(self.prompts) > self.patience:
            raise KeyboardInterrupt
        if seconds < 1:
            return scene(start_s=seconds, snr_db=30)
        place = next((at for name, at in PLACES.items() if name in prompt), SEAT)
        if word := next((said for name, said in self.words.items() if name in prompt), None):
            return scene((take(word, len(self.prompts) % 4), place), start_s=0.3, snr_db=30)
        return talk(place, 13 * ("alarm" in prompt))


@pytest.fixture
def setup(capsys, monkeypatch):
    return partial(run, capsys, monkeypatch, "setup")


def test_setup_is_resumed_redoes_a_word_and_works_from_its_recordings(setup, monkeypatch, tmp_path):
    people, out = People(monkeypatch), tmp_path / "chair"
    (base := tmp_path / "base.yaml").write_text(
        "wheel_controller:\n  ros__parameters:\n    speed: 0.2  # indoors\n"
    )
    people.patience = 8
    status, printed = setup("--out", out, "--config", base, *BEGIN)
    assert status == 130 and "To go on from here" in printed

    people.patience, people.prompts = 1000, []
    status, printed = setup("--out", out)
    assert status == 0 and "\nREADY" in printed and "helper: moved nothing" in printed
    assert people.prompts[0].startswith("FORWARD, take 3")
    settings = load_settings(out / "chair.yaml", {})
    assert settings["wheel_controller"].speed == 0.2
    assert "# indoors" in (out / "chair.yaml").read_text()
    assert 8 < settings["command_recognizer"].shout_db <= 12
    fitted = load_array(settings["beamformer"].array)
    assert fitted.doubt == 0 and np.linalg.norm(fitted.mouth - SEAT) < 0.04
    assert out.stat().st_mode & 0o777 == 0o700
    assert "ignore" in {each.command for each in read_profile(out / "rider.voice")}

    people.words["FORWARD"], people.prompts = "hidari", []
    assert setup("--out", out, "--redo", "forward")[0] == 0
    assert len(people.prompts) == 5 and all("FORWARD" in each for each in people.prompts)

    people.prompts, folder = [], out / "recordings"
    (folder / "test/forward").rename(folder / "test/helper/by the rider")
    status, printed = setup("--out", tmp_path / "again", "--from", folder)
    assert status == 2 and "NOT READY: the helper moved the chair" in printed and not people.prompts
    again = load_settings(tmp_path / "again/chair.yaml", {})
    given = {"voice": again["command_recognizer"].voice, "array": again["beamformer"].array}
    assert commands(scene("banana", "hidari", "stop"), **given) == ["forward", "stop"]


def test_a_wiring_fault_ends_it_at_once_and_is_recorded_anew(setup, monkeypatch, tmp_path):
    people = People(monkeypatch)
    monkeypatch.setattr(recordings, "record", lambda *_: talk(SEAT) * (np.arange(8) != 2))
    status, printed = setup("--out", tmp_path / "chair")
    assert status == 1 and "channel 2 is dead" in printed and len(people.prompts) == 2
    assert not (tmp_path / "chair/recordings/seated.wav").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--out", "."), "is not empty"),
        (("--out", "new", "--redo", "foward"), "did you mean 'forward'"),
        (("--out", "new", "--from", "missing"), "no such folder"),
        (("--out", "new", "--from", "."), "no recording named seated"),
        (("--out", "new", "--input", "ride.wav"), "use --from"),
    ],
)
def test_bad_arguments_are_refused_by_their_cause(setup, monkeypatch, tmp_path, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").touch()
    status, printed = setup(*words)
    assert status == 1 and cause in printed
