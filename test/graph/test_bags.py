"""Bags as ours and other recorders leave them."""

import sqlite3

import numpy as np
import pytest
from rosbags.rosbag2 import CompressionFormat, CompressionMode

from wheelchair_core.bag import AUDIO, INFO, message_types
from wheelchair_core.bag_writer import new_bag, write_bag
from wheelchair_core.errors import UserError
from wheelchair_core.recording import check_recording, read_blocks
from wheelchair_sim.testing.processes import wait_for
from wheelchair_sim.testing.rig import Rig

ROOM = np.random.default_rng(0).normal(0, 0.01, (20 * 512, 8)).astype(np.float32)


def read(path, channels=8):
    return np.concatenate(list(read_blocks(path, channels)))


def captured(path, numbers, info=(8, 16_000, "S16LE", 192, "wave"), compression=None):
    """As audio_capture's topics: 10 ms of 16-bit samples in each message, each of its number."""
    store, bag = message_types(), new_bag(path, "sqlite3")
    types = store.types
    if compression:
        bag.set_compression(compression, CompressionFormat.ZSTD)
    with bag:
        audio = bag.add_connection("/audio/audio_stamped", AUDIO, typestore=store)
        for number in numbers:
            stamp = types["builtin_interfaces/msg/Time"](7, number * 10**7)
            samples = np.full((160, 8), number + 1, "<i2").view(np.uint8).ravel()
            data = types["audio_common_msgs/msg/AudioData"](samples)
            message = types[AUDIO](types["std_msgs/msg/Header"](stamp, ""), data)
            bag.write(audio, number, store.serialize_cdr(message, AUDIO))
        if info:  # it is repeated only every five seconds, so it may come last
            infos = bag.add_connection("/audio/audio_info", INFO, typestore=store)
            bag.write(infos, 100, store.serialize_cdr(types[INFO](*info), INFO))
    return path


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_bag_reads_the_same_as_a_folder_as_a_file_and_without_its_metadata(tmp_path, storage):
    write_bag(bag := tmp_path / "a ride", ROOM, storage)
    np.testing.assert_array_equal(read(bag), ROOM)
    assert check_recording(bag, 8) == 0.64
    (bag / "metadata.yaml").unlink()
    with pytest.raises(UserError, match="never overwritten"):
        write_bag(bag, ROOM, storage)
    for path in (bag, *bag.iterdir()):
        np.testing.assert_array_equal(read(path), ROOM)


def test_a_split_bag_is_read_in_order_and_lost_audio_keeps_its_time(tmp_path):
    (bag := tmp_path / "ride").mkdir()
    for part, numbers in ((2, range(10)), (10, range(14, 32))):
        (file,) = captured(tmp_path / str(part), numbers).glob("*.db3")
        file.rename(bag / f"ride_{part}.db3")
    expected = [*range(1, 11), 0, 0, 0, 0, *range(15, 33)]
    assert (read(bag)[::160, 0] * 2**15).tolist() == expected


@pytest.mark.parametrize("mode", [CompressionMode.FILE, CompressionMode.MESSAGE])
def test_a_compressed_bag_reads_the_same(tmp_path, mode):
    packed = captured(tmp_path / "packed", range(16), compression=mode)
    np.testing.assert_array_equal(read(packed), read(captured(tmp_path / "plain", range(16))))


@pytest.mark.parametrize(
    ("numbers", "info", "words"),
    [
        ([], (8, 16_000, "S16LE", 0, "wave"), "expected one topic"),
        ([0], None, "/audio/audio_info was not recorded"),
        ([0], (8, 16_000, "S16LE", 192, "mp3"), "format:=wave"),
        ([0], (6, 16_000, "S16LE", 0, "wave"), "has 6 channels, but the array has 8"),
    ],
)
def test_a_bag_without_usable_audio_is_refused_by_cause(tmp_path, numbers, info, words):
    with pytest.raises(UserError, match=words):
        check_recording(captured(tmp_path / "bag", numbers, info), 8)


@pytest.mark.parametrize("share", [0, 0.01, 0.5])
@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_cut_off_bag_is_refused(tmp_path, storage, share):
    write_bag(bag := tmp_path / "bag", ROOM, storage)
    (file,) = bag.glob("bag_0.*")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    with pytest.raises(UserError, match="damaged or cut off"):
        check_recording(bag, 8)


def test_a_path_that_sqlite_would_misread_is_refused_by_cause(tmp_path):
    write_bag(bag := tmp_path / "ride", ROOM, "sqlite3")
    with pytest.raises(UserError, match="cannot hold #"):
        read(bag.rename(tmp_path / "ride #1"))


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_bag_with_damage_anywhere_is_read_or_refused(tmp_path, storage):
    write_bag(bag := tmp_path / "bag", ROOM[:1024], storage)
    (file,) = bag.glob("bag_0.*")
    whole, refused = file.read_bytes(), 0
    for start in range(0, len(whole), len(whole) // 60):
        file.write_bytes(whole[:start] + b"\xff" * 40 + whole[start + 40 :])
        try:
            assert check_recording(bag, 8) > 0
        except UserError:
            refused += 1
    assert refused


def test_a_recorder_that_is_killed_leaves_its_bag_and_goes_on_in_another(tmp_path):
    with Rig(["whill"], start=False) as rig:
        rig.start_whole("--layout", "joined", "--record", tmp_path / "ride")
        wait_for(lambda: int(rig.status.get("recorder", {}).get("messages", 0)) > 150, 20, "a bag")
        rig.processes("recorder")[0].kill()
        wait_for(lambda: "ride_2" in rig.text("recorder"), 20, "a second bag")
    assert check_recording(tmp_path / "ride", 8) > 1
    with sqlite3.connect(tmp_path / "ride" / "ride_0.db3") as stored:
        topics = {name for (name,) in stored.execute("SELECT name FROM topics")}
    assert "/recorded/drive_state" in topics
    assert {name for name in topics if "/recorded/" not in name} == {"/audio", "/audio_info"}
