"""The drive's state in English, for the log, /diagnostics and the command line."""

from wheel_controller.state import Driver, DriveState, Halt, Outcome, StopButton, Verdict


def describe(state: DriveState) -> str:
    if state.hold:
        return ": ".join(filter(None, ("held", state.hold, state.hold_detail)))
    if state.driver is Driver.NAVIGATION:
        return f"moving to {state.place} ({pace(state)})"
    if state.driver is Driver.OTHER_SOURCE:
        return f"moving by {state.driver}"
    if state.driver:
        return f"moving {doing(state)} ({pace(state)})"
    outlook = f"next: {pace(state)}" if state.awake else "asleep"
    return f"{': '.join(filter(None, ('stopped', stopped_by(state))))} ({outlook})"


def doing(state: DriveState) -> str:
    return " and ".join(way for way in (state.travel, state.turn) if way)


def pace(state: DriveState) -> str:
    return "step mode" if state.step_mode else f"{state.pace:g} m/s"


def stopped_by(state: DriveState) -> str:
    """Why the last move ended, where that needs saying."""
    if state.halt in (None, Halt.ARRIVED):
        return ""
    return str(state.halt_hold or state.halt)


def refusal(verdict: Verdict) -> str:
    """Empty unless a command did something other than what it says."""
    if verdict.outcome is Outcome.ONLY_STOPPED and verdict.command:
        return f'"{verdict.command}" {verdict.outcome}: it {verdict.reason}'
    return f'"{verdict.command}" {verdict.reason}' if verdict.outcome is Outcome.REFUSED else ""


def warnings(state: DriveState) -> list[str]:
    """What someone should see to, though it does not hold the chair."""
    found = {
        "nothing is connected: no port is set, and nothing reads cmd_vel": not state.connected,
        "emergency_stop has lost its publisher": state.stop_button is StopButton.LOST,
        f"the battery is low: {state.battery_percent}%": state.battery_low,
        "cmd_vel_in is shut out until it has returned to zero": state.source_waiting,
    }
    return [text for text, applies in found.items() if applies]
