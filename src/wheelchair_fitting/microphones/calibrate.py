"""`wheelchair-voice calibrate`: an array file that is fitted to the rider's voice."""

from argparse import Namespace

import numpy as np

from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import Real
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray, load_array
from wheelchair_fitting.microphones.check import WILL_NOT_DRIVE
from wheelchair_fitting.microphones.faults import channel_faults
from wheelchair_fitting.microphones.listen import listen
from wheelchair_fitting.microphones.placement import fit_array
from wheelchair_fitting.microphones.survey import survey
from wheelchair_fitting.microphones.wiring import find_wiring
from wheelchair_fitting.new_file import check_new, write_new

_PROMPTS = {
    "The rider alone: please talk or read aloud, sitting as usual": 20.0,
    "Go on, leaning and turning as far as you do when driving": 20.0,
}


def main(args: Namespace) -> int:
    check_new(args.out, args.replace)
    driver = load_settings(args.config, {"input": args.input, "array": args.array})[
        "mic_array_driver"
    ]
    array = load_array(driver.array)
    audio = listen(driver, array.channels, _PROMPTS)
    heard = survey(audio)
    if faults := channel_faults(audio, heard):
        raise UserError("; ".join(faults))
    if len(heard.paths) and (faults := find_wiring(array, heard).faults):
        raise UserError(", or ".join(faults))
    fitted = fit_array(array, heard, {})
    write_new(args.out, as_yaml(fitted, "From wheelchair-voice calibrate.").encode(), args.replace)
    print(describe_fit(array, fitted))
    print(f"Wrote {args.out}; use it with --array.")
    return 0


def describe_fit(array: MicArray, fitted: MicArray) -> str:
    moved_m = np.linalg.norm(fitted.microphones - array.microphones, axis=1).max()
    lines = [
        f"Microphones moved by up to {100 * moved_m:.1f} cm.",
        f"The rider's area moved by {100 * np.linalg.norm(fitted.mouth - array.mouth):.1f} cm.",
        f"Gains are up to {np.ptp(fitted.gains_db):.1f} dB apart.",
    ]
    return "\n".join(lines if fitted.tells_rider_apart else [*lines, WILL_NOT_DRIVE])


def as_yaml(array: MicArray, origin: str) -> str:
    def row(values: Real, decimals: int) -> str:
        return f"[{', '.join(f'{value:.{decimals}f}' for value in values)}]"

    lines = [
        f"# {origin} Metres in base_link: x forward, y left, z up.",
        "microphones:",
        *(f"  - {row(place, 4)}" for place in array.microphones),
        f"gains_db: {row(array.gains_db, 1)}",
        f"user_area: {{min: {row(array.area_min, 3)}, max: {row(array.area_max, 3)}}}",
        f"doubt: {array.doubt}",
    ]
    return "\n".join(lines) + "\n"
