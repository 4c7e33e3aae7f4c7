"""The names of the commands, which are the same in every language."""

STOP, WAKE = "stop", "wake"
CALMING = (STOP, "slower", "sleep")  # hearing one of these by mistake moves nothing
COMMANDS = ("forward", "backward", "left", "right", "faster", WAKE, *CALMING)
