"""Where takes come from: a folder, or the rider at the chair."""

import time
from collections import Counter
from pathlib import Path

from command_recognizer.profile import IGNORE, LONGEST_S, MOST_TAKES, Take
from wheelchair_core.blocks import BLOCK, Real
from wheelchair_core.clips import check_clip, find_clips, read_clip
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_core.recording import read_blocks
from wheelchair_core.settings import reject_unknown
from wheelchair_core.sound_file import open_audio
from wheelchair_fitting.enrolment.takes import cut_take, from_array
from wheelchair_fitting.live_audio import record
from wheelchair_replay.chain import NodeSettings, channels

_FEWEST = 3
_LONGEST_FILE_S = 20
_READY_S, _QUIET_S = 1.0, 0.6
_LISTEN_S = LONGEST_S + 2.0
_TRIES = 5


def from_folder(folder: Path, settings: NodeSettings) -> dict[Path, Take]:
    """A file with a channel for each microphone goes through the beamformer."""
    paths = find_clips(folder)
    for loose in (path for path in paths if path.parent == folder):
        raise UserError(f"{loose}: takes belong in a folder that is named after their command")
    commands = {path: path.relative_to(folder).parts[0].lower() for path in paths}
    reject_unknown(commands.values(), (*COMMANDS, IGNORE), "command")
    if len(paths) > MOST_TAKES:
        raise UserError(f"{folder}: holds {len(paths)} takes, and a profile at most {MOST_TAKES}")
    for command, count in Counter(commands.values()).items():
        if count < _FEWEST and command != IGNORE:
            raise UserError(f"{folder}: {command} needs {_FEWEST} takes or more, not {count}")
    takes, faults = {}, []
    for path, command in commands.items():
        try:
            takes[path] = Take(command, cut_take(_read(path, settings)))
        except UserError as error:
            faults.append(f"{path}: {str(error).removeprefix(f'{path}: ')}")
    if faults:
        raise UserError(f"record again or remove: {'; '.join(faults)}")
    return takes


def _read(path: Path, settings: NodeSettings) -> Real:
    check_clip(path)
    with open_audio(path) as sound:
        if sound.frames > _LONGEST_FILE_S * sound.samplerate:
            raise UserError(f"a file holds one take, and lasts at most {_LONGEST_FILE_S} s")
        if sound.channels > 2:
            return from_array(read_blocks(path, channels(settings)), settings)
    return read_clip(path)


def from_rider(command: str, what: str, settings: NodeSettings) -> Take:
    """Prompt for a take, and again while it is bad. Nobody needs to touch a key."""
    driver, microphones = settings["mic_array_driver"], channels(settings)
    for _ in range(_TRIES):
        print(f"{command.upper()}, {what}. Quiet, please ... ", end="", flush=True)
        time.sleep(_READY_S)
        quiet = record(driver, microphones, _QUIET_S)
        print("now!", flush=True)
        parts = quiet, record(driver, microphones, _LISTEN_S)
        blocks = [p[at : at + BLOCK] for p in parts for at in range(0, len(p) - BLOCK + 1, BLOCK)]
        try:
            return Take(command, cut_take(from_array(blocks, settings)))
        except UserError as error:
            print(f"Once more: {error}.")
    raise UserError(f"no usable take of {command} in {_TRIES} tries: run wheelchair-voice check")
