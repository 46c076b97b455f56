"""Describes something wrong in a table, or a warning about how the tables are used."""

from collections.abc import Iterable
from typing import NamedTuple

from gdrules.tres import Location

WHOLE_TABLE = -1


class Diagnostic(NamedTuple):
    """The fields stand in the order by which error lists are sorted."""

    table: str
    row: int
    field: str  # This is a column, or a path into one, such as effect_pools[2].effect_id.
    category: str
    message: str
    place: Location | None = None

    def describe(self) -> str:
        row = "" if self.row == WHOLE_TABLE else f"row {self.row}"
        place = " ".join(filter(None, [self.table, row, self.field]))
        return f"{place}: {self.message}" if place else self.message

    def describe_in_file(self) -> str:
        return f"{self.describe()} ({self.location()})" if self.place else self.describe()

    def location(self) -> str:
        """Returns `file:line`, or only the file if no line is to blame."""
        return ":".join(str(part) for part in self.place or () if part)


def in_order(errors: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(errors, key=lambda error: (error.table, error.row, error.field, error.category))
