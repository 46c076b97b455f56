"""Makes the checks that follow from the declarations.

Types, ranges and enums have been checked by then: the reader does that as it binds each field.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from gdrules.config.audit import WHOLE_ROW, Audits, TableAudit, items
from gdrules.config.diagnostic import WHOLE_TABLE
from gdrules.config.spec import ENTRY_DEPTH
from gdrules.tres import did_you_mean

# Offering a near key compares it with every key, which a table full of bad references cannot afford.
MOST_KEYS_TO_SUGGEST_FROM = 500


def check_all(audits: Audits, fresh: Iterable[TableAudit[Any]]) -> None:
    """Runs the declared checks on the audits.

    Only the `fresh` ones can be wrong within themselves: the rest have passed before.
    """
    for table in fresh:
        _check_required(table)
        _check_distinct(table)
        _check_row_count(table)
        _check_keys(table)
    known_keys = {
        name: {table.spec.entity_of(row) for row in table.rows}
        for name, table in audits.items()
        if table.spec.key and table.is_sound(table.spec.key[0])
    }
    for table in audits.values():
        _check_references(table, known_keys)
        _check_anchors(table)


def check_not_empty(table: TableAudit[Any]) -> None:
    if not (table.rows or table.errors or table.spec.may_be_empty):
        table.error("empty_table", WHOLE_TABLE, "", "the table has no rows")


def _check_required(table: TableAudit[Any]) -> None:
    for _, fields in table.sound_fields(lambda column: column.required):
        for index, path, value in fields:
            if not value:
                table.error("out_of_range", index, path, "must be filled in")


def _check_distinct(table: TableAudit[Any]) -> None:
    for _, fields in table.sound_fields(lambda column: column.distinct):
        for index, path, array in fields:
            first_places: dict[object, int] = {}
            for at, item in enumerate(array):
                if first_places.setdefault(item, at) != at:
                    table.error("duplicate_key", index, f"{path}[{at}]", f"repeats {_quote(item)}")


def _check_row_count(table: TableAudit[Any]) -> None:
    if table.spec.singleton:
        for index in range(1, len(table.rows)):
            table.error("out_of_range", index, WHOLE_ROW, "the table takes one row only")


def _check_keys(table: TableAudit[Any]) -> None:
    columns = table.spec.unique_columns
    if not columns:
        return
    first_rows: dict[object, int] = {}
    for index, row in table.sound_rows(*columns):
        key = table.spec.key_of(row)
        first = first_rows.setdefault(key, index)
        if first != index:
            table.error("duplicate_key", index, columns[0], f"repeats {_quote(key)} of row {first}")


def _check_references(table: TableAudit[Any], known_keys: Mapping[str, Collection[object]]) -> None:
    for column, fields in table.sound_fields(lambda column: column.references in known_keys):
        keys = known_keys[column.references]
        candidates = [str(key) for key in keys] if len(keys) <= MOST_KEYS_TO_SUGGEST_FROM else []
        for index, path, value in items(column, fields):
            is_unset = value == "" and not column.is_array
            if not is_unset and value not in keys:
                message = f"{column.references} has no {_quote(value)}{did_you_mean(str(value), candidates)}"
                table.error("dangling_ref", index, path, message)


def _check_anchors(table: TableAudit[Any]) -> None:
    """Without a row at its entry, a level would start at the difficulty of a deeper node."""
    if not table.spec.is_progress or not table.is_sound(*table.spec.unique_columns):
        return
    first_rows: dict[tuple[object, int], int] = {}
    anchored = set()
    for index, row in enumerate(table.rows):
        level = (table.spec.entity_of(row), row.level_index)
        first_rows.setdefault(level, index)
        if row.node_depth == ENTRY_DEPTH:
            anchored.add(level)
    for level, index in first_rows.items():
        if level not in anchored:
            message = f"level {level[1]} has no row at depth {ENTRY_DEPTH}"
            table.error("missing_anchor", index, "node_depth", message)


def _quote(key: object) -> str:
    return json.dumps(key, ensure_ascii=False)
