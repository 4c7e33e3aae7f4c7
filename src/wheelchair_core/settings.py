"""Settings, each declared once. Validation, ROS parameters and the docs' table derive from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any, Self

from wheelchair_core.errors import UserError

Value = bool | int | float | str

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Setting:
    """What is known about one setting. Its type is that of its default.

    One that is `fixed` cannot be changed while its node is running.
    """

    default: Value
    description: str
    unit: str = ""
    limits: tuple[float, float] | None = None
    choices: tuple[Value, ...] = ()
    fixed: bool = False

    def checked(self, name: str, value: object) -> Value:
        """`value` in the setting's own type, or a UserError that says what is allowed."""
        kind = type(self.default)
        if kind is float and type(value) is int:
            value = float(value)
        if value is None:
            raise UserError(f"{name} has no value: give it {_KINDS[kind]}, or remove the line")
        if not isinstance(value, Value) or type(value) is not kind:
            found = f"the text {value!r}" if isinstance(value, str) else repr(value)
            raise UserError(f"{name} must be {_KINDS[kind]}, not {found}")
        if self.choices and value not in self.choices:
            choices = ", ".join(map(str, self.choices))
            raise UserError(f"{name} must be one of {choices}, not {value!r}")
        if self.limits and not self.limits[0] <= float(value) <= self.limits[1]:
            allowed = f"{self.limits[0]:g} to {self.limits[1]:g} {self.unit}".strip()
            raise UserError(f"{name} must be from {allowed}, not {value}")
        return value


def setting[V: (bool, int, float, str)](
    default: V,
    description: str,
    unit: str = "",
    limits: tuple[float, float] | None = None,
    choices: tuple[V, ...] = (),
    fixed: bool = False,
) -> V:
    """Declare a field of a `Settings` dataclass."""
    declared = Setting(default, description, unit, limits, choices, fixed)
    return field(default=default, metadata={"setting": declared})


def reject_unknown(names: Iterable[object], known: Iterable[str], what: str) -> None:
    """Raise a UserError for the first name that is not known, suggesting the nearest that is."""
    known = list(known)
    for name in names:
        if name not in known:
            close = get_close_matches(str(name), known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"expected {', '.join(known)}"
            raise UserError(f"unknown {what} {name!r}: {hint}")


@dataclass(frozen=True)
class Settings:
    """Base of each stage's settings. An instance is always valid."""

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            object.__setattr__(self, name, declared.checked(name, getattr(self, name)))

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> Self:
        reject_unknown(values, cls.declared(), "setting")
        return cls(**values)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these values, for a node that is running."""
        new = replace(self, **values)
        for name, declared in self.declared().items():
            if declared.fixed and getattr(new, name) != getattr(self, name):
                raise UserError(f"{name} is read when the node starts, and cannot be changed now")
        return new


DEFAULT_METHOD = "neural"
PAPER_METHODS = ("single", "single+fc", "array", "paper")  # the paper's A to D


@dataclass(frozen=True)
class MethodSettings(Settings):
    """For every stage that depends on the method. All must be given the same one."""

    method: str = setting(
        DEFAULT_METHOD,
        "How to hear: our own method, or the paper's A to D, which are for comparison only.",
        choices=(DEFAULT_METHOD, *PAPER_METHODS),
        fixed=True,
    )

    @property
    def follows_paper(self) -> bool:
        return self.method in PAPER_METHODS


@dataclass(frozen=True)
class ArraySettings(Settings):
    """For every stage that depends on where the microphones are."""

    array: str = setting(
        "paper",
        "An array file, or the name of a preset. With wrong positions the rider is ignored.",
        fixed=True,
    )
