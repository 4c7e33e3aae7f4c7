"""The folder of recordings that `setup` works from, and the prompts that fill its gaps."""

import io
from itertools import count
from pathlib import Path

import soundfile

from command_recognizer.profile import IGNORE
from wheelchair_core.blocks import RATE, Real
from wheelchair_core.clips import find_clips
from wheelchair_fitting.enrolment.sources import from_rider, prompted
from wheelchair_fitting.live_audio import record
from wheelchair_fitting.new_file import write_new
from wheelchair_replay.chain import NodeSettings, channels

_TALK = "please talk or read aloud, without the commands"
# Each has its prompt and its length in seconds.
STEPS = {
    "seated": (f"The rider, sitting as usual: {_TALK}", 15.0),
    "helper-left": (f"The helper, standing 1.2 m to the rider's LEFT: {_TALK}", 8.0),
    "helper-behind": (f"The helper, standing at the push handles: {_TALK}", 8.0),
    "helper-right": (f"The helper, standing 1.2 m to the rider's RIGHT: {_TALK}", 8.0),
    "postures": (f"The rider, leaning and turning as far as when driving: {_TALK}", 15.0),
    "raised": ('The rider, as if in alarm: please call out "hey!" a few times', 5.0),
}
WORDS, TEST, HELPER = "words", "test", "helper"
_TEST_TAKES = 2


class Recordings:
    """With `live` settings, whatever the folder lacks is recorded and kept in it."""

    def __init__(self, folder: Path, live: bool) -> None:
        self.folder, self._live = folder, live

    def step(self, name: str, settings: NodeSettings) -> Path | None:
        """The recording of one of STEPS, if there is one."""
        clips = self._clips(self.folder)
        found = [c for c in clips if c.parent == self.folder and c.stem.lower() == name]
        if found or not self._live:
            return next(iter(found), None)
        prompt, seconds = STEPS[name]
        print(f"{prompt} ({seconds:g} s)", flush=True)
        audio = record(settings["mic_array_driver"], channels(settings), seconds)
        return _save(self.folder / f"{name}.wav", audio)

    def words(self, commands: list[str], takes: int, settings: NodeSettings) -> Path | None:
        """The folder of takes, if there are any."""
        for command in commands if self._live else ():
            folder = self.folder / WORDS / command
            missing = [n for n in range(1, takes + 1) if not (folder / f"{n}.wav").exists()]
            if command == IGNORE and missing:
                print("Now a different word or sound each time, that must NOT move the chair.")
            for number, _, audio in from_rider(command, missing, takes, settings):
                _save(folder / f"{number}.wav", audio)
        return self.folder / WORDS if self._clips(self.folder / WORDS) else None

    def test(self, commands: list[str], settings: NodeSettings) -> Path | None:
        """The folder of recordings for the final test, if there are any."""
        commands = [command for command in commands if command != IGNORE]
        prompts = {
            Path(command, f"{number}.wav"): f"The rider: {command.upper()}"
            for number in range(1, _TEST_TAKES + 1)
            for command in commands
        }
        for place in ("behind", "beside"):
            prompt = f"The helper, from {place} the chair: the rider's word for FORWARD"
            prompts[Path(HELPER, f"{place}.wav")] = prompt
        for name, prompt in prompts.items() if self._live else ():
            if not (path := self.folder / TEST / name).exists():
                _save(path, prompted(f"Test. {prompt}", settings))
        return self.folder / TEST if self._clips(self.folder / TEST) else None

    def set_aside(self, name: str) -> None:
        """Hide the recordings of a step, a command or the test, so that they are made again."""
        if not self._live:
            return
        folders = self.folder / WORDS / name, self.folder / TEST / name, self.folder / name
        for path in (self.folder / f"{name}.wav", *folders):
            if path.exists():
                names = (path.with_name(f".{number}-{path.name}") for number in count(1))
                path.rename(next(each for each in names if not each.exists()))

    @staticmethod
    def _clips(folder: Path) -> list[Path]:
        return find_clips(folder, needed=False, strict=False) if folder.is_dir() else []


def _save(path: Path, audio: Real) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(content := io.BytesIO(), audio, RATE, "PCM_24", format="WAV")
    write_new(path, content.getvalue(), replace=True, private=True)
    return path
