"""The names of the commands, which are the same in every language."""

STOP, WAKE, SLEEP = "stop", "wake", "sleep"
CALMING = (STOP, "slower", SLEEP, "step_mode")  # hearing one of these by mistake moves nothing
COMMANDS = (
    *("forward", "backward", "left", "right", "faster", WAKE, *CALMING),
    *("nudge_left", "nudge_right", "turn_around", "travel_mode", "resume"),
)
# A command of the user's own is one of these, followed by the name that their vocabulary gives it.
ACTION, PLACE = "action:", "place:"
