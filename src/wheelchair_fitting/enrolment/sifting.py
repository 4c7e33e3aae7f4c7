"""Making the best profile that a set of takes allows, and saying what was set aside."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from command_recognizer.profile import IGNORE, Take
from command_recognizer.settings import RecognizerSettings
from wheelchair_core.commands import STOP, WAKE
from wheelchair_fitting.enrolment.review import review
from wheelchair_fitting.enrolment.takes import FEWEST_TAKES

_POOR = 0.75  # Where a smaller share is expected to be obeyed, another word is suggested.

# These are long, and unlike each other and the stock words.
_SUGGESTIONS = {
    "forward": "go ahead",
    "backward": "reverse",
    "left": "port side",
    "right": "starboard",
    "faster": "hurry up",
    "slower": "easy does it",
    "sleep": "good night",
    WAKE: "okay computer",
    STOP: "brake",
}


@dataclass(frozen=True)
class Sifted:
    """`notes` say what was set aside and why. `accuracy` is each command's share obeyed."""

    takes: list[Take]
    notes: list[str]
    accuracy: dict[str, float]

    def summary(self) -> str:
        lines = [*self.notes]
        if self.accuracy:
            lines.append("Expect these shares to be obeyed in moderate noise:")
            lines += [f"  {command}: {share:.0%}" for command, share in self.accuracy.items()]
        if STOP not in self.accuracy:
            lines.append("No stop was enrolled: make sure that the rider can say the stock one.")
        return "\n".join(lines)


def sift(named: Mapping[str, Take], settings: RecognizerSettings) -> Sifted:
    """`named` has each take under the name by which the user knows it.

    Of two commands that are too alike, neither is kept, since either could go the wrong way; but a
    stop always is. Such a command keeps its stock words.
    """
    kept, notes = dict(named), []
    while kept:
        names, found = [*kept], review([*kept.values()], settings)
        if found.odd or found.lookalikes:
            for number in found.odd:
                notes.append(f"Set aside {names[number]}: unlike the other takes of its word.")
            for number, command in found.lookalikes.items():
                notes.append(
                    f"Set aside {names[number]}: it sounds just like {command}, and may be taken "
                    f"for it. {suggestion(command)}"
                )
            aside = {names[number] for number in (*found.odd, *found.lookalikes)}
        elif found.alike:
            pair = sorted(found.alike[0], key=STOP.__eq__)
            dropped = sorted({*pair} - {STOP} & {take.command for take in kept.values()})
            notes.append(
                f"The chair cannot tell {pair[0]} from {pair[1]}, so the takes of "
                f"{' and '.join(dropped)} are set aside. {suggestion(pair[0])}"
            )
            aside = {name for name, take in kept.items() if take.command in dropped}
        else:
            counts = Counter(take.command for take in kept.values() if take.command != IGNORE)
            for command in (each for each, count in counts.items() if count < FEWEST_TAKES):
                notes.append(f"{command} has fewer than {FEWEST_TAKES} takes: more would help.")
            for command in (each for each, share in found.accuracy.items() if share < _POOR):
                notes.append(f"{command} will often be missed. {suggestion(command)}")
            return Sifted([*kept.values()], notes, found.accuracy)
        kept = {name: take for name, take in kept.items() if name not in aside}
    return Sifted([], notes, {})


def suggestion(command: str) -> str:
    example = f', such as "{_SUGGESTIONS[command]}"' if command in _SUGGESTIONS else ""
    return f"Choose a longer word or another sound for {command}{example}."
