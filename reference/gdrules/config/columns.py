"""Reads what a row's annotations declare about its columns."""

from collections.abc import Mapping
from typing import NamedTuple

from gdrules.tres import Field, Range, fields_of

ITEM_TYPES = ("bool", "int", "float", "String", "Object")


class References(NamedTuple):
    """The column holds values of that table's first key column. An empty string refers to nothing."""

    table: str


class Required:
    """The column may not be left empty, null or 0."""


class Distinct:
    """The array may not repeat an item."""


class Column(NamedTuple):
    name: str
    default: object
    is_array: bool
    type: str  # This is the engine's name for the type of the value, or of an array's items.
    bounds: Range
    members: Mapping[str, int]  # This maps an enum's lower-case names to its values.
    references: str
    required: bool
    distinct: bool
    columns: tuple["Column", ...]  # Only a nested row has these.


def columns_of(
    row_class: type, key: tuple[str, ...] = (), around: tuple[type, ...] = ()
) -> tuple[Column, ...]:
    """`around` has the classes of the rows that this one is nested in."""
    if row_class in around:
        raise TypeError(f"a {row_class.__name__} cannot hold a {row_class.__name__}; refer to it by a key")
    fields = fields_of(row_class).values()
    if not row_class.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        raise TypeError(f"{row_class.__name__} must be a frozen dataclass, as all readers share its rows")
    return tuple(_column(field, field.name in key, (*around, row_class)) for field in fields)


def _column(field: Field, is_key: bool, around: tuple[type, ...]) -> Column:
    is_array = field.type.name == "Array"
    item = field.type.element if is_array and field.type.element else field.type
    if item.name not in ITEM_TYPES:
        raise TypeError(f"the column {field.name} cannot hold a {item.name}")
    marks = field.type.markers + item.markers
    return Column(
        field.name,
        field.default,
        is_array,
        item.name,
        bounds=item.range or Range(),
        members={member.name.lower(): member.value for member in item.enum or ()},
        references=next((mark.table for mark in marks if isinstance(mark, References)), ""),
        required=Required in marks or (is_key and item.name == "String"),
        distinct=Distinct in marks,
        columns=columns_of(item.schema, around=around) if item.schema else (),
    )
