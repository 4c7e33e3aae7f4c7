"""`wheelchair-voice check`: test the microphones and the port, without moving the chair."""

from argparse import Namespace

import numpy as np

from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import Real
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray
from wheelchair_fitting.microphones.faults import channel_faults, levels_dbfs
from wheelchair_fitting.microphones.listen import listen
from wheelchair_fitting.microphones.survey import survey
from wheelchair_fitting.microphones.wiring import find_wiring
from wheelchair_fitting.port_check import check_port

_PROMPTS = {
    "The rider: please say a few words, with pauses": 8.0,
    "The helper: please do the same, from a metre to the rider's LEFT": 8.0,
}
_FEWEST_PIECES = 3
_ASTRAY_M = 0.15  # outside the rider's area


def main(args: Namespace) -> int:
    given = {name: getattr(args, name) for name in ("input", "array", "port", "protocol")}
    settings = load_settings(args.config, given)
    array = settings["sound_localizer"].mic_array()
    faults = []
    if settings["wheel_controller"].port:
        try:
            print(check_port(settings["wheel_controller"]))
        except UserError as error:
            faults.append(str(error))
    try:
        faults += _check_array(
            array, listen(settings["mic_array_driver"], array.channels, _PROMPTS)
        )
    except UserError as error:
        faults.append(str(error))
    if faults:
        raise UserError("; ".join(faults))
    print("No fault found.")
    return 0


def _check_array(array: MicArray, audio: Real) -> list[str]:
    print("Levels in dBFS:", *(f"{level:.0f}" for level in levels_dbfs(audio)))
    if not array.tells_rider_apart:
        print("This array cannot tell the rider from someone behind them, so it will not drive.")
    heard = survey(audio)
    if faults := channel_faults(audio, heard):
        return faults
    if len(heard.paths) < _FEWEST_PIECES:
        return ["too little speech was heard to check the channels' order: try a quieter place"]
    wiring = find_wiring(array, heard)
    if wiring.faults:
        return [", or ".join(wiring.faults)]
    if not wiring.helper:
        print("Nobody spoke from the side, so a swap of left and right would not show.")
    near = wiring.places[array.outside_area(wiring.places) < _ASTRAY_M]
    if not len(near):
        return ["no voice came from the rider's area: measure the array again"]
    print("The rider is near x {:.2f}, y {:.2f}, z {:.2f} m.".format(*np.median(near, axis=0)))
    return []
