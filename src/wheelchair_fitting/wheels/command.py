"""The procedure, joined to the terminal, the serial line and the config file."""

import argparse
import sys
import termios
import time
from collections.abc import Mapping
from functools import partial
from io import BytesIO
from pathlib import Path

from ruamel.yaml import YAML

from wheel_controller.drive import STEP_S
from wheel_controller.link import is_emulated
from wheel_controller.motion import Wheels
from wheel_controller.settings import POWER_PROTOCOLS, DriveSettings
from wheel_controller.store import engaged
from wheelchair_bringup.config import load_settings, node_of
from wheelchair_core.errors import UserError
from wheelchair_core.ros.names import CONTROLLER
from wheelchair_core.settings import Value
from wheelchair_fitting.new_file import check_new, write_new
from wheelchair_fitting.port_check import connect
from wheelchair_fitting.wheels.procedure import Procedure, unfitted


def main(args: argparse.Namespace) -> int:
    config = args.config.resolve()
    given = {"port": args.port, "protocol": args.protocol}
    settings = load_settings(args.config if config.exists() else None, given)[CONTROLLER]
    if settings.protocol not in POWER_PROTOCOLS:
        raise UserError(f"only a {' or '.join(POWER_PROTOCOLS)} needs fitting: give --protocol")
    check_new(config, replace=True)
    raw = unfitted(settings)
    connect(raw).leave(time.sleep)
    fitted = Procedure(partial(_drive, raw), _ask).fit(settings)
    fitted["rehearsed"] = is_emulated(settings.port)
    print(*(f"{name}: {value}" for name, value in fitted.items()), sep="\n")
    _save(config, {"port": settings.port, "protocol": settings.protocol} | fitted)
    print(f"Saved in {args.config}. Give it to `run` with --config, or to the launch file.")
    return 0


def _ask(question: str) -> str:
    if sys.stdin.isatty():  # a key that was pressed twice must not start the next run
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    try:
        return input(f"{question} ")
    except EOFError:
        raise UserError("no answer came, and nothing was saved") from None


def _drive(raw: DriveSettings, powers: tuple[float, float], seconds: float) -> None:
    """However this ends, the motors are stopped: by us, or else by the controller's time-out."""
    for hold in engaged(raw.state_dir):
        raise UserError(f"the chair is held ({hold}): lift that first")
    link = connect(raw)
    try:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            link.listen(now)
            if fault := link.fault(now):
                raise UserError(fault)
            link.drive(Wheels(*powers), now)
            time.sleep(min(STEP_S, end - now))
    finally:
        link.leave(time.sleep)


def _save(config: Path, values: Mapping[str, Value]) -> None:
    """Keeps the file's comments and other settings, and replaces it whole or not at all."""
    yaml = YAML()
    yaml.preserve_quotes = True
    content = yaml.load(config.read_bytes()) if config.exists() else {}
    key = next((key for key in reversed(content) if node_of(key) == CONTROLLER), CONTROLLER)
    section = content.setdefault(key, {})
    section["ros__parameters"] = section.get("ros__parameters") or {}
    section["ros__parameters"].update(values)
    yaml.dump(content, text := BytesIO())
    write_new(config, text.getvalue(), replace=True)
