import shutil
from argparse import Namespace

import numpy as np
import pytest
import soundfile
import soxr

from command_recognizer.profile import read_profile
from spoken import CLIPS, clip, commands, decisions, refusal, scene, tool
from wheelchair_core.blocks import RATE
from wheelchair_core.errors import UserError
from wheelchair_fitting.enrolment import command, sources


def take(word, number):
    return soxr.resample(clip(word), RATE * (0.94 + 0.04 * number), RATE)


def folder_of(root, words):
    for name, word in words.items():
        (root / name).mkdir(parents=True)
        for number in range(3):
            soundfile.write(root / name / f"{number}.wav", np.pad(take(word, number), 4000), RATE)
    return root


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    words = {"forward": "banana", "Left": "hidari", "stop": "coffee", "wake": "kurumaisu"}
    root = folder_of(tmp_path_factory.mktemp("takes"), words | {"ignore": "ah"})
    long = np.concatenate([take(word, 0) for word in ("tomato", "all-right-then", "go-ahead")])
    (root / "right").mkdir()
    for number in range(3):  # about 2.3 s, in stereo at 48 kHz
        slow = soxr.resample(long, len(long) / (2.2 + number / 10), 48000)
        soundfile.write(root / f"right/{number}.wav", np.column_stack([slow, slow]), 48000)
    return root


@pytest.fixture(scope="module")
def profile(takes, tmp_path_factory):
    path = tmp_path_factory.mktemp("profile") / "rider.voice"
    done = tool("enroll", "--from", takes, "--out", path)
    assert done.returncode == 0 and "forward: 100%" in done.stdout, done.stderr
    return path


def test_own_words_take_the_place_of_the_stock_ones_but_stop_stays(profile, takes):
    long = soxr.resample(soundfile.read(takes / "right/1.wav")[0][:, 0], 48000, RATE)
    own = [take(word, 3) for word in ("kurumaisu", "banana", "hidari", "coffee")]
    audio = scene(*own, long, "stop", "forward", "tomato", "backward")
    expected = ["wake", "forward", "left", "stop", "right", "stop", "backward"]
    assert commands(audio, voice=str(profile)) == expected


def test_an_involuntary_sound_is_not_even_reported(profile):
    audio = scene(take("ah", 3))
    assert decisions(audio) and not decisions(audio, voice=str(profile))


def test_one_take_of_an_involuntary_sound_is_enough(tmp_path):
    takes, out = folder_of(tmp_path / "takes", {"left": "banana"}), tmp_path / "rider.voice"
    (takes / "ignore").mkdir()
    soundfile.write(takes / "ignore/0.wav", np.pad(clip("ah"), 4000), RATE)
    assert tool("enroll", "--from", takes, "--out", out).returncode == 0
    heard = decisions(scene("ah", "banana"), voice=str(out))
    assert [each.command for _, each in heard] == ["left"]


def test_a_profile_is_not_overwritten_unasked(profile, takes):
    before = profile.read_bytes()
    assert "--replace" in refusal("enroll", "--from", takes, "--out", profile)
    assert profile.read_bytes() == before


def test_a_profile_of_format_1_opens():
    assert commands(scene("banana", "coffee"), voice=str(CLIPS / "format-1.voice")) == [
        "forward",
        "stop",
    ]


def test_a_damaged_or_later_profile_is_refused(profile, tmp_path):
    whole, path = profile.read_bytes(), tmp_path / "bad.npz"
    for content in (b"", b"text", whole[:5000], whole[:5000] + bytes(100) + whole[5100:]):
        path.write_bytes(content)
        with pytest.raises(UserError, match="damaged"):
            read_profile(path)
    np.savez(path, version=2)
    with pytest.raises(UserError, match="later"):
        read_profile(path)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"left": "banana", "right": "banana"}, "cannot tell left from right"),
        ({"left": "stop", "right": "banana"}, 'cannot tell left from the stock word "stop"'),
        ({"lfet": "banana"}, "did you mean 'left'"),
    ],
)
def test_a_bad_choice_of_sounds_is_refused(tmp_path, words, cause):
    out = tmp_path / "rider.voice"
    assert cause in refusal("enroll", "--from", folder_of(tmp_path / "takes", words), "--out", out)
    assert not out.exists()


@pytest.mark.parametrize(
    ("sound", "cause"),
    [
        (lambda: clip("okay"), "unlike the other takes"),
        (lambda: np.random.default_rng(0).normal(0, 0.01, RATE), "too soft"),
        (lambda: np.clip(clip("banana") * 30, -1, 1), "clips"),
        (lambda: np.tile(clip("banana"), 7), "a word may last 2.5 s"),
    ],
)
def test_a_bad_take_is_named(takes, tmp_path, sound, cause):
    shutil.copytree(takes, tmp_path / "takes")
    soundfile.write(tmp_path / "takes/forward/extra.wav", sound(), RATE)
    line = refusal("enroll", "--from", tmp_path / "takes", "--out", tmp_path / "rider.voice")
    assert cause in line and "extra.wav" in line and "0.wav" not in line


def test_at_the_chair_a_missed_or_odd_take_is_asked_for_again(monkeypatch, tmp_path, capsys):
    """The sound card is stood in for here; test/graph/test_sound_card.py enrols from one."""
    said = [take("banana", 0), None, take("okay", 1), take("banana", 2)]
    said += [*(take("coffee", number) for number in range(3)), take("banana", 1)]

    def record(_driver, _channels, seconds):
        sound = said.pop(0) if seconds > 1 else None
        return scene(start_s=seconds) if sound is None else scene(sound, start_s=0.5)

    monkeypatch.setattr(sources, "record", record)
    monkeypatch.setattr(sources, "_READY_S", 0)
    unset = dict.fromkeys(("input", "array", "language", "config", "folder", "replace"))
    out = tmp_path / "rider.voice"
    assert command.main(Namespace(**unset, commands=["left", "stop"], takes=3, out=out)) == 0
    assert not said and "Once more" in capsys.readouterr().out
    assert commands(scene("banana", "okay", "coffee"), voice=str(out)) == ["left", "stop"]
