"""Whether the rider's words could ever drive a chair with these settings."""

from collections.abc import Collection

from wheel_controller.settings import DriveSettings
from wheel_controller.state import Way
from wheelchair_core.commands import ACTION, PLACE, WAKE
from wheelchair_core.errors import UserError

_MOVES = (*Way, "nudge_left", "nudge_right", "turn_around")


def check_commands(commands: Collection[str], settings: DriveSettings) -> None:
    """Raise a UserError if the chair would ignore the commands that can be heard, for ever."""
    useful = any(each in _MOVES or each.startswith((ACTION, PLACE)) for each in commands)
    if useful and WAKE not in commands and not settings.awake:
        raise UserError(
            "there is no word for wake, so the chair would sleep for ever: add one, or set awake"
        )
    if not useful and settings.cmd_vel_in == "none":
        raise UserError("there is no word that moves the chair, and cmd_vel_in is not set")
    for command in commands:
        if command.startswith(PLACE) and (name := command[len(PLACE) :]) not in settings.poses:
            raise UserError(f"the place {name!r} has no pose: add '{name} X Y HEADING' to places")
