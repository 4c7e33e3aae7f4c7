import numpy as np
import pytest
import soundfile

from spoken import clip, refusal, tool
from wheelchair_core.blocks import RATE
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_replay.evaluation.labels import Label, read_labels
from wheelchair_replay.evaluation.scoring import Outcome, Score, score_recording


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    root = tmp_path_factory.mktemp("sources")
    for word in ("left", "stop", "hello"):
        (root / "speech" / word).mkdir(parents=True)
        soundfile.write(root / "speech" / word / "take 1.wav", np.pad(clip(word), RATE), RATE)
    (root / "noise/hiss").mkdir(parents=True)
    soundfile.write(
        root / "noise/hiss/a.wav", np.random.default_rng(0).normal(0, 0.1, (99_000, 2)), 44100
    )
    return "--speech", root / "speech", "--noise", root / "noise", "--words", 3


def test_simulated_scenes_are_scored_in_tables_and_a_plot(sources, tmp_path):
    out = tmp_path / "scenes"
    made = tool("simulate", *sources, "--out", out, "--snr", "clean", 15, -30)
    assert made.returncode == 0, made.stderr
    (tmp_path / "accuracy-1.png").write_text("mine")
    done = tool("evaluate", out, "--method", "neural", "--method", "paper", cwd=tmp_path)
    rows = [line.split() for line in done.stdout.split("Method paper")[0].splitlines()]
    assert rows[1][2] == "hiss"
    assert [row[-3] for row in rows[2:6]] == ["100.0", "100.0", "0.0", "50.0"]
    assert "Method paper" in done.stdout and "'hello' (3)" in done.stdout
    assert (tmp_path / "accuracy-1.png").read_text() == "mine"
    assert (tmp_path / "accuracy-2.png").read_bytes().startswith(b"\x89PNG")
    assert "not empty" in refusal("simulate", *sources, "--out", out)


def test_scenes_can_be_bags(sources, tmp_path):
    tool("simulate", *sources, "--out", tmp_path, "--snr", 20, "--format", "mcap")
    assert (tmp_path / "hiss/snr20_000/metadata.yaml").exists()
    assert "20 dB  100.0" in tool("evaluate", tmp_path, cwd=tmp_path).stdout


def test_the_noise_has_the_snr_that_was_asked_for(sources, tmp_path):
    tool("simulate", *sources, "--out", tmp_path, "--snr", 5)
    audio = soundfile.read(tmp_path / "hiss/snr5_000.flac")[0]
    labels = read_labels(tmp_path / "hiss/snr5_000.txt", len(audio) / RATE)
    during = np.mean([audio[round(x.start_s * RATE) : round(x.end_s * RATE)].var() for x in labels])
    assert 10 * np.log10(during / audio[: 2 * RATE].var() - 1) == pytest.approx(5, abs=0.7)


def test_a_recording_without_labels_gets_one_line(tmp_path):
    soundfile.write(tmp_path / "ride.wav", np.zeros((RATE, 8)), RATE)
    assert "ride.txt: no such label file" in refusal("evaluate", tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "1.5\t2.0\tleft\n",
        "\ufeff1,500000\t2,000000\t Left \r\n\r\n",
        "1.5\t2\tleft\n\\\t100.0\t4000.0\n",
        "1.5 2 LEFT",
    ],
)
def test_labels_as_audacity_and_people_write_them(tmp_path, text):
    (path := tmp_path / "a.txt").write_bytes(text.encode())
    assert read_labels(path, 10) == [Label(1.5, 2, "left")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1\t2\tleft\n3\tleft\n", "line 2: expected start and end"),
        (b"2\t1\tleft", "cannot run from 2 to 1"),
        (b"nan\t1\tleft", "cannot run"),
        (b"1500\t2000\tleft", "the recording lasts 10.0 s"),
        ("1\t2\tleft".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_labels_are_refused_by_their_cause(tmp_path, content, cause):
    (path := tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_labels(path, 10)


@pytest.mark.parametrize(
    ("text", "heard", "expected"),
    [
        ("left", [(2.3, "left")], ([True], 0, 0)),
        ("left", [], ([False], 0, 0)),
        ("left", [(3.1, "left")], ([False], 1, 0)),
        ("left", [(2.1, "left"), (2.5, "left")], ([False], 1, 0)),
        ("left", [(1.8, "stop"), (2.3, "left")], ([False], 0, 1)),
        ("stop", [(1.9, "stop"), (2.3, "stop")], ([True], 0, 0)),
        ("bystander left", [(2.3, "left")], ([], 1, 0)),
        ("bystander stop", [(2.1, "stop")], ([], 0, 0)),
    ],
)
def test_a_command_is_right_only_alone_and_in_time(text, heard, expected):
    score = score_recording([Label(1.5, 2, text)], heard, {c: c for c in COMMANDS}, 10)
    obeyed = [each.delay_s is not None for each in score.outcomes]
    assert (obeyed, score.false_moves, score.false_stops) == expected


def test_playing_the_same_takes_again_does_not_narrow_the_interval():
    def width(takes):
        low, high = Score(
            [Outcome("left", str(n % takes), n % 2 or None) for n in range(400)]
        ).interval()
        return high - low

    assert width(400) < 11 and width(10) > 50
