"""Markers for `Annotated[...]`, which narrow the type of a field or of its elements."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any

from gdsource.resources.problems import did_you_mean, quote


class Constraint(ABC):
    @abstractmethod
    def fault(self, value: Any) -> str | None:
        """Why a value of the right type is out of range, or None if it is not."""


@dataclass(frozen=True)
class Range(Constraint):
    """Both ends are included, and None leaves one open. A vector is checked part by part."""

    low: float | None = None
    high: float | None = None

    def fault(self, value: Any) -> str | None:
        if isinstance(value, tuple):
            return next(filter(None, map(self.fault, value)), None)
        if (self.low is None or value >= self.low) and (self.high is None or value <= self.high):
            return None
        if self.high is None:
            return f"must be at least {self.low}, not {value}"
        if self.low is None:
            return f"must be at most {self.high}, not {value}"
        return f"must be in {self.low}..{self.high}, not {value}"


@dataclass(frozen=True, init=False)
class OneOf(Constraint):
    """A closed list of strings or of numbers, as `@export_enum` gives."""

    choices: tuple[object, ...]

    def __init__(self, *choices: object) -> None:
        object.__setattr__(self, "choices", choices)

    def fault(self, value: Any) -> str | None:
        if value in self.choices:
            return None
        hint = did_you_mean(value, map(str, self.choices)) if isinstance(value, str) else ""
        return f"must be one of {', '.join(map(_show, self.choices))}, not {_show(value)}{hint}"


@dataclass(frozen=True)
class Unset(Constraint):
    """The value that means "not filled in". As a field's default, it makes the field required."""

    value: object

    def fault(self, value: Any) -> str | None:
        if value != self.value:
            return None
        return (
            "must not be empty"
            if value in ("", ())
            else f"must be set to something other than {_show(value)}"
        )


@dataclass(frozen=True)
class EngineType:
    """The engine's type, where one Python type stands for several: a StringName, a packed array."""

    name: str


Name = Annotated[str, EngineType("StringName")]
"""A StringName in the engine, and a plain str here."""


def _show(value: object) -> str:
    if isinstance(value, Enum):
        return f"{value.value} ({value.name})"
    return quote(value) if isinstance(value, str) else str(value)
