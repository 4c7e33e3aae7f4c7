"""Where takes come from: a folder, or the rider at the chair."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from command_recognizer.profile import IGNORE, LONGEST_S, MOST_TAKES, Take, is_label
from wheelchair_core.blocks import BLOCK, RATE, Real
from wheelchair_core.clips import find_clips, read_clip
from wheelchair_core.commands import COMMANDS
from wheelchair_core.errors import UserError
from wheelchair_core.recording import read_blocks
from wheelchair_core.settings import reject_unknown
from wheelchair_core.sound_file import open_audio
from wheelchair_fitting.enrolment.takes import (
    FEWEST_TAKES,
    BadTakeError,
    Flaw,
    cut_take,
    from_array,
    pieces,
)
from wheelchair_fitting.live_audio import record
from wheelchair_replay.chain import NodeSettings, channels

_LONGEST_FILE_S = 30
_READY_S, _QUIET_S = 0.5, 0.8
_REACTION_S = 2.0  # It may take so long to begin after the prompt.
_TRIES = 3


def check_labels(names: Iterable[str]) -> None:
    reject_unknown((name for name in names if not is_label(name)), (*COMMANDS, IGNORE), "command")


def labelled_clips(folder: Path) -> dict[Path, str]:
    """Each sound file in FOLDER/NAME/, with that name."""
    paths = find_clips(folder, strict=False)
    for loose in (path for path in paths if path.parent == folder):
        raise UserError(f"{loose}: takes belong in a folder that is named after their command")
    # Not every file system allows the colon of action:NAME.
    names = (path.relative_to(folder).parts[0].lower().strip().replace("=", ":") for path in paths)
    return dict(zip(paths, names, strict=True))


def from_folder(folder: Path, settings: NodeSettings) -> tuple[dict[str, Take], list[str]]:
    """The takes by name, and a note for each flawed file. Such a one is set aside, unless it is of
    some use and its command has too few others. A file with a channel for each microphone goes
    through the beamformer. A long one to ignore is talk, and is cut up."""
    commands = labelled_clips(folder)
    check_labels(commands.values())
    if len(commands) > MOST_TAKES:
        raise UserError(
            f"{folder}: holds {len(commands)} takes, and a profile at most {MOST_TAKES}"
        )
    takes, talk, flawed = {}, dict[str, Real](), {}
    for path, command in commands.items():
        try:
            audio = _read(path, settings)
            if command == IGNORE and _is_talk(audio):
                talk |= {f"{path}, part {n}": each for n, each in enumerate(pieces(audio), 1)}
            else:
                takes[str(path)] = Take(command, cut_take(audio))
        except UserError as error:
            flawed[path] = error
    counts, notes = Counter(take.command for take in takes.values()), []
    for path, flaw in flawed.items():
        command, cause = commands[path], str(flaw).removeprefix(f"{path}: ")
        spare = flaw.take if isinstance(flaw, BadTakeError) else None
        if spare is not None and counts[command] < FEWEST_TAKES:
            takes[str(path)] = Take(command, spare)
            notes.append(f"Kept {path} for want of better takes, but {cause}.")
        else:
            notes.append(f"Set aside {path}: {cause}.")
    return with_talk(takes, talk), notes


def with_talk(takes: dict[str, Take], talk: dict[str, Real]) -> dict[str, Take]:
    """Adds as many pieces of talk, to be ignored, as a profile has room for."""
    sounding = [(name, Take(IGNORE, audio)) for name, audio in talk.items() if audio.std() > 1e-5]
    return takes | dict(sounding[: MOST_TAKES - len(takes)])


def _is_talk(audio: Real) -> bool:
    try:
        cut_take(audio)
    except BadTakeError as error:
        return error.kind in (Flaw.LONG, Flaw.PAUSE)
    return False


def _read(path: Path, settings: NodeSettings) -> Real:
    with open_audio(path) as sound:
        if sound.frames > _LONGEST_FILE_S * sound.samplerate:
            raise UserError(f"a file holds one take, and lasts at most {_LONGEST_FILE_S} s")
        if sound.channels > 2:
            return from_array(read_blocks(path, channels(settings)), settings)
    return read_clip(path)


def prompted(prompt: str, settings: NodeSettings, word_s: float = LONGEST_S) -> Real:
    """(sample, microphone): a moment of quiet, and then what follows the prompt."""
    driver, microphones = settings["mic_array_driver"], channels(settings)
    print(f"{prompt}. Quiet, please ... ", end="", flush=True)
    time.sleep(_READY_S)
    quiet = record(driver, microphones, _QUIET_S)
    print("now!", flush=True)
    parts = quiet, record(driver, microphones, word_s + _REACTION_S)
    return np.concatenate([part[: len(part) // BLOCK * BLOCK] for part in parts])


def from_rider(
    command: str, numbers: Iterable[int], count: int, settings: NodeSettings
) -> Iterator[tuple[int, Take, Real]]:
    """Prompt for these takes of so many, and again where one is bad. Nobody needs to touch a key.
    Gives each good one's number, the take, and the array's recording of it."""
    word_s = LONGEST_S
    for number in numbers:
        for tries_left in reversed(range(_TRIES)):
            audio = prompted(f"{command.upper()}, take {number} of {count}", settings, word_s)
            try:
                take = cut_take(from_array(audio.reshape(-1, BLOCK, audio.shape[1]), settings))
            except BadTakeError as error:
                if tries_left or error.take is None:
                    print(f"{'Once more' if tries_left else 'Going on without it'}: {error}.")
                    word_s = LONGEST_S
                    continue
                print(f"Kept for want of a better take, but {error}.")
                take = error.take
            if command != IGNORE:  # Once its length is known, a short word needs less waiting.
                word_s = len(take) / RATE
            yield number, Take(command, take), audio
            break
