"""Describes what a table declares about its file, its key and its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, make_dataclass
from functools import cached_property
from operator import attrgetter
from types import GenericAlias
from typing import Annotated, Any, Generic, TypeVar

from gdrules.config.columns import Column, columns_of
from gdrules.tres import Range

SCHEMA_VERSION = 2
FIRST_LEVEL = 1
ENTRY_DEPTH = 0
COORDINATES = ("level_index", "node_depth")

Row = TypeVar("Row")


@dataclass(frozen=True)
class ProgressRow:
    """Rows that grow with the adventure extend this. Both coordinates join the table's key."""

    level_index: Annotated[int, Range(FIRST_LEVEL)] = FIRST_LEVEL
    node_depth: Annotated[int, Range(ENTRY_DEPTH)] = ENTRY_DEPTH


@dataclass(frozen=True, eq=False)
class TableSpec(Generic[Row]):
    """`name` is the name of the GDScript class. In a progress table, `key` names only the entity."""

    name: str
    file: str
    row_class: type[Row]
    key: tuple[str, ...] = ()
    singleton: bool = False
    may_be_empty: bool = False

    # A table that went through a pickle must still equal the declaration that code names it by.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableSpec) and (self.name, self.row_class) == (other.name, other.row_class)

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return columns_of(self.row_class, self.key)

    @cached_property
    def document_class(self) -> type[Any]:
        """Returns the schema of the whole file. The version has no default, so the engine always saves it."""
        rows = GenericAlias(tuple, (self.row_class, ...))
        return make_dataclass(
            self.name, [("schema_version", int, 0), ("rows", rows, ())], repr=False, eq=False
        )

    @property
    def is_progress(self) -> bool:
        return issubclass(self.row_class, ProgressRow)

    @property
    def unique_columns(self) -> tuple[str, ...]:
        return self.key + COORDINATES if self.is_progress else self.key

    @cached_property
    def key_of(self) -> Callable[[Row], object]:
        """Gives the value of a one-column key, or a tuple of the values of a longer one."""
        return attrgetter(*self.unique_columns)

    def row_numbers(self, rows: Sequence[Row]) -> dict[object, int]:
        """Maps each key to its row's number. In a table without a key, the number is the key."""
        return {
            self.key_of(row) if self.unique_columns else number: number for number, row in enumerate(rows)
        }

    def entity_of(self, row: Row) -> object:
        return getattr(row, self.key[0]) if self.key else ""
