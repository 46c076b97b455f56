"""Shrinking may only use arguments that the cases themselves used.

Two sound implementations often differ on inputs that no caller makes. A shrinker that invented one could slip
from the bug that was found to such a difference.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from gdsmoke.calls.steps import CallCase, Step
from gdsmoke.calls.values import Form, map_leaves, show

_SIMPLEST_TRIED = 4


class KnownInputs:
    def __init__(self, cases: Iterable[CallCase]) -> None:
        self._members: dict[tuple[object, ...], _MemberInputs] = {}
        for step in dict.fromkeys(step for case in cases for step in case.steps):
            self._of(step).add(_template(step))

    def has(self, step: Step) -> bool:
        return show(_template(step)) in self._of(step).templates

    def simplest(self, step: Step) -> list[Step]:
        return [_filled(step, template) for template in self._of(step).by_weight[:_SIMPLEST_TRIED]]

    def simpler_values(self, step: Step, position: int) -> list[Any]:
        """Gives the simplest values of that argument, and some that come ever closer to the step's own."""
        limit = weight(step.args[position])
        groups = self._of(step).by_argument.get(position, {}).values()
        values = sorted(
            (value for group in groups if weight(value := group[0][position]) < limit), key=weight
        )
        closer = [
            len(values) - 1 - (len(values) >> shift) for shift in range(1, len(values).bit_length() + 1)
        ]
        return [values[index] for index in sorted({*range(_SIMPLEST_TRIED), *closer}) if index < len(values)]

    def with_argument(self, step: Step, position: int, value: Any) -> Step | None:
        """Gives the step with that argument, and with the others as they are if that input is known."""
        wanted = _template(step)
        wanted[position] = value
        if show(wanted) in self._of(step).templates:
            return _filled(step, wanted)
        group = self._of(step).by_argument.get(position, {}).get(show(value))
        return _filled(step, group[0]) if group else None

    def _of(self, step: Step) -> "_MemberInputs":
        key = step.action, step.member, *map(kind_of_name, dict.fromkeys(step.used_names))
        if key not in self._members:
            self._members[key] = _MemberInputs()
        return self._members[key]


class _MemberInputs:
    """Holds the argument lists of one method or property."""

    def __init__(self) -> None:
        self.templates: dict[str, list[Any]] = {}

    def add(self, template: list[Any]) -> None:
        self.templates.setdefault(show(template), template)

    @cached_property
    def by_weight(self) -> list[list[Any]]:
        return sorted(self.templates.values(), key=weight)

    @cached_property
    def by_argument(self) -> dict[int, dict[str, list[list[Any]]]]:
        index: dict[int, dict[str, list[list[Any]]]] = {}
        for template in self.by_weight:
            for position, value in enumerate(template):
                index.setdefault(position, {}).setdefault(show(value), []).append(template)
        return index


def kind_of_name(name: str) -> str:
    """Objects of one kind are named alike, as `unit_1` and `unit_2` are."""
    return re.sub(r"_?\d+$", "", name)


def weight(value: Any) -> float:
    """Measures how hard a value is to read."""
    if isinstance(value, Form):
        return 1 if value.tag == "ref" else 1 + weight(value.data)
    if isinstance(value, list | dict):
        return 1 + sum(1 + weight(item) for item in (value.values() if isinstance(value, dict) else value))
    if isinstance(value, int):
        return math.log2(abs(value) + 1) + (value < 0) / 2
    return len(show(value)) + (isinstance(value, float) and value != 0)


def _template(step: Step) -> list[Any]:
    """Numbers the step's objects in order, so that the same input is known again on other objects."""
    names = list(dict.fromkeys(step.used_names))
    return list(
        map_leaves(
            step.args, lambda leaf: Form("ref", names.index(leaf.data)) if isinstance(leaf, Form) else leaf
        )
    )


def _filled(step: Step, template: list[Any]) -> Step:
    names = list(dict.fromkeys(step.used_names))
    args = map_leaves(
        template, lambda leaf: Form("ref", names[leaf.data]) if isinstance(leaf, Form) else leaf
    )
    return replace(step, args=args)
