"""The short test at the end of `setup`, and what it means in plain words."""

from collections import defaultdict
from pathlib import Path

from command_recognizer.profile import IGNORE
from wheelchair_core.commands import CALMING, STOP
from wheelchair_fitting.enrolment.sources import check_labels, labelled_clips
from wheelchair_fitting.setup.recordings import HELPER
from wheelchair_replay.chain import NodeSettings, decisions


def shortfalls(folder: Path, settings: NodeSettings) -> list[str]:
    """Hear each recording in FOLDER/NAME/ as the chair would, and print the results. Gives what
    must be put right: a missed stop, a false move, or a command that was never obeyed."""
    clips, heard = labelled_clips(folder), defaultdict(list)
    check_labels({*clips.values()} - {HELPER})
    for path, name in clips.items():
        heard[name].append({each.command for _, each in decisions(path, settings) if each.command})
    found = [] if STOP in heard else ["the rider's stop was not tested"]
    for name, tries in heard.items():
        false = sorted(set().union(*tries) - {name, *CALMING})
        if name in (HELPER, IGNORE):
            print(f"  {name}: {'moved the chair' if false else 'moved nothing'}")
        else:
            obeyed = sum(each == {name} for each in tries)
            print(f"  {name}: obeyed {obeyed} of {len(tries)} times")
            if obeyed < (len(tries) if name == STOP else 1):
                found.append(f"{name} was missed (--redo {name})")
        if false and name == HELPER:
            found.append(
                "the helper moved the chair (measure the array again, or raise rider_margin)"
            )
        elif false:
            found.append(f"{name} was taken for {false[0]} (--redo {name} {false[0]})")
    return found
