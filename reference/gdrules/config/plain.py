"""Converts rows to plain dictionaries, in which enums are integers."""

from enum import IntEnum
from typing import Any


def to_plain(value: object) -> Any:
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, IntEnum):
        return value.value
    if names := getattr(value, "__dataclass_fields__", None):
        return {name: to_plain(getattr(value, name)) for name in names}
    return value
