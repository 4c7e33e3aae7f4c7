"""`wheelchair-voice check`: test the microphones and the port, without moving the chair."""

from argparse import Namespace
from statistics import mode

import numpy as np

from mic_array_driver.screening import NO_ARRAY, Screening
from mic_array_driver.settings import DriverSettings
from sound_localizer.zone_model import ZoneModel
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, Real
from wheelchair_core.errors import UserError
from wheelchair_core.geometry import MicArray
from wheelchair_core.zones import Zone
from wheelchair_fitting.microphones.faults import channel_faults, levels_dbfs
from wheelchair_fitting.microphones.listen import listen
from wheelchair_fitting.microphones.survey import survey
from wheelchair_fitting.microphones.wiring import find_wiring
from wheelchair_fitting.port_check import check_port

_PROMPTS = {
    "The rider: please say a few words, with pauses": 8.0,
    "The helper: please do the same, from a metre to the rider's LEFT": 8.0,
}
WILL_NOT_DRIVE = "This array cannot tell the rider from someone behind them, so it will not drive."
_PLACES = {
    Zone.SHOULDER: "over the shoulder",
    Zone.FRONT: "leaning in from the front",
    Zone.BEHIND: "behind",
    Zone.BESIDE: "beside",
    Zone.FAR: "further off",
    Zone.ABOVE: "the ceiling",
    Zone.BELOW: "under the seat",
}
_CONFUSED = 0.05  # From this share of a zone, it is named.
_SCREENED = 150  # blocks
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
        driver = settings["mic_array_driver"]
        faults += check_array(array, driver, listen(driver, array.channels, _PROMPTS))
    except UserError as error:
        faults.append(str(error))
    if faults:
        raise UserError("; ".join(faults))
    print("No fault found.")
    return 0


def _is_upmix(driver: DriverSettings, audio: Real) -> bool:
    screening, starts = Screening(driver), range(0, len(audio) - BLOCK, BLOCK)[:_SCREENED]
    return mode(screening.fault(audio[start : start + BLOCK]) for start in starts) == NO_ARRAY


def check_array(array: MicArray, driver: DriverSettings, audio: Real) -> list[str]:
    """Print what the array hears, and give its faults."""
    print("Levels in dBFS:", *(f"{level:.0f}" for level in levels_dbfs(audio)))
    if not array.tells_rider_apart:
        print(WILL_NOT_DRIVE)
    shares = ZoneModel(array).confusions()
    if places := [f"{_PLACES[z]} ({s:.0%})" for z, s in shares.items() if s >= _CONFUSED]:
        print(f"By delays alone, it cannot tell the rider from these places: {', '.join(places)}.")
    else:
        print("By delays alone, it tells the rider from every other place.")
    heard = survey(audio)
    faults = channel_faults(audio, heard)
    if len(faults) != 1 and _is_upmix(driver, audio):  # One copied channel is named as such.
        return [NO_ARRAY]
    if faults:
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
