"""`wheelchair-voice setup`: from a mounted array to a config file that fits one rider.

It keeps every recording, and works everything out afresh from them on each run. That is all there
is to resuming, to redoing one word, and to working from recordings made elsewhere.
"""

import shlex
from argparse import Namespace
from pathlib import Path

import numpy as np

from command_recognizer.profile import IGNORE, encode_profile
from command_recognizer.settings import RecognizerSettings
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import Real
from wheelchair_core.cepstrum import frame_power, log_mel_frames, speech_level
from wheelchair_core.commands import WAKE
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import read_blocks
from wheelchair_core.settings import DEFAULT_METHOD, Value, reject_unknown
from wheelchair_fitting.config_file import update_config
from wheelchair_fitting.enrolment.command import USUAL, chosen_commands
from wheelchair_fitting.enrolment.sifting import sift
from wheelchair_fitting.enrolment.sources import from_folder, with_talk
from wheelchair_fitting.enrolment.takes import TAKES, pieces, utterances
from wheelchair_fitting.microphones.calibrate import as_yaml, describe_fit
from wheelchair_fitting.microphones.check import check_array
from wheelchair_fitting.microphones.listen import read_start
from wheelchair_fitting.microphones.placement import HELPER_PLACES, fit_array
from wheelchair_fitting.microphones.survey import survey
from wheelchair_fitting.new_file import write_new
from wheelchair_fitting.setup.recordings import STEPS, TEST, WORDS, Recordings
from wheelchair_fitting.setup.verdict import shortfalls
from wheelchair_replay.chain import NodeSettings, channels

_SOFTEST_SHOUT_DB = 7.0  # One rider's ordinary words differ by nearly as much.
_SHOUT_MARGIN_DB = 3.0  # A shout may fall so far short of the one that was recorded.


def main(args: Namespace) -> int:
    setup = Setup(args)
    try:
        setup.fit_microphones()
        setup.fit_shout()
        setup.learn_words()
        return setup.test()
    except KeyboardInterrupt:
        words = ["--out", args.out, *(["--from", args.folder] if args.folder else [])]
        print(f"\nTo go on from here: wheelchair-voice setup {shlex.join(map(str, words))}")
        raise


