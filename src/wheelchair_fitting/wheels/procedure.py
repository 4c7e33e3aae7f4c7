"""The guided procedure. It is given the motors and the fitter's answers, and touches neither."""

from collections.abc import Callable
from dataclasses import asdict, replace
from math import degrees, nan

from wheel_controller.motion import Wheels
from wheel_controller.power import motor_powers
from wheel_controller.settings import DriveSettings
from wheelchair_core.errors import UserError
from wheelchair_core.settings import Value

FITTED = (
    *("swap_wheels", "reverse_left", "reverse_right", "dead_band", "full_power_speed"),
    *("track_width", "veer", "wheels_fitted"),
)
_POWERS = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35)  # tried in turn, until something moves
_PULSE_S = 1.0
_RUN_S = 3.0
_MORE_POWER = 0.08  # at most 0.7 m/s more, on the fastest chair that the settings allow
_SHORTEST_M, _LONGEST_M = 0.1, 5.0
_PROOF_SPEED = 0.3
_TOLERANCE = 0.15
_VEER_RUN_S = 10.0
_WIDEST_M = 0.7  # of drift in that run: the most that `veer` can trim


def unfitted(settings: DriveSettings) -> DriveSettings:
    """Settings in which each wheel's speed goes to its motor unchanged, as a share of power."""
    wiring = {"swap_wheels": False, "reverse_left": False, "reverse_right": False}
    return settings.from_mapping(
        asdict(settings) | wiring | {"dead_band": 0.0, "full_power_speed": 1.0, "veer": 0.0}
    )


class Procedure:
    """`drive` gives the two motors these shares of full power for so many seconds. `ask` shows a
    question and returns the answer."""

    def __init__(
        self, drive: Callable[[tuple[float, float], float], None], ask: Callable[[str], str]
    ) -> None:
        self._drive, self._ask = drive, ask

    def fit(self, settings: DriveSettings) -> dict[str, Value]:
        """The values of the settings in FITTED, or a UserError."""
        self._confirm("The seat is empty, and both driven wheels are off the ground?")
        wired = self._find_wiring(settings)
        track_width = self._metres("From the middle of one driven tyre to the other's?", 0.3, 0.9)
        self._confirm(
            f"Put the chair on level floor, with {_LONGEST_M:g} m clear ahead and a load of the "
            "rider's weight in place of the rider. Keep a hand on the stop switch. Is that done?"
        )
        fitted = replace(self._find_speeds(wired), track_width=track_width, wheels_fitted=True)
        expected = _PROOF_SPEED * _RUN_S
        if abs((metres := self._run(fitted, _PROOF_SPEED)) / expected - 1) > _TOLERANCE:
            raise UserError(
                f"the last run should have been {expected:g} m, not {metres:g} m: check the tyres "
                "and the battery, and start again"
            )
        fitted = self._find_veer(fitted)
        return {name: asdict(fitted)[name] for name in FITTED}

    def _find_wiring(self, settings: DriveSettings) -> DriveSettings:
        """Settings with the right wiring, and still `unfitted` for speed."""
        (first, first_power), (second, second_power) = map(self._find_wheel, (0, 1))
        if first[0] == second[0]:
            raise UserError("both motors seem to turn the same wheel: start again")
        wired = replace(
            unfitted(settings),
            swap_wheels=first[0] == "r",
            reverse_left="lb" in (first, second),
            reverse_right="rb" in (first, second),
        )
        power = max(first_power, second_power)
        self._ask("Press Enter, and both wheels should turn forward.")
        self._drive(motor_powers(Wheels(power, power), wired), _PULSE_S)
        self._confirm("Did both turn forward?")
        return wired

    def _find_wheel(self, motor: int) -> tuple[str, float]:
        for power in _POWERS:
            self._ask(f"Press Enter to give motor {motor + 1} {power:.0%} power for a second.")
            self._drive((0.0, power) if motor else (power, 0.0), _PULSE_S)
            answer = self._choose(
                "Which wheel turned, as seen from the seat? lf: left forward, lb: left backward, "
                "rf: right forward, rb: right backward, n: none",
                ("lf", "lb", "rf", "rb", "n"),
            )
            if answer != "n":
                return answer, power
        raise UserError(
            f"motor {motor + 1} turns nothing: check its wires, the brakes and the stop switch, "
            "and a Sabertooth's address and baud rate"
        )

    def _find_speeds(self, wired: DriveSettings) -> DriveSettings:
        """Two runs give the line from power to speed, and so both of its ends."""
        for power in _POWERS:
            if (short := self._run(wired, power)) >= _SHORTEST_M:
                break
        else:
            raise UserError("the chair does not move: check the brakes and the battery")
        long = self._run(wired, power + _MORE_POWER)
        if long <= short:
            raise UserError("more power must take the chair further: start again")
        slope = (long - short) / _RUN_S / _MORE_POWER
        dead_band = max(power - short / _RUN_S / slope, 0.0)
        top_speed = slope * (1 - dead_band)
        try:
            return replace(
                wired, dead_band=round(dead_band, 3), full_power_speed=round(top_speed, 2)
            )
        except UserError as error:
            raise UserError(f"these distances fit no chair that can be driven: {error}") from error

    def _find_veer(self, fitted: DriveSettings) -> DriveSettings:
        """A veering chair drives on a circle, so it leaves its line by curvature * length² / 2."""
        length = _PROOF_SPEED * _VEER_RUN_S
        self._ask(
            "Roll the chair to the start mark along a straight line on the floor, so that its "
            f"casters trail. Press Enter to drive {length:g} m."
        )
        self._drive(motor_powers(Wheels(_PROOF_SPEED, _PROOF_SPEED), fitted), _VEER_RUN_S)
        question = "How far left of the line is the middle of the axle? To the right is negative."
        drift = self._metres(question, -_WIDEST_M, _WIDEST_M)
        return replace(fitted, veer=round(degrees(2 * drift / length**2), 2))

    def _run(self, settings: DriveSettings, speed: float) -> float:
        self._ask(f"Bring the chair to the start mark. Press Enter to drive for {_RUN_S:g} s.")
        self._drive(motor_powers(Wheels(speed, speed), settings), _RUN_S)
        return self._metres("How far did it go?", 0.0, _LONGEST_M)

    def _confirm(self, question: str) -> None:
        if self._choose(f"{question} yes or no", ("yes", "no")) == "no":
            raise UserError("stopped, and nothing was saved")

    def _choose(self, question: str, answers: tuple[str, ...]) -> str:
        while (answer := self._ask(f"{question}:").strip().lower()) not in answers:
            pass
        return answer

    def _metres(self, question: str, lowest: float, highest: float) -> float:
        while True:
            answer = self._ask(f"{question} In metres, from {lowest:g} to {highest:g}:")
            try:
                metres = float(answer.strip().removesuffix("m").replace(",", "."))
            except ValueError:
                metres = nan
            if lowest <= metres <= highest:
                return metres
