"""Turns a field's type into a function that checks one value and returns its frozen Python form.

Only for types that hold no resources: those need the file around them, and are the binder's job.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from types import MappingProxyType
from typing import Any

from gdrules.tres.constraints import Constraint, OneOf
from gdrules.tres.schema import FieldType
from gdsource.resources.literals import INT64, BadValueError, construct
from gdsource.resources.problems import OUT_OF_RANGE, TYPE_MISMATCH, FieldPath, closest
from gdsource.resources.values import Broken, Builtin, Dictionary, StringName, TypedArray, describe, type_name

Converter = Callable[[Any], Any]


class RejectedError(Exception):
    """`value` does not suit its field. `steps` lead from the field to it, if it is an element."""

    def __init__(self, category: str, message: str, value: object = None) -> None:
        self.category = category
        self.message = message
        self.problem = value.problem if isinstance(value, Broken) else None
        self.steps: FieldPath = ()


def mismatch(wanted: str, value: object, advice: str = "") -> RejectedError:
    return RejectedError(TYPE_MISMATCH, f"expected {wanted}, found {describe(value)}{advice}", value)


def converter(field_type: FieldType, plain: bool) -> Converter:
    """With `plain`, values come from Python rather than a file, so a vector may be a list."""
    convert = _unconstrained(field_type, plain)
    constraints = field_type.constraints
    if not constraints:
        return convert
    return lambda value: check_constraints(constraints, convert(value))


def check_constraints(constraints: tuple[Constraint, ...], value: object) -> object:
    for constraint in constraints:
        if fault := constraint.fault(value):
            raise RejectedError(OUT_OF_RANGE, fault)
    return value


def items_of(value: Any, wanted: str = "Array") -> Iterable[object]:
    if type(value) in (TypedArray, list, tuple):
        return value  # type: ignore[no-any-return]
    raise mismatch(wanted, value)


def pairs_of(value: object) -> Iterable[tuple[object, object]]:
    if isinstance(value, Dictionary):
        return value.pairs
    if isinstance(value, Mapping):
        return value.items()
    raise mismatch("Dictionary", value)


def step_of(key: object) -> str | int:
    """A dictionary's key as a step of a field path."""
    return key if isinstance(key, int) else str(key) if isinstance(key, str | tuple) else describe(key)


def _unconstrained(field_type: FieldType, plain: bool) -> Converter:
    if field_type.enum:
        return _enum(field_type.enum)
    if field_type.key and field_type.element:
        return _mapping(converter(field_type.key, plain), converter(field_type.element, plain))
    if field_type.element:
        return _sequence(field_type.name, converter(field_type.element, plain), plain)
    return _SCALARS.get(field_type.name) or _builtin(field_type.name, plain)


def _bool(value: object) -> bool:
    if type(value) is bool:
        return value
    raise mismatch("bool", value)


def _int(value: object) -> int:
    if type(value) is not int:
        if not isinstance(value, IntEnum):
            raise mismatch("int", value)
        value = int(value)
    if INT64.start <= value < INT64.stop:
        return value
    raise RejectedError(OUT_OF_RANGE, "does not fit in a 64-bit int")


def _float(value: object) -> float:
    if type(value) is float:
        return value
    if type(value) is int:
        return float(_int(value))
    raise mismatch("float", value)


def _string(value: object) -> str:
    if type(value) is str or type(value) is StringName:
        return str(value)
    raise mismatch("String", value)


def _variant(value: object) -> object:
    if isinstance(value, Broken):
        raise mismatch("a value", value)
    return value


_SCALARS: dict[str, Converter] = {
    "bool": _bool,
    "int": _int,
    "float": _float,
    "String": _string,
    "StringName": _string,
    "Variant": _variant,
}


def _enum(enum: type[IntEnum]) -> Converter:
    members = {member.value: member for member in enum}

    def convert(value: object) -> IntEnum:
        if type(value) is not int and type(value) is not enum:
            name = closest(value, tuple(enum.__members__)) if isinstance(value, str) else None
            raise mismatch(f"{enum.__name__} as a number", value, f"; {name} is {enum[name]}" if name else "")
        if value not in members:
            raise RejectedError(OUT_OF_RANGE, OneOf(*enum).fault(_int(value)) or "")
        return members[value]

    return convert


def _builtin(name: str, plain: bool) -> Converter:
    def convert(value: object) -> object:
        if type_name(value) == name:
            return value
        if not (plain and isinstance(value, list | tuple | str)) or name == "Dictionary":
            raise mismatch(name, value)
        try:
            return construct(name, [value] if isinstance(value, str) else list(value))
        except BadValueError as bad:
            category = OUT_OF_RANGE if bad.category == OUT_OF_RANGE else TYPE_MISMATCH
            raise RejectedError(category, bad.message) from None

    return convert


def _sequence(name: str, convert_item: Converter, plain: bool) -> Converter:
    def convert(value: object) -> tuple[object, ...]:
        if name == "Array" or plain:
            items = items_of(value, name)
        elif isinstance(value, Builtin) and value.type == name:
            items = value.parts
        else:
            raise mismatch(name, value)
        results: list[object] = []
        try:
            for item in items:
                results.append(convert_item(item))
        except RejectedError as rejected:
            rejected.steps = (len(results), *rejected.steps)
            raise
        return tuple(results)

    return convert


def _mapping(convert_key: Converter, convert_value: Converter) -> Converter:
    def convert(value: object) -> Mapping[object, object]:
        results: dict[object, object] = {}
        for key, item in pairs_of(value):
            try:
                results[new_key(convert_key(key), results)] = convert_value(item)
            except RejectedError as rejected:
                rejected.steps = (step_of(key), *rejected.steps)
                raise
        return MappingProxyType(results)

    return convert


def new_key(key: object, earlier: Mapping[object, object]) -> object:
    """Keys that the engine tells apart can be equal in Python, and some cannot be keys at all."""
    try:
        if key not in earlier:
            return key
    except TypeError:
        raise mismatch("a key that is not a container", key) from None
    raise RejectedError(TYPE_MISMATCH, f"the key {describe(key)} equals an earlier one")
