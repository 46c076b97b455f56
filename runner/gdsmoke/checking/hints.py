"""Reads the hints with which the engine describes a property: ranges, enums and the types of items."""

import math
from typing import NamedTuple

from gdsmoke.checking.answers import Declaration

# These are the engine's `Variant.Type` and `PropertyHint`.
TYPE_NAMES = (
    *(
        "Variant",
        "bool",
        "int",
        "float",
        "String",
        "Vector2",
        "Vector2i",
        "Rect2",
        "Rect2i",
        "Vector3",
        "Vector3i",
    ),
    *(
        "Transform2D",
        "Vector4",
        "Vector4i",
        "Plane",
        "Quaternion",
        "AABB",
        "Basis",
        "Transform3D",
        "Projection",
    ),
    *("Color", "StringName", "NodePath", "RID", "Object", "Callable", "Signal", "Dictionary", "Array"),
    *(f"Packed{item}Array" for item in ("Byte", "Int32", "Int64", "Float32", "Float64", "String")),
    *(f"Packed{item}Array" for item in ("Vector2", "Vector3", "Color", "Vector4")),
)
RANGE, ENUM, RESOURCE_TYPE, TYPE_STRING, ARRAY_TYPE, NODE_TYPE, DICTIONARY_TYPE = 1, 2, 17, 23, 31, 34, 38

ANYTHING = Declaration(0)


class Range(NamedTuple):
    """An end that is open is infinite. An angle's ends are in radians, as its value is."""

    low: float
    high: float

    def holds(self, value: float) -> bool:
        # The inspector's steps and 32-bit floats can leave a value just outside.
        return self.low <= value <= self.high or any(
            math.isclose(value, end, rel_tol=1e-5, abs_tol=1e-9) for end in self
        )

    def __str__(self) -> str:
        if math.isinf(self.high):
            return f"at least {self.low:.10g}"
        return (
            f"at most {self.high:.10g}" if math.isinf(self.low) else f"in {self.low:.10g}..{self.high:.10g}"
        )


def name_of_type(declared: Declaration) -> str:
    return TYPE_NAMES[declared.type] if 0 <= declared.type < len(TYPE_NAMES) else "Variant"


def range_of(declared: Declaration) -> Range | None:
    words = [word.strip() for word in declared.hint_string.split(",")] if declared.hint == RANGE else []
    try:
        low, high = sorted(map(float, words[:2]))
    except ValueError:
        return None
    if {"radians", "radians_as_degrees"}.intersection(words):
        low, high = math.radians(low), math.radians(high)
    return Range(-math.inf if "or_less" in words else low, math.inf if "or_greater" in words else high)


def enum_of(declared: Declaration) -> dict[int, str]:
    """Gives the names of an integer enum by their values. A name without a number follows the one before."""
    members, value = {}, -1
    for member in declared.hint_string.split(","):
        name, _, number = member.partition(":")
        value = int(number) if number.strip().removeprefix("-").isdecimal() else value + 1
        members[value] = name
    return members


def classes_of(declared: Declaration) -> list[str]:
    """Gives the classes of which an object must be one."""
    named = declared.hint_string if declared.hint == RESOURCE_TYPE else declared.class_name
    return [name.strip() for name in named.split(",") if name and not name.startswith("-")]


def items_of(declared: Declaration) -> list[Declaration]:
    """Gives the declaration of an array's items, or those of a dictionary's keys and values."""
    count = 2 if name_of_type(declared) == "Dictionary" else 1
    parts = declared.hint_string.split(";", count - 1)
    if declared.hint not in (TYPE_STRING, ARRAY_TYPE, DICTIONARY_TYPE) or len(parts) != count:
        return [ANYTHING] * count
    return [_item(part) for part in parts]


def _item(text: str) -> Declaration:
    """An item is given as `TYPE/HINT:HINT_STRING`, or by the name of its type or class."""
    numbers, _, hint_string = text.partition(":")
    kind, _, hint = numbers.partition("/")
    if kind.isdecimal():
        return Declaration(int(kind), "", int(hint) if hint.isdecimal() else 0, hint_string)
    return Declaration(TYPE_NAMES.index(text)) if text in TYPE_NAMES else ANYTHING
