"""Provides the one way to read a gameplay number."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from gdrules.config.catalog import Catalog
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.plain import to_plain
from gdrules.config.progress import Progress, look_up
from gdrules.config.spec import Row
from gdrules.config.table import Table
from gdrules.config.table_set import RowsByTable, TableSet
from gdrules.fatal import Fatal

Cache = dict[object, TableSet]


class ConfigDB:
    """Loads, validates and serves a catalog's tables.

    `only` limits loads to the tables it names. Instances that are given the same dictionary as
    `cache` read each root only once between them, except on `reload`.
    """

    def __init__(
        self,
        catalog: str = "tables",
        only: Sequence[str] = (),
        debug: bool = __debug__,
        cache: Cache | None = None,
    ) -> None:
        self.config_reloaded: list[Callable[[], None]] = []  # Each is called once per successful reload.
        self._catalog_name = catalog
        self._only = tuple(only)
        self._debug = debug
        self._cache = cache
        self._committed: TableSet | None = None
        # Reads see these, which are the committed tables with any overrides laid over them.
        self._tables: TableSet | None = None
        self._history: list[RowsByTable] = []
        self._gated = False
        self._diagnostics: list[Diagnostic] = []
        self._warned: set[object] = set()

    def boot(self, shipped_root: str | Path, data_root: str | Path = "") -> None:
        """Loads the shipped tables or die. Only a debug build takes `data_root` in their place."""
        self.load_tables(data_root if self._debug and data_root else shipped_root)

    def load_tables(self, root: str | Path, collect_only: bool = False) -> list[Diagnostic]:
        """Loads every table or none.

        An error keeps the old tables, and ends the game unless `collect_only` is set.
        """
        cache = {} if self._cache is None else self._cache
        cache_key = (self._catalog_name, self._only, root)
        if cache_key not in cache:
            cache[cache_key] = TableSet.read(self.catalog(), Path(root))
        tables = cache[cache_key]
        if not self._commit(tables) and not collect_only:
            raise Fatal(
                *((error.category, f"{error.describe()} ({error.location()})") for error in tables.errors)
            )
        return list(tables.errors)

    def reload(self) -> Literal["not_debug", "gated", "invalid", "ok"]:
        """Reads the current root again. If it has become invalid, the old tables stay."""
        if not self._debug:
            return "not_debug"
        if self._gated:
            return "gated"
        current = self._loaded_or_die()
        if not self._commit(TableSet.read(current.catalog, current.root)):
            return "invalid"
        for listener in self.config_reloaded:
            listener()
        return "ok"

    def set_reload_gate(self, gated: bool) -> None:
        """A battle closes the gate while it lasts. Refused reloads are not queued."""
        self._gated = gated

    def catalog(self) -> Catalog:
        return self._tables.catalog if self._tables else Catalog(self._catalog_name, self._only)

    def history(self) -> list[RowsByTable]:
        """Returns the rows of each successful load, oldest first, for a system that pins old content."""
        return list(self._history)

    def rows(self, table: Table[Row]) -> tuple[Row, ...]:
        return self._loaded_or_die(table).rows[table]

    def single(self, table: Table[Row]) -> Row:
        """Returns the row of a singleton table."""
        return self.rows(table)[0]

    def find(self, table: Table[Row], key: object) -> Row | None:
        """Returns the row with this key, which is a tuple if the key has several columns."""
        return self._loaded_or_die(table).index(table).get(key)

    def resolve(self, table: Table[Progress], level: int, depth: int, entity: str = "") -> Progress:
        """Returns the first row of a progress table that is not below the request, or else its last."""
        rows = self.rows(table)
        number, missing = look_up(table, rows, level, depth, entity)
        row = rows[number]
        if missing and (table, missing, number) not in self._warned:
            self._warned.add((table, missing, number))
            message = f"no row at ({level}, {depth}), so using ({row.level_index}, {row.node_depth})"
            self._diagnostics.append(Diagnostic(table.name, number, missing, "inexact_lookup", message))
        return row

    def validate_rows(self, table: Table[Any], plain_rows: Sequence[object]) -> list[Diagnostic]:
        """Returns the errors that the table would have with these plain dictionaries as its rows."""
        errors = self._loaded_or_die().with_rows(table, plain_rows).errors
        return [error for error in errors if error.table == table.name]

    def set_override(
        self, table: Table[Any], field: str, value: object
    ) -> Literal["not_debug", "not_singleton", "invalid", "ok"]:
        """Changes what one field of a singleton table reads as, until the next load. No file is written."""
        if not self._debug:
            return "not_debug"
        current = self._loaded_or_die(table)
        if not table.singleton:
            return "not_singleton"
        changed = current.with_rows(table, [to_plain(self.single(table)) | {field: value}])
        if changed.errors:
            self._diagnostics += changed.errors
            return "invalid"
        self._tables = changed
        return "ok"

    def clear_overrides(self) -> None:
        self._tables = self._committed

    def diagnose(self, code: str, message: str = "") -> None:
        """Notes why a system refused a call. Only a debug build keeps the note."""
        if self._debug:
            self._diagnostics.append(Diagnostic("", WHOLE_TABLE, "", code, message))

    def diagnostics(self) -> list[Diagnostic]:
        """Returns the errors, warnings and notes since the last successful load or reset, oldest first."""
        return list(self._diagnostics)

    def reset_diagnostics(self) -> None:
        self._diagnostics.clear()
        self._warned.clear()

    def _commit(self, tables: TableSet) -> bool:
        if tables.errors:
            self._diagnostics += tables.errors
            return False
        self._committed = self._tables = tables
        self._history.append(tables.rows)
        self.reset_diagnostics()
        return True

    def _loaded_or_die(self, table: Table[Any] | None = None) -> TableSet:
        if self._tables is None or (table and table not in self._tables.rows):
            raise Fatal(("not_loaded", f"{table.name if table else 'the catalog'} has not been loaded"))
        return self._tables
