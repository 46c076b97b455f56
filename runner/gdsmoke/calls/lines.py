"""This module parses one line of a call file, and says in a ValueError what is wrong with it."""

import json
import math
import re
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.steps import MOST_FRAMES, Action, Format
from gdsmoke.calls.values import INT64, show
from gdsmoke.errors import suggestion

MAX_LINE_BYTES = 1024 * 1024
ACTIONS: dict[str, Action] = {
    action.key: action for action in Action if action is not Action.NEW_OUTSIDE_TREE
}

_Keys = dict[str, type | tuple[type, ...]]
_OUTCOME: _Keys = {"emits": list, "fatal": str, "as": (str, list)}
_FORMAT_1: dict[str, _Keys] = {
    "format": {"format": int},
    "case": {"case": str, "copies": bool},
    "call": {"call": str, "args": list, "returns": object, "fatal": str},
}
_FORMAT_2: dict[str, _Keys] = _FORMAT_1 | {
    "call": _FORMAT_1["call"] | _OUTCOME,
    "get": {"get": str, "returns": object} | _OUTCOME,
    "argument": {"argument": int, "returns": object, "emits": list, "as": list},
    "set": {"set": str, "value": object} | _OUTCOME,
    "new": {"new": str, "args": list, "in_tree": bool} | _OUTCOME,
    "load": {"load": str} | _OUTCOME,
    "watch": {"watch": str, "emits": list},
    "seed": {"seed": int, "emits": list},
    "frames": {"frames": int} | _OUTCOME,
    "physics_frames": {"physics_frames": int} | _OUTCOME,
}
_TYPE_NAMES: dict[object, str] = {
    str: "a string",
    int: "an integer",
    bool: "true or false",
    list: "an array",
    (str, list): "a name or an array of names",
}
_NEEDS_FORMAT_2 = 'needs {"format": 2} as the first line of the file'
_SUBJECTS = {
    "call": (r"[^.]+(\.[^.]+)+", '"object.method"'),
    "set": (r"[^.]+(\.[^.]+)+", '"object.property"'),
    "get": (r"[^.]+(\.[^.]+)*", '"object.property" or "object"'),
    "watch": (r"[^.]+(\.[^.]+)*", '"object" or "object.signal"'),
    "new": (r".+", "the path of a script or a scene, or the name of a class"),
    "load": (r".+", "the path of a resource"),
}


def parse_line(text: str, format_: Format) -> dict[str, Any]:
    if len(text.encode()) > MAX_LINE_BYTES:
        raise ValueError("the line is over 1 MB")
    line = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_finite)
    kind = _kind_of(line, format_)
    _check_keys(line, kind, format_)
    if kind == "format" and line[kind] not in (1, 2):
        raise ValueError(f"this gdsmoke reads the formats 1 and 2, not {line[kind]}")
    if kind in _SUBJECTS:
        # In format 1 the name of an object may have dots anywhere.
        pattern, wanted = _SUBJECTS[kind]
        if not re.fullmatch(r".+\.[^.]+" if format_ is Format.ONE else pattern, line[kind]):
            raise ValueError(f'"{kind}" must be {wanted}, not {show(line[kind])}')
    _check_numbers(line)
    _check_outcome(line, kind)
    return dict(line)


def _kind_of(line: Any, format_: Format) -> str:
    keys = list(line) if isinstance(line, dict) else []
    kinds = [key for key in keys if key in _FORMAT_2]
    if len(kinds) == 1 and format_ is Format.ONE and kinds[0] not in _FORMAT_1:
        raise ValueError(f'"{kinds[0]}" {_NEEDS_FORMAT_2}')
    if len(kinds) == 1:
        return str(kinds[0])
    choice = 'either "case" or "call"'
    if format_ is not Format.ONE:
        choice = "exactly one of " + ", ".join(f'"{key}"' for key in ("case", *ACTIONS))
    advice = suggestion(keys[0], _FORMAT_2) if keys and not kinds else ""
    raise ValueError(f"a line is an object with {choice}{advice}")


def _check_keys(line: dict[str, Any], kind: str, format_: Format) -> None:
    types = (_FORMAT_1 if format_ is Format.ONE else _FORMAT_2)[kind]
    for key, value in line.items():
        if key not in types and key in _FORMAT_2[kind]:
            raise ValueError(f'"{key}" {_NEEDS_FORMAT_2}')
        if key not in types:
            raise ValueError(f'unknown key {show(key)} on a "{kind}" line{suggestion(key, types)}')
        if not isinstance(value, types[key]) or (types[key] is int and isinstance(value, bool)):
            raise ValueError(f'"{key}" must be {_TYPE_NAMES[types[key]]}')
        if isinstance(value, str):
            wire.encode(value)
    if kind == "set" and "value" not in line:
        raise ValueError('"set" needs a "value"')


def _check_numbers(line: dict[str, Any]) -> None:
    if line.get("seed", 0) not in INT64:
        raise ValueError('"seed" must fit in 64 bits')
    for key in ("frames", "physics_frames"):
        if not 0 <= line.get(key, 0) <= MOST_FRAMES:
            raise ValueError(f'"{key}" must be from 0 to {MOST_FRAMES:,}')


def _check_outcome(line: dict[str, Any], kind: str) -> None:
    names = line.get("as", [])
    if isinstance(names, str) and kind not in ("call", "get", "new", "load"):
        raise ValueError(f'"{kind}" returns nothing that "as" could name')
    for name in [names] if isinstance(names, str) else names:
        if not (isinstance(name, str) and name.isidentifier()):
            raise ValueError(f'"as" takes a name of letters, digits and underscores, not {show(name)}')
    if not all(
        isinstance(each, list) and each and isinstance(each[0], str) for each in line.get("emits", [])
    ):
        raise ValueError('each item of "emits" is an array, such as ["hero.hurt", 5]')
    if "fatal" in line:
        _check_fatal(line)


def _check_fatal(line: dict[str, Any]) -> None:
    for key in ("returns", "emits"):
        if key in line:
            raise ValueError(f'a call cannot have both "fatal" and "{key}"')
    try:
        matches_anything = re.search(line["fatal"], "")
    except (re.error, OverflowError) as error:
        raise ValueError(str(error)) from None
    if matches_anything:
        raise ValueError('"fatal" matches an empty line, so it proves nothing')


def _finite(text: str) -> float:
    if math.isinf(number := float(text)):
        raise ValueError(f"{text:.40} is too large for a float; write Infinity if you mean that")
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"the key {show(key)} is given twice")
        entries[key] = value
    return entries
