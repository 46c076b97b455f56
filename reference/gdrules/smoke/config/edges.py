"""Tries every small edit of one field, for any catalog, since a random run can miss some."""

import math
from collections.abc import Iterator
from typing import Any

from gdrules.config.columns import Column
from gdrules.smoke.services import Services
from gdsmoke.script import Case, Suite

# Rules across fields set bounds that no declaration shows, most often at these.
UNDECLARED_EDGES = (-101, -100, -1, 0, 1, 100, 101)

Edit = tuple[Any, bool]  # It holds a value, and whether the column's declaration forbids it.

suite = Suite()


@suite.check("edges")
def what_a_declaration_forbids_is_refused(case: Case) -> None:
    config = case.object("config")
    for table in Services(case.data_root).config.catalog().wanted:
        first, *rest = config.rows(table.name) or [{}]
        for column in table.columns:
            for value, is_forbidden in _edits(column, first.get(column.name)):
                errors = config.validate_rows(table.name, [first | {column.name: value}, *rest])
                is_refused = any(e["row"] == 0 and e["field"].startswith(column.name) for e in errors)
                case.that(is_refused or not is_forbidden, f"{table.name} refuses {column.name} = {value}")


def _edits(column: Column, value: Any) -> Iterator[Edit]:
    if not column.is_array:
        yield from _item_edits(column, value)
        return
    items = value or []
    yield [], column.required
    for at in range(len(items)):
        yield items[:at] + items[at + 1 :], False
        yield items[: at + 1] + items[at:], column.distinct
        yield items[:at] + items[at : at + 2][::-1] + items[at + 2 :], False
    for item, is_forbidden in _item_edits(column, items[-1] if items else None):
        yield [*items[:-1], item], is_forbidden


def _item_edits(column: Column, value: Any) -> Iterator[Edit]:
    if column.columns:
        row = value or {}
        for inner in column.columns:
            for edited, is_forbidden in _edits(inner, row.get(inner.name)):
                yield row | {inner.name: edited}, is_forbidden
    elif members := column.members.values():
        yield from ((number, number not in members) for number in range(min(members) - 1, max(members) + 2))
    elif column.type == "String":
        yield "", column.required and not column.is_array
        yield "no_such_key", bool(column.references)
    elif column.type == "bool":
        yield not value, False
    else:
        yield from ((number, bool(column.bounds.fault(number))) for number in _numbers(column))


def _numbers(column: Column) -> list[float]:
    bounds = [bound for bound in (column.bounds.low, column.bounds.high) if bound is not None]
    if column.type == "float":
        return [math.nan, *(bound + step for bound in bounds for step in (-1e-9, 0.0, 1e-9))]
    return [int(bound) + step for bound in bounds for step in (-1, 0, 1)] or list(UNDECLARED_EDGES)
