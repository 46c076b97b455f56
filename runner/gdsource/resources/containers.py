"""The engine's rules for what a typed container may hold, and for when two keys are the same."""

from collections.abc import Hashable

from gdsource.resources.literals import CONSTRUCTORS, BadValueError
from gdsource.resources.problems import PARSE_ERROR, TYPE_MISMATCH
from gdsource.resources.values import (
    Broken,
    Dictionary,
    ExtResource,
    Section,
    StringName,
    describe,
    type_name,
)

_VALUE_TYPES = CONSTRUCTORS | {"bool", "int", "float", "String", "StringName", "Array", "Dictionary"}
_PYTHON_TYPES: dict[object, type] = {"int": int, "float": float, "String": str, "StringName": StringName}
_HARMLESS_CONVERSIONS = {(int, float), (str, StringName), (StringName, str)}


def conform(items: list[object], declared: object, strict: bool) -> list[object]:
    """Convert a container's items to its `declared` element type, where nothing is lost."""
    if declared == "Variant":
        return items
    exact = _PYTHON_TYPES.get(declared, Section if declared not in _VALUE_TYPES else None)
    return [item if type(item) is exact else _convert(item, declared, exact, strict) for item in items]


def _convert(item: object, declared: object, exact: type | None, strict: bool) -> object:
    if exact and (type(item), exact) in _HARMLESS_CONVERSIONS:
        return exact(item)
    if exact is int and type(item) is float and item.is_integer() and not strict:
        return int(item)
    found = type_name(item)
    is_object = item is None or isinstance(item, ExtResource) or found in ("Object", "Resource")
    if found == declared or isinstance(item, Broken) or (exact is Section and is_object):
        return item
    wanted = "resources" if exact is Section else declared
    raise BadValueError(TYPE_MISMATCH, f"a container of {wanted} cannot hold {describe(item)}")


def require_distinct(keys: list[object], values: list[object], strict: bool) -> None:
    seen: dict[Hashable, object] = {}
    for key, value in zip(keys, values, strict=True):
        identity = _identity(key)
        if identity in seen and (strict or seen[identity] != value):
            raise BadValueError(PARSE_ERROR, f"the key {describe(key)} appears twice in this dictionary")
        seen[identity] = value


def _identity(key: object) -> Hashable:
    if type(key) in (str, StringName):
        return key
    if isinstance(key, list):
        return list, tuple(map(_identity, key))
    if isinstance(key, Dictionary):
        return dict, frozenset((_identity(name), _identity(value)) for name, value in key.pairs)
    if type_name(key) == "Object" or isinstance(key, Broken):
        return id(key)
    return type(key), key