class Setup:
    def __init__(self, args: Namespace) -> None:
        self._out = args.out.resolve()
        self._config, self._measured = self._out / "chair.yaml", self._out / "measured.yaml"
        self._recordings = Recordings(args.folder or self._out / "recordings", not args.folder)
        words, count = self._recordings.folder / WORDS, self._out / "takes.txt"
        self._takes = args.takes or _earlier_takes(count)
        earlier = sorted(each.name for each in words.glob("[!.]*/")) if not args.folder else []
        wanted = args.commands or ([] if earlier else [WAKE, *USUAL, IGNORE])
        self._commands = chosen_commands([*earlier, *wanted], self._takes)
        reject_unknown(args.redo, [*STEPS, TEST, *self._commands], "step or word")
        if args.folder and args.redo:
            raise UserError(f"--redo is for the sound card; replace the files in {args.folder}")
        if args.folder and not args.folder.is_dir():
            raise UserError(f"{args.folder}: no such folder")
        self._begin(args)
        write_new(count, f"{self._takes}\n".encode(), replace=True)
        for name in args.redo:
            self._recordings.set_aside(name)
        for command in () if args.folder else self._commands:
            (words / command).mkdir(parents=True, exist_ok=True)

    def _begin(self, args: Namespace) -> None:
        """Keep the options, so that a later run needs only --out."""
        resumed = self._measured.exists() and self._config.exists()
        if not resumed and self._out.exists() and any(self._out.iterdir()):
            raise UserError(f"{args.out}: is not empty, and not from an earlier setup")
        source = self._config if resumed else args.config
        array = args.array or (str(self._measured) if resumed else None)
        given = {"input": args.input, "language": args.language, "method": DEFAULT_METHOD}
        settings = load_settings(source, given | {"array": array})
        driver, language = settings["mic_array_driver"], settings["command_recognizer"].language
        if not args.folder and (driver.recording or driver.namespace is not None):
            raise UserError("--input must be a sound card; for recordings, use --from")
        load_vocabulary(language)
        self._array = load_array(driver.array)
        self._out.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_new(self._measured, as_yaml(self._array, "As it was measured.").encode(), True)
        given["language"] = str(Path(language).resolve()) if Path(language).is_file() else language
        values: dict[str, Value] = {name: each for name, each in given.items() if each is not None}
        if not resumed:  # The fit and the takes will stand in for any earlier guesses.
            values |= {"array": str(self._measured), "voice": ""}
            values |= dict.fromkeys(("area_forward", "area_left", "area_up"), 0.0)
        update_config(source, self._config, values)

    @property
    def _settings(self) -> NodeSettings:
        return load_settings(self._config, {})

    def fit_microphones(self) -> None:
        print("1. The microphones")
        if (seated := self._audio("seated")) is None:
            raise UserError(f"{self._recordings.folder}: has no recording named seated")
        left = self._audio("helper-left")
        driver = self._settings["mic_array_driver"]
        if faults := check_array(self._array, driver, _joined(seated, left)):
            for name in ("seated", "helper-left"):
                self._recordings.set_aside(name)
            raise UserError("; ".join(faults))
        print("2. The rider's place")
        helpers = {side: self._audio(f"helper-{side}") for side in HELPER_PLACES}
        heard = {side: survey(audio) for side, audio in helpers.items() if audio is not None}
        rider = survey(_joined(seated, self._audio("postures")))
        try:
            fitted = fit_array(self._array, rider, heard)
        except UserError as error:
            raise UserError(f"{error} (--redo seated postures)") from error
        self._save("array", "array.yaml", as_yaml(fitted, "From wheelchair-voice setup.").encode())
        print(describe_fit(self._array, fitted))
        self._array = fitted

    def fit_shout(self) -> None:
        print("3. The rider's raised voice")
        usual, raised = self._audio("seated"), self._audio("raised")
        if usual is None or raised is None:
            print("None was recorded, so shout_db stays as it is.")
            return
        louder_db = _level_db(raised) - _level_db(usual)
        shout_db = np.clip(
            louder_db - _SHOUT_MARGIN_DB, _SOFTEST_SHOUT_DB, RecognizerSettings.shout_db
        )
        update_config(self._config, self._config, {"shout_db": round(float(shout_db), 1)})
        print(
            f"It is {louder_db:.0f} dB above the usual one, so a shout is from {shout_db:.0f} dB."
        )
        if louder_db < _SOFTEST_SHOUT_DB + _SHOUT_MARGIN_DB:
            print("That is little: do not count on a shout to stop the chair.")

    def learn_words(self) -> None:
        print("4. The rider's words")
        settings = self._settings
        if not (folder := self._recordings.words(self._commands, self._takes, settings)):
            print("None were recorded, so the stock words stay.")
            update_config(self._config, self._config, {"voice": ""})
            return
        takes, notes = from_folder(folder, settings)
        seated = self._recordings.step("seated", settings)
        talk = utterances(read_blocks(seated, channels(settings)), settings) if seated else []
        parts = enumerate((piece for each in talk for piece in pieces(each)), 1)
        takes = with_talk(takes, {f"part {number} of the talk": each for number, each in parts})
        sifted = sift(takes, settings["command_recognizer"])
        print(*notes, sifted.summary(), sep="\n")
        if sifted.takes:
            self._save("voice", "rider.voice", encode_profile(sifted.takes))
        else:
            update_config(self._config, self._config, {"voice": ""})

    def test(self) -> int:
        print("5. A test")
        folder = self._recordings.test(self._commands, settings := self._settings)
        found = shortfalls(folder, settings) if folder else ["no test was recorded"]
        if not self._array.tells_rider_apart:
            found.append("this array cannot tell the rider from someone behind them")
        print(f"Wrote {self._config}; use it with --config.")
        if found:
            print(f"NOT READY: {'; '.join(found)}.")
        else:
            print("READY for fit-wheels, and then a first drive with the wheels off the ground.")
        return 2 * bool(found and folder)

    def _audio(self, step: str) -> Real | None:
        path = self._recordings.step(step, self._settings)
        return read_start(path, self._array.channels) if path else None

    def _save(self, setting: str, name: str, content: bytes) -> None:
        write_new(path := self._out / name, content, replace=True, private=setting == "voice")
        update_config(self._config, self._config, {setting: str(path)})


def _earlier_takes(path: Path) -> int:
    """How many takes of each word the last run asked for."""
    try:
        return int(path.read_bytes())
    except (OSError, ValueError):
        return TAKES


def _joined(first: Real, second: Real | None) -> Real:
    return first if second is None else np.concatenate([first, second])


def _level_db(audio: Real) -> float:
    powers = np.mean([frame_power(log_mel_frames(channel)) for channel in audio.T], axis=0)
    return float(10 / np.log(10) * speech_level(powers))
