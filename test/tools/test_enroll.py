import io
import shutil
import zipfile
from functools import partial

import numpy as np
import pytest
import soundfile
import soxr

from command_recognizer.profile import Take, encode_profile, read_profile
from own_takes import folder_of, run, take
from spoken import CLIPS, clip, commands, decisions, scene, tool
from wheelchair_core.blocks import RATE
from wheelchair_core.errors import UserError
from wheelchair_fitting.enrolment import sources
from wheelchair_fitting.enrolment.takes import cut_take


@pytest.fixture
def enroll(capsys, monkeypatch, tmp_path):
    return partial(run, capsys, monkeypatch, "enroll", "--out", tmp_path / "rider.voice")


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


def test_an_enrolled_stop_is_spotted_inside_talk_and_as_soon_as_it_ends(profile):
    before = np.concatenate([clip("okay"), take("coffee", 3)])
    audio = scene(np.concatenate([before, clip("leftover"), clip("four")]))
    (time_s,) = (t for t, each in decisions(audio, voice=str(profile)) if each.command == "stop")
    assert time_s < 1 + len(before) / RATE + 0.15


def test_an_enrolled_wake_word_and_command_work_in_one_breath(profile):
    audio = scene(np.concatenate([take("kurumaisu", 3), take("banana", 3)]))
    assert commands(audio, voice=str(profile)) == ["wake", "forward"]


def test_an_involuntary_sound_is_not_even_reported(profile):
    audio = scene(take("ah", 3))
    assert decisions(audio) and not decisions(audio, voice=str(profile))


