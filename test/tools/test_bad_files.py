"""Files that are damaged, oddly named or far too large: read whole, or refused in one line."""

import os
import time

import numpy as np
import pytest
import soundfile

from wheelchair_bringup.config import load_settings
from wheelchair_core.clips import find_clips
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import check_recording, read_blocks
from wheelchair_core.yaml_file import read_mapping

AUDIO = np.random.default_rng(0).normal(0, 0.1, (4 * 16_000, 8))
FORMATS = ["WAV", "WAVEX", "RF64", "W64", "AIFF", "AU", "CAF", "FLAC", "OGG"]


def saved(path, kind, audio=AUDIO):
    soundfile.write(path, audio, 16_000, format=kind)
    return path.read_bytes()


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_is_read_whole_and_half_of_one_is_refused(tmp_path, kind):
    whole = saved(path := tmp_path / "ride", kind)
    assert len(list(read_blocks(path, 8))) == 125
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(UserError, match=r"cut off|malformed"):
        check_recording(path, 8)


@pytest.mark.parametrize("declared", [0, 16_000])
@pytest.mark.parametrize("kind", FORMATS[:5])
def test_a_header_with_an_old_length_loses_nothing_in_silence(tmp_path, kind, declared):
    whole = saved(path := tmp_path / "ride", kind)
    header = len(whole) - 2 * AUDIO.size
    path.write_bytes(saved(path, kind, AUDIO[:declared])[:header] + whole[header:])
    try:
        assert check_recording(path, 8) == 4
    except UserError as error:
        assert "too short a length" in str(error)


@pytest.mark.parametrize("tag", [b"LIST" + (3000).to_bytes(4, "little"), b"ID3\4\0\0\0\0"])
def test_tags_after_the_audio_are_no_fault(tmp_path, tag):
    (path := tmp_path / "ride").write_bytes(saved(tmp_path / "ride", "WAV") + tag + bytes(3000))
    assert check_recording(path, 8) == 4


@pytest.mark.parametrize("length", [0x7FFFF000, 0x80000000, 0xFFFFFFFF])
def test_a_wav_that_was_written_to_a_pipe_is_read(tmp_path, length):
    whole = saved(path := tmp_path / "ride", "WAV")
    path.write_bytes(whole[:40] + length.to_bytes(4, "little") + whole[44:])
    assert check_recording(path, 8) == 4


def test_the_content_counts_and_the_name_does_not(tmp_path):
    whole = saved(tmp_path / "ride", "WAV")
    for name in (os.fsdecode(b"caf\xe9.wav"), "ride.raw"):
        (tmp_path / name).write_bytes(whole)
        assert len(list(read_blocks(tmp_path / name, 8))) == 125
    (tmp_path / "ride.raw").write_bytes(whole[44:])
    with pytest.raises(UserError, match="convert it to WAV"):
        check_recording(tmp_path / "ride.raw", 8)


def test_hidden_folders_are_skipped_and_unreadable_sound_is_named(tmp_path):
    root = tmp_path / ".takes"
    for name in ("left/1.wav", "left/1.m4a", "left/.old/2.wav", ".Trash/3.m4a", "notes.txt"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    assert find_clips(root) == [root / "left/1.wav"]
    (root / "left/2.M4A").touch()
    with pytest.raises(UserError, match=r"2\.M4A.*convert"):
        find_clips(root)


def aliases(form):
    rows = [f"a{n + 1}: &a{n + 1} " + form.format(", ".join([f"*a{n}"] * 9)) for n in range(12)]
    return "\n".join(["a0: &a0 {x: 1}", *rows])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(aliases("[{}]"), "at most 5000 values", id="aliases"),
        pytest.param(aliases("{{<<: [{}]}}"), "at most 5000 values", id="merges"),
        ("a: &a [*a]", "at most 5000 values"),
        pytest.param("microphones:\n" + "  - [0, 0, 0]\n" * 700_000, "256 kB", id="10 MB"),
        pytest.param("a: " + "[" * 600 + "]" * 600, "20 deep", id="deep"),
        pytest.param("a: " + "9" * 400, "line 1: a number may have", id="400 digits"),
        pytest.param("a: -0x" + "f" * 5000, "a number may have", id="5000 digits"),
        ("a:\u00a01\nb: 2", "no-break spaces"),
        ("a: !!int left", "cannot be read"),
        ("a: !!bool left", "cannot be read"),
        ("a: !!python/name:os.system", "line 1"),
        ("%YAML 1.7\n---\na: 1", "YAML"),
        ("? [[a]]\n: 1", "unhashable"),
    ],
)
def test_yaml_past_a_limit_is_refused_quickly_in_one_line(tmp_path, text, cause):
    (path := tmp_path / "bad.yaml").write_text(text)
    started = time.process_time()
    with pytest.raises(UserError, match=cause) as refusal:
        read_mapping(path)
    assert time.process_time() - started < 2 and "\n" not in str(refusal.value)


def test_ordinary_aliases_work_and_a_date_is_text(tmp_path):
    (path := tmp_path / "a.yaml").write_text("a: &x {b: 2026-13-45}\nc: {<<: *x}")
    assert read_mapping(path) == {"a": {"b": "2026-13-45"}, "c": {"b": "2026-13-45"}}
    path.write_text("beamformer: {ros__parameters: {loading: 2026-13-45}}")
    with pytest.raises(UserError, match="must be a number"):
        load_settings(path, {})


def test_microphones_above_a_standing_mouth_are_refused(tmp_path):
    microphones = [[0.25, y, 2] for y in (-0.3, -0.2, 0.2, 0.3)]
    area = "user_area: {min: [0, -0.1, 1], max: [0.2, 0.1, 1.2]}"
    (path := tmp_path / "a.yaml").write_text(f"microphones: {microphones}\n{area}")
    with pytest.raises(UserError, match="above the floor"):
        load_array(str(path))
