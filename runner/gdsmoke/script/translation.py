"""This module translates between a reference's own Python values and the values of calls."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache, partial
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


class Nature(Enum):
    """Each Python type crosses in one of these ways."""

    PLAIN = auto()
    SCALAR_SUBCLASS = auto()
    ENGINE_TYPE = auto()
    SEQUENCE = auto()
    MAPPING = auto()
    FORM = auto()
    METHOD = auto()
    OBJECT = auto()


_NATURES: list[tuple[Any, Nature]] = [
    (Enum | str | int | float, Nature.SCALAR_SUBCLASS),
    (tuple(_TAGS), Nature.ENGINE_TYPE),
    (list | tuple | bytes | bytearray, Nature.SEQUENCE),
    (Mapping, Nature.MAPPING),
    (Form, Nature.FORM),
    (MethodType, Nature.METHOD),
]


def nature_of(own: Any) -> Nature:
    return _nature_of_type(own.__class__)


@cache
def _nature_of_type(kind: Any) -> Nature:
    if kind in _SCALARS:
        return Nature.PLAIN
    for bases, nature in _NATURES:
        if issubclass(kind, bases):
            return nature
    if kind.__module__ in ("builtins", "collections") and issubclass(kind, Iterable | complex):
        raise NotPlainError(f"a {kind.__name__}, which GDScript does not have")
    return Nature.OBJECT


def to_value(own: Any, on_object: Callable[[Any], Any], depth_left: int = MAX_DEPTH + 2) -> Any:
    """Copies a Python value as the value of a call. `on_object` says what stands for each object in it."""
    if type(own) in _SCALARS:
        return own
    if not depth_left:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    match nature_of(own):
        case Nature.OBJECT:
            return on_object(own)
        case Nature.SEQUENCE:
            return [to_value(item, on_object, depth_left - 1) for item in own]
        case Nature.ENGINE_TYPE:
            return Form(next(_TAGS[base] for base in type(own).__mro__ if base in _TAGS), list(own))
        case Nature.MAPPING:
            return dictionary(
                [[to_value(part, on_object, depth_left - 1) for part in pair] for pair in own.items()]
            )
        case Nature.FORM:
            return _checked(Form(own.tag, to_value(own.data, on_object, depth_left)))
        case Nature.METHOD:
            return Form("Callable", [on_object(own.__self__), own.__name__])
    return to_value(own.value, on_object) if isinstance(own, Enum) else _as_scalar(own)


def _checked(form: Form) -> Form:
    """Only numbers can be checked here, since any other Form may hold an object that has no name yet."""
    if form.tag in NUMBER_TYPES:
        check_form(form)
    return form


def _as_scalar(own: str | int | float) -> str | int | float:
    return str(own) if isinstance(own, str) else int(own) if isinstance(own, int) else float(own)


def from_value(value: Any, find: Callable[[Form], Any]) -> Any:
    """Makes the Python value that a method gets. `find` gives the object of a `ref` or a `load`."""
    if isinstance(value, list):
        return [from_value(item, find) for item in value]
    if isinstance(value, dict):
        return {key: from_value(item, find) for key, item in value.items()}
    return _from_form(value, find) if isinstance(value, Form) else value


def _from_form(form: Form, find: Callable[[Form], Any]) -> Any:
    tag, data = form.tag, form.data
    if tag in ("ref", "load", "freed"):
        return find(form)
    check_form(form)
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
    return nature_of(own) is Nature.OBJECT
