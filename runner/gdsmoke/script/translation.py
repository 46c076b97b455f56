"""This module translates between a reference's own Python values and the values of calls."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from types import MethodType
from typing import Any

from gdsmoke import gd
from gdsmoke.calls.forms import check_form
from gdsmoke.calls.values import MAX_DEPTH, Form, dictionary
from gdsmoke.calls.variant_types import NUMBER_TYPES
from gdsmoke.calls.wire import NotPlainError

ENGINE_TYPES: dict[str, Any] = {
    kind.__name__: kind for kind in (gd.Vector2, gd.Vector2i, gd.Vector3, gd.Vector3i, gd.Rect2)
}
_TAGS = {kind: tag for tag, kind in ENGINE_TYPES.items()}
_SCALARS = {str, int, float, bool, type(None)}


def to_value(own: Any, on_object: Callable[[Any], Any], depth_left: int = MAX_DEPTH + 2) -> Any:
    """Copies a Python value as the value of a call. `on_object` says what stands for each object in it."""
    kind = type(own)
    if kind in _SCALARS:
        return own
    if not depth_left:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    if kind in _TAGS:
        return Form(_TAGS[kind], list(own))
    if isinstance(own, list | tuple | bytes | bytearray):
        return [to_value(item, on_object, depth_left - 1) for item in own]
    if isinstance(own, Mapping):
        return dictionary(
            [[to_value(part, on_object, depth_left - 1) for part in pair] for pair in own.items()]
        )
    if kind is Form:
        return Form(own.tag, to_value(own.data, on_object, depth_left))
    return _other_to_value(own, on_object)


def _other_to_value(own: Any, on_object: Callable[[Any], Any]) -> Any:
    if isinstance(own, Enum):
        return to_value(own.value, on_object)
    for scalar in (str, int, float):
        if isinstance(own, scalar):
            return scalar(own)
    if isinstance(own, MethodType):
        return Form("Callable", [on_object(own.__self__), own.__name__])
    if type(own).__module__ in ("builtins", "collections") and isinstance(own, Iterable | complex):
        raise NotPlainError(f"a {type(own).__name__}, which GDScript does not have")
    return on_object(own)


def from_value(value: Any, find: Callable[[Form], Any]) -> Any:
    """Makes the Python value that a method gets. `find` gives the object of a `ref` or a `load`."""
    if isinstance(value, list):
        return [from_value(item, find) for item in value]
    if isinstance(value, dict):
        return {key: from_value(item, find) for key, item in value.items()}
    return _from_form(value, find) if isinstance(value, Form) else value


def _from_form(form: Form, find: Callable[[Form], Any]) -> Any:
    check_form(form)
    tag, data = form.tag, form.data
    if tag in ("ref", "load", "freed"):
        return find(form)
    if tag == "dict":
        return {_hashable(from_value(key, find)): from_value(item, find) for key, item in data}
    if tag in ENGINE_TYPES:
        return ENGINE_TYPES[tag](data)
    if tag in ("Callable", "Signal"):
        owner, member, *bound = from_value(data, find)
        return partial(_call_bound, getattr(owner, member), bound) if bound else getattr(owner, member)
    is_array = tag in NUMBER_TYPES and NUMBER_TYPES[tag].returns_as_array
    return data if is_array or tag in ("StringName", "NodePath", "PackedStringArray") else form


def _call_bound(method: Callable[..., Any], bound: list[Any], *args: Any) -> Any:
    return method(*args, *bound)


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key


def is_object(own: Any) -> bool:
    return own is not None and to_value(own, lambda _: ...) is ...
