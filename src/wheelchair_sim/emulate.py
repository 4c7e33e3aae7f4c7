"""`wheelchair-voice emulate`: a motor controller to rehearse `fit-wheels` and a first drive on."""

import argparse
import time

from wheel_controller.settings import POWER_PROTOCOLS
from wheelchair_bringup.signals import catch_signals
from wheelchair_core.errors import UserError
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.emulators.base import Motors
from wheelchair_sim.speedometer import Speedometer

MISWIRED = Motors(crossed=True, signs=(1, -1), friction=0.08, top_speed=1.6)


def main(args: argparse.Namespace) -> int:
    if args.miswired and args.protocol not in POWER_PROTOCOLS:
        raise UserError(f"only a {' or '.join(POWER_PROTOCOLS)} has motors for you to wire")
    if args.port.is_symlink() or args.port.exists():
        raise UserError(f"{args.port}: exists already; give a new name for the emulated port")
    if not args.port.parent.is_dir():
        raise UserError(f"{args.port.parent}: no such folder")
    signals = catch_signals()
    with EMULATORS[args.protocol](args.port) as chair:
        if args.miswired:
            chair.motors = MISWIRED
        print(f"An emulated {args.protocol} is on {args.port}, until Ctrl-C.", flush=True)
        speedometer = Speedometer(chair)
        while not signals:
            chair.serve_once()
            for line in speedometer.news(time.monotonic()):
                print(line, flush=True)
    return 0
