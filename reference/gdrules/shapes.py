"""Reads plain data of a declared shape.

A shape is a `Scalar`, a tuple of the words allowed, `[shape]` for a list, `{ANY_KEY: shape}` for a map,
`{BY_TYPE: {type: record}}` for one of several records, or else a record: `{key: shape}`. A key that ends
in "?" may be absent or null.
"""

import sys
from collections.abc import Mapping
from enum import Enum
from typing import Any

from gdrules.results import Plain, RefusedError
from gdsmoke.gd import int64

ANY_KEY = "*"
BY_TYPE = "@"
# From here on a float stands for more than one integer.
EXACT_FLOAT_LIMIT = 1 << sys.float_info.mant_dig


class Scalar(Enum):
    ID = "a string that is not empty"
    ID_OR_NULL = "null or a string that is not empty"
    INTEGER = "an integer"
    FLAG = "true or false"


def as_integer(value: object) -> int | None:
    """Returns the integer, or None.

    A whole float counts, because the engine's JSON parser makes a float of every number.
    """
    if type(value) is float and value.is_integer() and abs(value) < EXACT_FLOAT_LIMIT:
        return int(value)
    return value if type(value) is int and value == int64(value) else None


class ShapeReader:
    """Gives a normalised copy of a value, or refuses it with `code` and the path of what is wrong."""

    def __init__(self, code: str) -> None:
        self._code = code

    def read(self, value: object, shape: object, path: str) -> Any:
        match shape, value:
            case Scalar() as scalar, _:
                return self._read_scalar(value, scalar, path)
            case tuple() as words, _:
                if value not in words:
                    raise self._wrong(path, f"must be one of {', '.join(words)}")
                return value
            case [item_shape], [*items]:
                return [self.read(item, item_shape, f"{path}[{at}]") for at, item in enumerate(items)]
            case dict() as keyed, Mapping() as given:
                return self._read_dictionary(given, keyed, path)
        raise self._wrong(path, "must be a list" if isinstance(shape, list) else "must be a dictionary")

    def _read_scalar(self, value: object, scalar: Scalar, path: str) -> object:
        match scalar, value:
            case Scalar.INTEGER, _ if (number := as_integer(value)) is not None:
                return number
            case (Scalar.FLAG, bool()) | (Scalar.ID_OR_NULL, None):
                return value
            case Scalar.ID | Scalar.ID_OR_NULL, str() if value:
                return value
        raise self._wrong(path, f"must be {scalar.value}")

    def _read_dictionary(self, given: Mapping[Any, object], shape: Plain, path: str) -> Plain:
        if ANY_KEY in shape:
            keys = self.read(list(given), [Scalar.ID], f"the keys of {path}")
            return {key: self.read(given[key], shape[ANY_KEY], f"{path}.{key}") for key in keys}
        if BY_TYPE in shape:
            kind = self.read(given.get("type"), tuple(shape[BY_TYPE]), f"{path}.type")
            return self._read_record(given, {"type": Scalar.ID, **shape[BY_TYPE][kind]}, path)
        return self._read_record(given, shape, path)

    def _read_record(self, given: Mapping[Any, object], shape: Plain, path: str) -> Plain:
        record, unread = {}, dict(given)
        for declared, field_shape in shape.items():
            key, is_optional = declared.removesuffix("?"), declared.endswith("?")
            if key not in given and not is_optional:
                raise self._wrong(f"{path}.{key}", "is missing")
            value = unread.pop(key, None)
            if value is not None or not is_optional:
                record[key] = self.read(value, field_shape, f"{path}.{key}")
        if unread:
            raise self._wrong(f"{path}.{next(iter(unread))}", "is not a known key")
        return record

    def _wrong(self, path: str, problem: str) -> RefusedError:
        return RefusedError(self._code, f"{path} {problem}")
