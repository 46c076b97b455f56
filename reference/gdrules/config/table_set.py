"""Reads and validates the tables of one root."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gdrules.config.audit import Audits, TableAudit
from gdrules.config.catalog import Catalog
from gdrules.config.checks import check_all, check_not_empty
from gdrules.config.diagnostic import Diagnostic, in_order
from gdrules.config.files import TableFile, fill, unlisted_files
from gdrules.config.table import Table
from gdsource.resources.collector import collector_paused

RowsByTable = Mapping[Table[Any], tuple[Any, ...]]


class TableSet:
    """Holds rows, and every error found in them. It never changes, so it can be shared."""

    def __init__(self, catalog: Catalog, root: Path, rows: RowsByTable, errors: list[Diagnostic]) -> None:
        self.catalog = catalog
        self.root = root
        self.rows = rows
        self.errors = tuple(in_order(errors))
        self._row_numbers: dict[Table[Any], dict[object, int]] = {}

    @classmethod
    @collector_paused()
    def read(cls, catalog: Catalog, root: Path, project: Path | None = None) -> "TableSet":
        audits = _open_audits(catalog, {})
        files = [
            TableFile(root / table.file, audits[table.name], catalog.tables, project)
            for table in catalog.wanted
        ]
        for table in catalog.wanted:
            check_not_empty(audits[table.name])
        _check(catalog, audits, audits.values())
        errors = [error for file in files for error in file.located_errors()]
        if not catalog.is_limited:
            errors += unlisted_files(catalog.name, [table.file for table in catalog.wanted], root)
        return cls(catalog, root, {table: tuple(audits[table.name].rows) for table in catalog.wanted}, errors)

    def with_rows(self, table: Table[Any], plain_rows: Sequence[object]) -> "TableSet":
        """Returns the same tables with other rows in one of them, validated anew."""
        audits = _open_audits(self.catalog, self.rows)
        changed = audits[table.name]
        fill(changed, plain_rows)
        check_not_empty(changed)
        _check(self.catalog, audits, [changed])
        errors = [error for audit in audits.values() for error in audit.errors]
        return TableSet(self.catalog, self.root, {**self.rows, table: tuple(changed.rows)}, errors)

    def row_number(self, table: Table[Any], key: object) -> int | None:
        """Returns the number of the row with this key, which is a sequence if it has several columns."""
        if table not in self._row_numbers:
            self._row_numbers[table] = table.row_numbers(self.rows[table])
        return self._row_numbers[table].get(tuple(key) if isinstance(key, list) else key)


def _open_audits(catalog: Catalog, rows: RowsByTable) -> Audits:
    audits: Audits = {}
    for name, table in catalog.tables.items():
        audits[name] = TableAudit(table, rows.get(table, ()), audits)
    return audits


def _check(catalog: Catalog, audits: Audits, fresh: Iterable[TableAudit[Any]]) -> None:
    check_all(audits, fresh)
    for name, table in catalog.tables.items():
        table.check(audits[name])
