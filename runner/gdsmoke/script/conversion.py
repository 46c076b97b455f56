"""This module converts values to the declared types of parameters and properties.

Nothing may be lost, except that a number rounds to a 32-bit float as a GDScript literal would.
"""

import inspect
import types
import typing
from collections import abc
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any

from gdsmoke import gd
from gdsmoke.calls.values import INT64, Form, show_briefly
from gdsmoke.script.translation import ENGINE_TYPES

Converter = Callable[[Any], Any]


class BadCallError(Exception):
    """The object has no such member, or the member does not take these values."""


class _LossError(Exception):
    pass


class Signature:
    def __init__(self, method: Callable[..., Any]) -> None:
        hints = typing.get_type_hints(method.__init__ if isinstance(method, type) else method)  # type: ignore[misc]
        parameters = inspect.signature(method).parameters.values()
        positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        self._hints = [hints.get(each.name, Any) for each in positional]
        self._converters = [_converter(hint) for hint in self._hints]
        self._required = sum(each.default is each.empty for each in positional)
        self._open_ended = any(each.kind is each.VAR_POSITIONAL for each in parameters)

    def convert(self, args: list[Any]) -> list[Any]:
        most = len(self._converters)
        if len(args) < self._required or (len(args) > most and not self._open_ended):
            counts = str(most) if self._required == most else f"{self._required} to {most}"
            raise BadCallError(f"takes {counts} arguments, not {len(args)}")
        converted = list(args)
        for index, convert in enumerate(self._converters[: len(args)]):
            try:
                converted[index] = convert(args[index])
            except _LossError:
                raise BadCallError(
                    f"argument {index + 1} {_misfit(args[index], self._hints[index])}"
                ) from None
        return converted


def convert_property(target: object, name: str, value: Any) -> Any:
    """Converts to the hint of the property's setter or of its class, or else to the kind of value it has."""
    hint = _declared_hint(type(target), name)  # type: ignore[arg-type]
    if hint is None:
        present = getattr(target, name)
        hint = type(present) if isinstance(present, (float, Enum, *ENGINE_TYPES.values())) else Any
    try:
        return _converter(hint)(value)
    except _LossError:
        raise BadCallError(f"the value {_misfit(value, hint)}") from None


@cache
def _declared_hint(owner: type, name: str) -> Any:
    member = getattr(owner, name, None)
    if isinstance(member, property) and member.fset:
        hints = typing.get_type_hints(member.fset)
        return next((hint for parameter, hint in hints.items() if parameter != "return"), Any)
    return typing.get_type_hints(owner).get(name)


def _misfit(value: Any, hint: Any) -> str:
    return f"is {show_briefly(value)}, not {inspect.formatannotation(hint)}"


@cache
def _converter(hint: Any) -> Converter:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if kind in (typing.Union, types.UnionType):
        return lambda value: _to_union(value, parts)
    if kind is typing.Literal:
        return lambda value: _to_choice(value, {part: part for part in parts})
    if isinstance(kind, type) and issubclass(kind, Enum):
        choices = {**kind.__members__, **{member.value: member for member in kind}}
        return lambda value: _to_choice(value, choices)
    if kind in ENGINE_TYPES.values():
        return lambda value: _to_engine_type(value, kind)
    return _container_converter(kind, parts) or (lambda value: _instance(kind, value))


def _container_converter(kind: Any, parts: tuple[Any, ...]) -> Converter | None:
    if kind in (dict, abc.Mapping) or typing.is_typeddict(kind):
        if parts in ((), (str, Any), (str, object)):
            return lambda value: _exactly(dict, value)
        to_key, to_item = map(_converter, parts)
        return lambda value: {to_key(key): to_item(item) for key, item in _exactly(dict, value).items()}
    if kind is tuple and parts and parts[-1] is not ...:
        return lambda value: _to_fixed_tuple(value, parts)
    if kind in (list, tuple, abc.Sequence, abc.Iterable):
        element, make = _converter(parts[0] if parts else Any), tuple if kind is tuple else list
        return lambda value: make(map(element, _items(value)))
    return None


def _instance(kind: Any, value: Any) -> Any:
    """A protocol or a type variable cannot be tested, so it takes any object."""
    is_testable = isinstance(kind, type) and not getattr(kind, "_is_protocol", False)
    if is_testable and not isinstance(value, kind):
        raise _LossError
    return value


def _items(value: Any) -> Any:
    if isinstance(value, Form) and isinstance(value.data, list):
        return value.data
    return _instance(tuple, value) if type(value) is not list else value


def _to_engine_type(value: Any, kind: Any) -> Any:
    if type(value) is kind:
        return value
    is_whole = kind in (gd.Vector2i, gd.Vector3i)
    parts = _to_fixed_tuple(value, (int if is_whole else float,) * kind.SIZE)
    if is_whole and kind(parts) != parts:
        raise _LossError
    return kind(parts)


def _exactly(kind: Any, value: Any) -> Any:
    if type(value) is not kind:
        raise _LossError
    return value


def _to_int(value: Any) -> Any:
    if type(value) is float and value.is_integer() and int(value) in INT64:
        return int(value)
    return _exactly(int, value)


def _to_float(value: Any) -> Any:
    if type(value) is int and float(value) == value:
        return float(value)
    return _exactly(float, value)


def _to_union(value: Any, members: tuple[Any, ...]) -> Any:
    if type(value) in members:
        return value
    for member in members:
        try:
            return _converter(member)(value)
        except _LossError:
            continue
    raise _LossError


def _to_choice(value: Any, choices: dict[Any, Any]) -> Any:
    for spelling, choice in choices.items():
        if type(spelling) is type(value) and spelling == value:
            return choice
    raise _LossError


def _to_fixed_tuple(value: Any, parts: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(_items(value)) != len(parts):
        raise _LossError
    return tuple(_converter(part)(item) for part, item in zip(parts, _items(value), strict=True))


_SCALARS: dict[Any, Converter] = {
    Any: lambda value: value,
    object: lambda value: value,
    str: lambda value: _exactly(str, value),
    int: _to_int,
    float: _to_float,
}
