"""Motor controllers on pseudo-terminals, with the time-outs and quirks that their makers describe.

They share no code with the drive's protocols, so that a mistake in either shows.
"""

from wheelchair_sim.emulators.base import Emulator
from wheelchair_sim.emulators.roboteq import RoboteqEmulator
from wheelchair_sim.emulators.sabertooth import SabertoothEmulator
from wheelchair_sim.emulators.whill import WhillEmulator

EMULATORS: dict[str, type[Emulator]] = {
    "whill": WhillEmulator,
    "roboteq": RoboteqEmulator,
    "sabertooth": SabertoothEmulator,
}
