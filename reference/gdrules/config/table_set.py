"""Reads and validates the tables of one root."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gdrules.config.audit import Audits, TableAudit
from gdrules.config.catalog import Catalog
from gdrules.config.checks import check_all
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.files import TableFile, fill, unlisted_files
from gdrules.config.spec import Row
from gdrules.config.table import Table
from gdsource.resources.collector import collector_paused

RowsByTable = Mapping[Table[Any], tuple[Any, ...]]


class TableSet:
    """Holds rows, and every error found in them. It never changes, so it can be shared."""

    def __init__(self, catalog: Catalog, root: Path, rows: RowsByTable, errors: list[Diagnostic]) -> None:
        self.catalog = catalog
        self.root = root
        self.rows = rows
        self.errors = tuple(sorted(errors, key=lambda error: error[:4]))
        self._indexes: dict[Table[Any], dict[object, Any]] = {}

    @classmethod
    @collector_paused()
    def read(cls, catalog: Catalog, root: Path, project: Path | None = None) -> "TableSet":
        audits = _open_audits(catalog, {})
        files = [
            TableFile(root / table.file, audits[table.name], catalog, project) for table in catalog.wanted
        ]
        for table in catalog.wanted:
            _check_not_empty(audits[table.name])
        check_all(catalog, audits, audits.values())
        errors = [error for file in files for error in file.located_errors()]
        if not catalog.is_limited:
            errors += unlisted_files(catalog, root)
        return cls(catalog, root, {table: tuple(audits[table.name].rows) for table in catalog.wanted}, errors)

    def with_rows(self, table: Table[Any], plain_rows: Sequence[object]) -> "TableSet":
        """Returns the same tables with other rows in one of them, validated anew."""
        audits = _open_audits(self.catalog, self.rows)
        changed = audits[table.name]
        fill(changed, plain_rows)
        _check_not_empty(changed)
        check_all(self.catalog, audits, [changed])
        errors = [error for audit in audits.values() for error in audit.errors]
        return TableSet(self.catalog, self.root, {**self.rows, table: tuple(changed.rows)}, errors)

    def index(self, table: Table[Row]) -> Mapping[object, Row]:
        """Returns the table's rows by key."""
        if table not in self._indexes:
            self._indexes[table] = {table.key_of(row): row for row in self.rows[table]}
        return self._indexes[table]


def _open_audits(catalog: Catalog, rows: RowsByTable) -> Audits:
    audits: Audits = {}
    for name, table in catalog.tables.items():
        audits[name] = TableAudit(table, rows.get(table, ()), audits)
    return audits


def _check_not_empty(table: TableAudit[Any]) -> None:
    if not (table.rows or table.errors or table.spec.may_be_empty):
        table.error("empty_table", WHOLE_TABLE, "", "the table has no rows")