def test_a_long_held_sound_is_a_command_and_no_cry_until_it_outlasts_its_takes(tmp_path):
    def held(seconds, number):
        vowel = take("ah", number)
        vowel = vowel[len(vowel) // 3 :][:2400] * np.hanning(2400)
        sound = np.zeros(round(seconds * RATE), np.float32)
        for start in range(0, len(sound) - 2400, 1200):
            sound[start : start + 2400] += vowel
        return sound

    path = tmp_path / "rider.voice"
    path.write_bytes(encode_profile([Take("forward", held(1.7, number)) for number in range(3)]))
    heard = [
        {each.command or each.rejection for _, each in decisions(scene(sound), voice=str(path))}
        for sound in (held(1.7, 1.5), held(4, 1.5))
    ]
    assert heard[0] == {"forward"} and "urgent" in heard[1] and "forward" not in heard[1]


def test_a_profile_is_private_and_is_not_overwritten_unasked(enroll, tmp_path):
    takes, out = folder_of(tmp_path / "takes", {"left": "banana"}), tmp_path / "rider.voice"
    out.write_text("old")
    assert "--replace" in enroll("--from", takes)[1] and out.read_text() == "old"
    assert enroll("--from", takes, "--replace")[0] == 0
    assert out.stat().st_mode & 0o777 == 0o600


def test_a_profile_of_format_1_opens():
    audio = scene("banana", "coffee")
    assert commands(audio, voice=str(CLIPS / "format-1.voice")) == ["forward", "stop"]


def test_a_damaged_or_later_profile_is_refused(profile, tmp_path):
    whole, path = profile.read_bytes(), tmp_path / "bad.npz"
    for content in (b"", b"text", whole[:5000], whole[:5000] + bytes(100) + whole[5100:]):
        path.write_bytes(content)
        with pytest.raises(UserError, match="damaged"):
            read_profile(path)
    fine = {"version": 1, "commands": ["left"], "lengths": [2000], "samples": np.arange(2000)}
    for change, cause in [
        ({"version": 2}, "later"),
        ({"samples": np.zeros(2000, int)}, "damaged"),
        ({"lengths": [2000.0]}, "damaged"),
        ({"commands": "left"}, "damaged"),
        ({"samples": np.zeros(10**7, np.int16)}, "holds more"),
    ]:
        np.savez_compressed(path, **fine | change)
        with pytest.raises(UserError, match=cause):
            read_profile(path)


@pytest.mark.parametrize("count", [9 * 10**9, 10**15])
def test_a_profile_that_declares_gigabytes_is_refused(tmp_path, count):
    np.savez(path := tmp_path / "bad.npz", version=1, commands=["left"], lengths=[2000])
    header = {"descr": "<i2", "fortran_order": False, "shape": (count,)}
    np.lib.format.write_array_header_1_0(declared := io.BytesIO(), header)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("samples.npy", declared.getvalue())
    with pytest.raises(UserError, match="damaged"):
        read_profile(path)


@pytest.mark.parametrize(
    ("words", "note", "kept"),
    [
        ({"left": "banana", "right": "banana"}, "cannot tell left from right", {"wake"}),
        ({"left": "stop"}, 'another sound for left, such as "port side"', {"wake"}),
        ({"left": "banana", "stop": "banana"}, "cannot tell left from stop", {"wake", "stop"}),
        ({"left": "banana", "ignore": "banana"}, "sounds just like left", {"wake", "left"}),
        ({"action=tilt": "banana"}, "action:tilt: 100%", {"wake", "action:tilt"}),
    ],
)
def test_sounds_that_are_too_alike_are_named_and_the_rest_kept(enroll, tmp_path, words, note, kept):
    status, printed = enroll("--from", folder_of(tmp_path / "takes", words | {"wake": "hidari"}))
    assert status == 0 and note in printed
    assert {each.command for each in read_profile(tmp_path / "rider.voice")} == kept


@pytest.mark.parametrize(
    ("words", "cause"), [({"lfet": "banana"}, "did you mean 'left'"), ({"left": "stop"}, "no take")]
)
def test_a_folder_with_nothing_to_learn_writes_nothing(enroll, tmp_path, words, cause):
    status, printed = enroll("--from", folder_of(tmp_path / "takes", words))
    assert status == 1 and cause in printed and not (tmp_path / "rider.voice").exists()


def test_bad_takes_are_named_and_set_aside_and_talk_is_kept(takes, enroll, tmp_path):
    bad = {
        "unlike the other takes": clip("okay"),
        "it is too soft": np.random.default_rng(0).normal(0, 0.01, RATE),
        "it is so loud": np.clip(clip("banana") * 30, -1, 1),
        "it is too long": np.tile(clip("banana"), 7),
        "the file holds no audio": np.zeros(0),
    }
    shutil.copytree(takes / "forward", folder := tmp_path / "takes/forward")
    for number, sound in enumerate(bad.values()):
        soundfile.write(folder / f"bad{number}.wav", sound, RATE)
    (folder / "memo.m4a").write_bytes(b"\0\0\0\x18ftypM4A " + bytes(100))
    shutil.copytree(takes / "stop", folder / ".hidden")
    (tmp_path / "takes/ignore").mkdir()
    soundfile.write(tmp_path / "takes/ignore/talk.wav", np.tile(clip("all-right-then"), 4), RATE)
    status, printed = enroll("--from", tmp_path / "takes")
    assert status == 0 and printed.count("Set aside") == len(bad) + 1
    assert "memo.m4a: cannot be read" in printed
    for number, cause in enumerate(bad):
        assert f"bad{number}.wav: {cause}" in printed
    labels = [each.command for each in read_profile(tmp_path / "rider.voice")]
    assert labels == 3 * ["forward"] + 2 * ["ignore"]


def test_flawed_takes_are_kept_and_named_where_a_rider_has_no_better(enroll, tmp_path):
    (folder := tmp_path / "takes/left").mkdir(parents=True)
    for number in range(3):
        soundfile.write(folder / f"{number}.wav", np.clip(take("banana", number) * 9, -1, 1), RATE)
    status, printed = enroll("--from", folder.parent)
    assert status == 0 and printed.count("for want of better takes, but it is so loud") == 3
    assert commands(scene("banana", "coffee"), voice=str(tmp_path / "rider.voice")) == ["left"]


@pytest.mark.parametrize("snr_db", [20, 50])
def test_a_loose_take_is_cut_to_its_word_past_noise_a_click_and_a_breath(snr_db):
    word, rng = clip("banana") / clip("banana").std() / 20, np.random.default_rng(0)
    audio = rng.normal(0, word.std() * 10 ** (-snr_db / 20), 5 * RATE)
    audio[2 * RATE :][: len(word)] += word
    audio[RATE // 2 :][:80] += rng.normal(0, 0.15, 80)
    audio[4 * RATE :][:4000] += rng.normal(0, 0.008, 4000)
    cut = cut_take(audio)
    assert len(cut) < len(word) + 0.8 * RATE and cut @ cut > 0.98 * word @ word


@pytest.mark.parametrize("word", ["ah", "mae", "left"])
def test_a_take_that_is_trimmed_to_its_loudest_part_is_accepted(word):
    sound = clip(word)
    tight = sound[max(np.abs(sound).argmax() - 600, 0) :][:2400]
    assert len(cut_take(tight)) > 0.1 * RATE


def test_at_the_chair_a_missed_or_odd_take_is_asked_for_again(enroll, monkeypatch, tmp_path):
    """The sound card is stood in for here; test/graph/test_sound_card.py enrols from one."""
    said = [take("banana", 0), None, take("okay", 1), take("banana", 2)]
    said += [*(take("coffee", number) for number in range(3)), take("banana", 1)]

    def record(_driver, _channels, seconds):
        sound = said.pop(0) if seconds > 1 else None
        return scene(start_s=seconds) if sound is None else scene(sound, start_s=0.5)

    monkeypatch.setattr(sources, "record", record)
    monkeypatch.setattr(sources, "_READY_S", 0)
    status, printed = enroll("--commands", "left", "stop", "--takes", 3)
    assert status == 0 and not said and "Once more" in printed
    audio = scene("banana", "okay", "coffee")
    assert commands(audio, voice=str(tmp_path / "rider.voice")) == ["left", "stop"]
