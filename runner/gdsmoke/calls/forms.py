"""This module reads, checks and writes Forms, which format 2 spells as objects with one `$` key."""

import json
from array import array
from collections.abc import Callable
from typing import Any

from gdsmoke.calls.values import Form, dictionary, show_briefly
from gdsmoke.calls.variant_types import NUMBER_TYPES, NumberType


def read_forms(value: Any) -> Any:
    """Turns parsed JSON into a value, or raises a ValueError that says which form is malformed."""
    if isinstance(value, list):
        return [read_forms(item) for item in value]
    if not isinstance(value, dict):
        return value
    if not has_dollar_key(value):
        return {key: read_forms(item) for key, item in value.items()}
    if len(value) > 1:
        raise ValueError('a form has one key only; write a dictionary with a "$" key as {"$dict": pairs}')
    ((key, data),) = value.items()
    form = Form(key[1:], read_forms(data))
    check_form(form)
    return dictionary(form.data) if form.tag == "dict" else form


def write_forms(value: Any) -> Any:
    """Turns a value into what JSON can spell. It is the reverse of `read_forms`."""
    kind = type(value)
    if kind is list:
        return [write_forms(item) for item in value]
    if kind is Form:
        return {f"${value.tag}": write_forms(value.data)}
    if kind is not dict:
        return value
    if has_dollar_key(value):
        return {"$dict": [[key, write_forms(item)] for key, item in value.items()]}
    return {key: write_forms(item) for key, item in value.items()}


def as_returned(value: Any) -> Any:
    """Gives the value as it would come back from the engine: a vector, for one, is a rounded array."""
    kind = type(value)
    if kind is list:
        return [as_returned(item) for item in value]
    if kind is dict:
        return {key: as_returned(item) for key, item in value.items()}
    if kind is not Form or value.tag == "ref":
        return value
    if number_type := NUMBER_TYPES.get(value.tag):
        is_nested = number_type.is_packed and number_type.size > 1
        rows = [
            array(number_type.letter, row).tolist() for row in (value.data if is_nested else [value.data])
        ]
        numbers = rows if is_nested else rows[0]
        return numbers if number_type.returns_as_array else Form(value.tag, numbers)
    data = as_returned(value.data)
    if value.tag in ("StringName", "PackedStringArray"):
        return data
    return dictionary(data) if value.tag == "dict" else Form(value.tag, data)


def has_dollar_key(entries: dict[str, Any]) -> bool:
    return "$" in "".join(entries) and any(key.startswith("$") for key in entries)


def check_form(form: Form) -> None:
    if form.tag in NUMBER_TYPES:
        kind = NUMBER_TYPES[form.tag]
        wanted, fits = _describe(kind), _holds_numbers(kind, form.data)
    elif form.tag in _OTHER_FORMS:
        wanted, test = _OTHER_FORMS[form.tag]
        fits = test(form.data)
    else:
        from difflib import get_close_matches

        nearest = get_close_matches(form.tag, [*NUMBER_TYPES, *_OTHER_FORMS], n=1)
        advice = f'did you mean "${nearest[0]}"?' if nearest else 'a "$" key of your own needs "$dict"'
        raise ValueError(f"unknown form {json.dumps('$' + form.tag)} ({advice})")
    if not fits:
        raise ValueError(f'"${form.tag}" takes {wanted}, not {show_briefly(form.data, 60)}')


def _describe(kind: NumberType) -> str:
    numbers = "numbers" if kind.letter in "fd" else f"{8 * array(kind.letter).itemsize}-bit integers"
    item = numbers if kind.size == 1 else f"{kind.size} {numbers}"
    return f"an array of arrays of {item}" if kind.is_packed and kind.size > 1 else f"an array of {item}"


def _holds_numbers(kind: NumberType, data: Any) -> bool:
    if not isinstance(data, list):
        return False
    rows = [data] if not kind.is_packed else [[item] for item in data] if kind.size == 1 else data
    try:
        return all(
            isinstance(row, list) and len(array(kind.letter, row)) == kind.size and bool not in map(type, row)
            for row in rows
        )
    except (TypeError, OverflowError):
        return False


def _is_text(data: Any) -> bool:
    return isinstance(data, str)


def _are_pairs(data: Any) -> bool:
    if not (isinstance(data, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in data)):
        return False
    return len({repr(key) for key, _ in data}) == len(data)


def _names_a_member(data: Any) -> bool:
    return (
        isinstance(data, list)
        and len(data) >= 2
        and (data[0] is None or (isinstance(data[0], Form) and data[0].tag in ("ref", "load", "freed")))
        and isinstance(data[1], str)
    )


_OTHER_FORMS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "ref": ("the name of an object", lambda data: _is_text(data) and "." not in data),
    "load": ("the path of a resource", _is_text),
    "freed": ("true", lambda data: data is True),
    "dict": ("an array of [key, value] pairs, each key once", _are_pairs),
    "StringName": ("a string", _is_text),
    "NodePath": ("a string", _is_text),
    "PackedStringArray": (
        "an array of strings",
        lambda data: isinstance(data, list) and all(map(_is_text, data)),
    ),
    "Callable": ("an object, the name of a method, and any bound arguments", _names_a_member),
    "Signal": ("an object and the name of a signal", lambda data: _names_a_member(data) and len(data) == 2),
    "RID": ("a number that an earlier line returned, or 0", lambda data: type(data) is int and data >= 0),
}
