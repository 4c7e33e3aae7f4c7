"""Trying the motor controller's port, without moving the chair."""

import time

from wheel_controller.drive import STEP_S
from wheel_controller.link import Link, check_access, is_emulated
from wheel_controller.motion import STILL
from wheel_controller.settings import DriveSettings
from wheel_controller.store import engaged
from wheelchair_core.errors import UserError

_PATIENCE_S = 3.0
_STEADY_STEPS = 5


def connect(settings: DriveSettings) -> Link:
    """A link that is ready and has been sent nothing but zero speed, or else a UserError."""
    if not settings.port:
        raise UserError("no port is set: give --port and --protocol")
    check_access(settings.port)
    link = Link(settings, time.monotonic)
    link.protocol.may_switch_on = not engaged(settings.state_dir)
    deadline, steady = time.monotonic() + _PATIENCE_S, 0
    while steady < _STEADY_STEPS:
        link.listen(now := time.monotonic())
        link.drive(STILL, now)
        steady = 0 if (fault := link.fault(now)) else steady + 1
        if fault and now > deadline:
            link.close()
            raise UserError(fault if settings.port in fault else f"{settings.port}: {fault}")
        time.sleep(STEP_S)
    return link


def check_port(settings: DriveSettings) -> str:
    """One line on what was found at the port. Raises a UserError if the drive could not use it."""
    link = connect(settings)
    battery = link.protocol.battery_percent(time.monotonic())
    link.leave(time.sleep)
    if link.protocol.confirms:
        found = [f"the {settings.protocol} answers"]
    else:
        found = [f"open, but unconfirmed: a {settings.protocol} never answers"]
    if battery is not None:
        found.append(f"battery_percent {battery}")
    if settings.needs_fitting and not is_emulated(settings.port):
        found.append("run wheelchair-voice fit-wheels before driving")
    return f"{settings.port}: {'; '.join(found)}"
