"""Exact values: JSON's shapes, where `1`, `1.0` and `true` differ and all NaNs are equal."""

import json
import marshal
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

INT64 = range(-(2**63), 2**63)
MAX_DEPTH = 100


@dataclass(frozen=True)
class Foreign:
    """Stands where there is no plain value, and equals nothing."""

    description: str


ABSENT = Foreign("nothing")


@dataclass(frozen=True)
class Mismatch:
    path: str
    expected: Any
    actual: Any


def first_mismatch(expected: Any, actual: Any) -> Mismatch | None:
    """Where two values first part, with a path such as `[0].layers`; None if they are the same."""
    kind = type(expected)
    if kind is not type(actual) or kind is Foreign:
        return Mismatch("", expected, actual)
    if kind is list:
        return _list_mismatch(expected, actual)
    if kind is dict:
        return _dict_mismatch(expected, actual)
    same = _same_float(expected, actual) if kind is float else expected == actual
    return None if same else Mismatch("", expected, actual)


def is_surely_same(one: Any, other: Any) -> bool:
    """Far quicker than `first_mismatch`, but may say no to equal values, such as keys in another order."""
    try:
        # Version 2 writes every type and bit, and nothing about which objects are shared.
        return marshal.dumps(one, 2) == marshal.dumps(other, 2)
    except ValueError:
        return False


def show(value: Any, indent: int | None = None) -> str:
    """The value as a call file would spell it."""
    if isinstance(value, Foreign):
        return f"<{value.description}>"
    return json.dumps(value, ensure_ascii=False, indent=indent, default=repr)


def show_briefly(value: Any, limit: int = 300) -> str:
    text = show(value)
    return text if len(text) <= limit else f"{text[:limit]}... ({len(text)} characters)"


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [map_strings(item, change) for item in value]
    if isinstance(value, dict):
        return {key: map_strings(item, change) for key, item in value.items()}
    return value


def _same_float(one: float, other: float) -> bool:
    if math.isnan(one):
        return math.isnan(other)
    return one == other and math.copysign(1, one) == math.copysign(1, other)


def _list_mismatch(expected: list[Any], actual: list[Any]) -> Mismatch | None:
    for index, (one, other) in enumerate(zip(expected, actual, strict=False)):
        if found := first_mismatch(one, other):
            return Mismatch(f"[{index}]{found.path}", found.expected, found.actual)
    if len(expected) > len(actual):
        return Mismatch(f"[{len(actual)}]", expected[len(actual)], ABSENT)
    if len(expected) < len(actual):
        return Mismatch(f"[{len(expected)}]", ABSENT, actual[len(expected)])
    return None


def _dict_mismatch(expected: dict[str, Any], actual: dict[str, Any]) -> Mismatch | None:
    for key in expected | actual:
        if found := first_mismatch(expected.get(key, ABSENT), actual.get(key, ABSENT)):
            step = f".{key}" if key.isidentifier() else f"[{show(key)}]"
            return Mismatch(step + found.path, found.expected, found.actual)
    return None
