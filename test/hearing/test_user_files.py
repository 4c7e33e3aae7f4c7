"""Array and vocabulary files, as people type and save them."""

from dataclasses import replace

import numpy as np
import pytest

from command_recognizer.vocabulary import load_vocabulary
from spoken import PAPER, commands, scene
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.phones import parse_phones

ARRAY = """microphones:
  - [0.25, 0.27, 0.76]
  - [0.28, 0.21, 0.76]
  - [0.25, -0.27, 0.76]
  - [0.28, -0.21, 0.76]
user_area: {min: [-0.04, -0.14, 0.98], max: [0.20, 0.14, 1.24]}
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "my file.yaml").write_bytes(text.encode(encoding))
        return str(path)

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_windows_read_the_same(saved, encoding):
    array = load_array(saved(ARRAY.replace("\n", "\r\n").replace("0.21", "21e-2"), encoding))
    assert array.microphones[1].tolist() == [0.28, 0.21, 0.76]
    (word,) = load_vocabulary(saved("stop: とまれ\r\n", encoding))
    assert word.pronunciation == parse_phones("T OW M AA L EH")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.25, 0.27, 0.76", "250, 270, 760", "metres"),
        ("0.25, 0.27, 0.76", "0,25, 0,27, 0,76", "three numbers"),
        ("0.25, 0.27, 0.76", "0.25, .nan, 0.76", "microphone 0"),
        ("0.28, 0.21", "0.25, 0.27", "0 and 1 are at the same place"),
        ("  - [0.28, 0.21, 0.76]\n", "", "4 to 16"),
        ("user_area", "user-area", "did you mean 'user_area'"),
        ("0.20, 0.14", "-0.20, 0.14", "max must exceed min"),
        ("user_area", "gains_db: [1, 2]\nuser_area", "4 numbers"),
        ("  - [0.28, 0.21", "\t- [0.28, 0.21", "line 3"),
    ],
)
def test_a_bad_array_file_is_refused_by_its_cause(saved, old, new, cause):
    with pytest.raises(UserError, match=cause):
        load_array(saved(ARRAY.replace(old, new)))


def test_geometry_shows_which_arrays_cannot_tell_the_rider_from_someone_behind():
    turned = PAPER.microphones.copy()
    turned[:, 0] = 0.5 - turned[:, 0]  # each board end-on to the rider
    assert PAPER.tells_rider_apart
    assert not replace(PAPER, microphones=turned).tells_rider_apart
    assert not load_array("respeaker").tells_rider_apart


def test_the_desk_array_still_recognises():
    audio = scene("left", "stop", array=load_array("respeaker"), snr_db=25)
    assert commands(audio, array="respeaker") == ["left", "stop"]


def test_gains_in_the_array_file_are_undone(saved):
    gains_db = np.array([12, -12] * 4)
    area = ARRAY[ARRAY.index("user_area") :]
    path = saved(
        f"microphones: {PAPER.microphones.tolist()}\ngains_db: {gains_db.tolist()}\n{area}"
    )
    assert commands(scene("left") * 10 ** (gains_db / 20), array=path) == ["left"]


def test_a_vocabulary_needs_no_retraining(saved):
    path = saved("forward: [Go ahead, まえ]\nleft: banana\nright: java /K AO F IY/\nstop: okay\n")
    audio = scene("go-ahead", "mae", "banana", "coffee", "okay", "forward", "tomato")
    assert commands(audio, language=path) == ["forward", "forward", "left", "right", "stop"]


@pytest.mark.parametrize(
    ("entry", "phones"),
    [
        ("no", "N OW"),
        ("Don’t!", "D OW N T"),
        ("ｽﾄｯﾌﾟ", "S UW T OW P UW"),
        ("きょう", "K Y OW"),
        ("/hh ao1 l t/", "HH AO L T"),
    ],
)
def test_ways_to_write_a_word(saved, entry, phones):
    assert load_vocabulary(saved(f"stop: {entry}"))[0].pronunciation == parse_phones(phones)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("left: left", "a word for stop"),
        ("stop: stop\nleft: left\nright: lift", r"'left' \(left\) sounds too much like 'lift'"),
        ("stop: halt\nleft: salt", r"'salt' \(left\) sounds too much like 'halt'"),
        ("stop: stop\nforward: unstoppable", "'unstoppable'.*holds.*'stop'"),
        ("stop: stop\nfoward: go", "did you mean 'forward'"),
        ("stop: 止まれ", "neither kana nor"),
        ("stop: stop, halt", r"\[one, other\]"),
        ("stop: /S T O P/", "unknown phone 'O'"),
        ("stop: stop\nleft: 1", "a word in letters"),
        ("stop: stop\nleft:", "left has no word"),
        ("stop: stop\nleft: oh", "2 to 16 phones"),
        ("stop: stop\nstop: halt", "line 2"),
    ],
)
def test_a_bad_vocabulary_is_refused_by_its_cause(saved, text, cause):
    with pytest.raises(UserError, match=cause):
        load_vocabulary(saved(text))
