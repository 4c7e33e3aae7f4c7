"""`wheelchair-voice enroll`: a voice profile from a rider's takes."""

from argparse import Namespace

from command_recognizer.profile import IGNORE, Take, encode_profile
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_bringup.config import load_settings
from wheelchair_core.commands import COMMANDS, STOP
from wheelchair_core.errors import UserError
from wheelchair_core.settings import DEFAULT_METHOD, reject_unknown
from wheelchair_fitting.enrolment.review import Review, review
from wheelchair_fitting.enrolment.sources import from_folder, from_rider
from wheelchair_fitting.new_file import check_new, write_new
from wheelchair_replay.chain import NodeSettings

_USUAL = ("forward", "backward", "left", "right", STOP)
_ROUNDS = 6  # of asking again


def main(args: Namespace) -> int:
    check_new(args.out, args.replace)
    given = {name: getattr(args, name) for name in ("input", "array", "language")}
    settings = load_settings(args.config, given | {"method": DEFAULT_METHOD})
    load_vocabulary(settings["command_recognizer"].language)
    takes, found = (_from_files if args.folder else _at_the_chair)(args, settings)
    write_new(args.out, encode_profile(takes), args.replace, private=True)
    print("Expect these shares to be obeyed in moderate noise (from each take against the others):")
    for command, share in found.accuracy.items():
        print(f"  {command}: {share:.0%}")
    if STOP not in found.accuracy:
        print("No word for stop was enrolled: make sure that the rider can say the stock one.")
    print(f"Wrote {args.out}; use it with --voice.")
    return 0


def _from_files(args: Namespace, settings: NodeSettings) -> tuple[list[Take], Review]:
    files = from_folder(args.folder, settings)
    paths, takes = list(files), list(files.values())
    found = review(takes, settings["command_recognizer"])
    if found.odd:
        odd = ", ".join(str(paths[number]) for number in found.odd)
        raise UserError(f"unlike the other takes of their word; record again or remove: {odd}")
    if found.alike:
        raise UserError(f"{_alike(found)}: choose another sound")
    return takes, found


def _at_the_chair(args: Namespace, settings: NodeSettings) -> tuple[list[Take], Review]:
    commands = list(dict.fromkeys(args.commands or _USUAL))
    reject_unknown(commands, (*COMMANDS, IGNORE), "command")
    if settings["mic_array_driver"].recording:
        raise UserError("--input must be a sound card; for recorded takes, use --from")

    def ask(command: str) -> list[Take]:
        numbers = range(1, args.takes + 1)
        return [from_rider(command, f"take {n} of {args.takes}", settings) for n in numbers]

    takes = [take for command in commands for take in ask(command)]
    for _ in range(_ROUNDS):
        found = review(takes, settings["command_recognizer"])
        if found.odd:
            odd = found.odd[0]
            takes[odd] = from_rider(takes[odd].command, "for a take unlike the others", settings)
        elif found.alike:
            command = found.alike[0][0]
            print(f"The chair {_alike(found)}. Please choose another sound for {command}.")
            takes = [take for take in takes if take.command != command] + ask(command)
        else:
            return takes, found
    raise UserError("the takes vary too much: try longer sounds, in a quieter place")


def _alike(found: Review) -> str:
    return "cannot tell {} from {}".format(*found.alike[0])
