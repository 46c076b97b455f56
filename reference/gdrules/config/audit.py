"""Tracks the errors of one table while it is validated."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from gdrules.config.columns import Column
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.spec import Row, TableSpec
from gdrules.tres import Location

WHOLE_ROW = ""

OtherRow = TypeVar("OtherRow")
FieldValue = tuple[int, str, Any]  # It holds the row's number, the path and the value.


class TableAudit(Generic[Row]):
    """Holds a table's rows and its errors so far, and knows which fields can still be trusted.

    A field with an error is distrusted, and checks skip it, so one mistake gives one error.
    `rows` is empty if the table could not be read or was not asked for.
    """

    def __init__(self, table: TableSpec[Row], rows: Sequence[Row], others: "Audits") -> None:
        self.spec = table
        self.rows = rows
        self.errors: list[Diagnostic] = []
        self._others = others
        self._distrusted_columns: set[tuple[int, str]] = set()
        self._distrusted_paths: set[tuple[int, str]] = set()
        self._reported: set[tuple[int, str]] = set()

    def other(self, table: TableSpec[OtherRow]) -> "TableAudit[OtherRow]":
        """Returns the audit of another table of the catalog. It has no rows if this one stands alone."""
        return self._others.get(table.name) or TableAudit(table, (), {})

    def sound_rows(self, *columns: str) -> list[tuple[int, Row]]:
        """Returns the rows, with their numbers, in which all these columns are free of errors."""
        # A misspelt name would never be distrusted, so the rule would run on replaced values.
        if unknown := set(columns).difference(column.name for column in self.spec.columns):
            raise ValueError(f"{self.spec.name} has no column {', '.join(sorted(unknown))}")
        distrusted = {index for index, column in self._distrusted_columns if column in (*columns, WHOLE_ROW)}
        return [(index, row) for index, row in enumerate(self.rows) if index not in distrusted]

    def is_sound(self, *columns: str) -> bool:
        """Returns whether there are rows, and these columns are free of errors in every one."""
        return len(self.sound_rows(*columns)) == len(self.rows) > 0

    def sound_fields(
        self, wanted: Callable[[Column], object] = lambda _: True
    ) -> Iterator[tuple[Column, list[FieldValue]]]:
        """Yields each wanted column, those of nested rows too, with its trusted fields in all rows."""
        waiting = [(self.spec.columns, [(index, WHOLE_ROW, row) for index, row in enumerate(self.rows)])]
        for columns, rows in waiting:
            rows = self._trusted(rows)
            for column in columns:
                if wanted(column):
                    yield column, self._trusted(_fields(column, rows))
                if column.columns:
                    nested = items(column, _fields(column, rows))
                    waiting.append((column.columns, [field for field in nested if field[2] is not None]))

    def error(
        self, category: str, index: int, field: str, message: str, place: Location | None = None
    ) -> None:
        """Records an error, unless that very field has one already."""
        if index != WHOLE_TABLE:
            if (index, field) in self._reported:
                return
            self._reported.add((index, field))
            # A repeated key is still a key: references to the table can be checked.
            if category != "duplicate_key":
                self.distrust(index, field)
        self.errors.append(Diagnostic(self.spec.name, index, field, category, message, place))

    def distrust(self, index: int, field: str) -> None:
        """Makes later checks skip a field, the array that it is an item of, and the column that holds it."""
        self._distrusted_paths |= {(index, field), (index, re.sub(r"\[\d+\]$", "", field))}
        self._distrusted_columns.add((index, re.split(r"[.\[]", field)[0]))

    def _trusted(self, fields: list[FieldValue]) -> list[FieldValue]:
        distrusted = self._distrusted_paths
        return [field for field in fields if field[:2] not in distrusted] if distrusted else fields


Audits = dict[str, TableAudit[Any]]


def items(column: Column, fields: list[FieldValue]) -> list[FieldValue]:
    """Returns the fields themselves, or for an array each of their items."""
    if not column.is_array:
        return fields
    return [(index, f"{path}[{at}]", item) for index, path, array in fields for at, item in enumerate(array)]


def _fields(column: Column, rows: list[FieldValue]) -> list[FieldValue]:
    name = column.name
    return [(index, f"{path}.{name}" if path else name, getattr(row, name)) for index, path, row in rows]
