"""`wheelchair-voice enroll`: a voice profile from a rider's takes."""

from argparse import Namespace
from collections.abc import Sequence

from command_recognizer.profile import MOST_TAKES, Take, encode_profile
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_bringup.config import load_settings
from wheelchair_core.commands import STOP
from wheelchair_core.errors import UserError
from wheelchair_core.settings import DEFAULT_METHOD
from wheelchair_fitting.enrolment.review import review
from wheelchair_fitting.enrolment.sifting import sift, suggestion
from wheelchair_fitting.enrolment.sources import check_labels, from_folder, from_rider
from wheelchair_fitting.enrolment.takes import TAKES
from wheelchair_fitting.new_file import check_new, write_new
from wheelchair_replay.chain import NodeSettings

USUAL = ("forward", "backward", "left", "right", STOP)
_ROUNDS = 4  # of asking again


def main(args: Namespace) -> int:
    check_new(args.out, args.replace)
    given = {name: getattr(args, name) for name in ("input", "array", "language")}
    settings = load_settings(args.config, given | {"method": DEFAULT_METHOD})
    load_vocabulary(settings["command_recognizer"].language)
    if args.folder:
        takes, notes = from_folder(args.folder, settings)
    else:
        takes, notes = _at_the_chair(args, settings), []
    sifted = sift(takes, settings["command_recognizer"])
    if not sifted.takes:
        raise UserError(" ".join(["no take is left to learn from.", *notes, *sifted.notes]))
    write_new(args.out, encode_profile(sifted.takes), args.replace, private=True)
    print(*notes, sifted.summary(), f"Wrote {args.out}; use it with --voice.", sep="\n")
    return 0


def chosen_commands(names: Sequence[str], takes: int) -> list[str]:
    check_labels(commands := list(dict.fromkeys(names)))
    if len(commands) * takes > MOST_TAKES:
        raise UserError(f"a profile holds {MOST_TAKES} takes: choose fewer commands or --takes")
    return commands


def _at_the_chair(args: Namespace, settings: NodeSettings) -> dict[str, Take]:
    if settings["mic_array_driver"].recording:
        raise UserError("--input must be a sound card; for recorded takes, use --from")
    takes: dict[tuple[str, int], Take] = {}
    count = args.takes or TAKES

    def ask(command: str, *numbers: int) -> None:
        numbers = numbers or tuple(range(1, count + 1))
        for number, take, _ in from_rider(command, numbers, count, settings):
            takes[command, number] = take

    for command in chosen_commands(args.commands or USUAL, count):
        ask(command)
    for _ in range(_ROUNDS if takes else 0):
        found = review([*takes.values()], settings["command_recognizer"])
        if found.odd:
            print("One take was unlike the others.")
            ask(*[*takes][found.odd[0]])
        elif found.alike:
            command, other = sorted(found.alike[0], key=STOP.__eq__)
            print(f"The chair cannot tell {command} from {other}. {suggestion(command)}")
            ask(command)
        else:
            break
    return {f"take {number} of {command}": take for (command, number), take in takes.items()}
