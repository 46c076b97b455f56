"""The engine's rules for what a typed container may hold, and for when two keys are the same."""

from collections.abc import Hashable

from gdrules.tres.literals import CONSTRUCTORS, BadValueError
from gdrules.tres.problems import PARSE_ERROR, TYPE_MISMATCH
from gdrules.tres.values import (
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


def conform(items: list[object], declared: object) -> list[object]:
    """The items of a container whose element type is `declared`, converted where nothing is lost."""
    if declared == "Variant":
        return items
    exact = _PYTHON_TYPES.get(declared, Section if declared not in _VALUE_TYPES else None)
    return [item if type(item) is exact else _convert(item, declared, exact) for item in items]


def _convert(item: object, declared: object, exact: type | None) -> object:
    if exact and (type(item), exact) in _HARMLESS_CONVERSIONS:
        return exact(item)
    found = type_name(item)
    is_object = item is None or isinstance(item, ExtResource) or found in ("Object", "Resource")
    if found == declared or isinstance(item, Broken) or (exact is Section and is_object):
        return item
    wanted = "resources" if exact is Section else declared
    raise BadValueError(TYPE_MISMATCH, f"a container of {wanted} cannot hold {describe(item)}")


def require_distinct(keys: list[object]) -> None:
    seen = set()
    for key in keys:
        identity = _identity(key)
        if identity in seen:
            raise BadValueError(PARSE_ERROR, f"the key {describe(key)} appears twice in this dictionary")
        seen.add(identity)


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
