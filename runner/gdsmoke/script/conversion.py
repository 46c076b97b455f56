"""Converts plain arguments to a method's declared types, losslessly only."""

import inspect
import types
import typing
from collections import abc
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any

from gdsmoke.calls.values import INT64, show_briefly

Converter = Callable[[Any], Any]


class BadCallError(Exception):
    """The object has no such method, or the method does not take these arguments."""


class _LossError(Exception):
    pass


class Signature:
    def __init__(self, method: Callable[..., Any]) -> None:
        hints = typing.get_type_hints(method)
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
        for index, (convert, value) in enumerate(zip(self._converters, args, strict=False)):
            try:
                converted[index] = convert(value)
            except _LossError:
                hint = inspect.formatannotation(self._hints[index])
                raise BadCallError(f"argument {index + 1} is {show_briefly(value)}, not {hint}") from None
        return converted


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
        return lambda value: _to_choice(value, {member.value: member for member in kind})
    if kind in (dict, abc.Mapping) or typing.is_typeddict(kind):
        entry = _converter(parts[1] if parts else Any)
        return lambda value: {key: entry(item) for key, item in _exactly(dict, value).items()}
    if kind is tuple and parts and parts[-1] is not ...:
        return lambda value: _to_fixed_tuple(value, parts)
    if kind in (list, tuple, abc.Sequence, abc.Iterable):
        element, make = _converter(parts[0] if parts else Any), tuple if kind is tuple else list
        return lambda value: make(map(element, _exactly(list, value)))
    return lambda value: _exactly(kind, value)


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
    if len(_exactly(list, value)) != len(parts):
        raise _LossError
    return tuple(_converter(part)(item) for part, item in zip(parts, value, strict=True))


_SCALARS: dict[Any, Converter] = {
    Any: lambda value: value,
    object: lambda value: value,
    int: _to_int,
    float: _to_float,
}
