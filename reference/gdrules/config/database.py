"""Provides the one way to read a gameplay number."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from gdrules.config.catalog import Catalog
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.diagnostic_log import DiagnosticLog
from gdrules.config.plain import to_plain
from gdrules.config.progress import Progress, look_up
from gdrules.config.properties import TypedProperties
from gdrules.config.spec import Row
from gdrules.config.table import Table
from gdrules.config.table_set import RowsByTable, TableSet
from gdrules.fatal import Fatal

Cache = dict[object, TableSet]

NOT_DEBUG = Diagnostic("", WHOLE_TABLE, "", "not_debug", "only a debug build loads through the test channel")


class ConfigDB(TypedProperties):
    """Loads, validates and serves a catalog's tables.

    Each table is also a property named after its file: the row of a singleton, or else the rows.

    `only` limits loads to the tables it names. Instances that are given the same dictionary as
    `cache` read each root only once between them, except on `reload`.
    """

    def __init__(
        self,
        catalog: str | Catalog = "tables",
        only: Sequence[str] = (),
        debug: bool = __debug__,
        cache: Cache | None = None,
    ) -> None:
        self.config_reloaded: list[Callable[[], None]] = []  # Each is called once per successful reload.
        self._catalog = catalog
        self._only = tuple(only)
        self._debug = debug
        self._cache = cache
        self._committed: TableSet | None = None
        # Reads see these, which are the committed tables with any overrides laid over them.
        self._tables: TableSet | None = None
        self._history: list[RowsByTable] = []
        self._gated = False
        self._generation = 0
        self._log = DiagnosticLog()
        self._warned: set[object] = set()

    # A type checker would take this as leave to read any attribute.
    if not TYPE_CHECKING:  # pragma: no branch

        def __getattr__(self, name: str) -> object:
            if not name.startswith("_"):
                for table in self.catalog().tables.values():
                    if table.file == f"{name}.tres":
                        return self.single(table) if table.singleton else self.rows(table)
            raise AttributeError(f"ConfigDB has no attribute or table {name!r}")

    def __getstate__(self) -> dict[str, object]:
        """The listeners and the cache belong to this process, so a pickle leaves them out."""
        return vars(self) | {"config_reloaded": [], "_cache": None}

    def boot(self, shipped_root: str | Path, data_root: str | Path = "") -> None:
        """Loads the shipped tables or dies. Only a debug build takes `data_root` in their place."""
        self.load_tables(data_root if self._debug and data_root else shipped_root)

    def load_tables(self, root: str | Path, collect_only: bool = False) -> list[Diagnostic]:
        """Loads every table or none.

        An error keeps the old tables, and ends the game unless `collect_only` is set.
        That is the test channel, which a release build lacks: there it loads nothing, and errors still kill.
        """
        tables = self._read(root)
        if collect_only and not self._debug:
            _die_of_errors(tables)
            return [NOT_DEBUG]
        if not self._commit(tables) and not collect_only:
            _die_of_errors(tables)
        return list(tables.errors)

    def reload(self) -> Literal["not_debug", "gated", "invalid", "ok"]:
        """Reads the current root again. If it has become invalid, the old tables stay."""
        if not self._debug:
            return "not_debug"
        if self._gated:
            return "gated"
        current = self._loaded_or_die()
        tables = TableSet.read(current.catalog, current.root)
        if not self._commit(tables):
            self._log.show(tables.errors)
            return "invalid"
        for listener in self.config_reloaded:
            listener()
        return "ok"

    def set_reload_gate(self, gated: bool) -> None:
        """A battle closes the gate while it lasts. Refused reloads are not queued."""
        self._gated = gated

    def catalog(self) -> Catalog:
        if self._tables:
            return self._tables.catalog
        if isinstance(self._catalog, str):
            return Catalog(self._catalog, self._only)
        return self._catalog.limited_to(self._only)

    def data_root(self) -> Path:
        """Returns the folder that the current tables came from."""
        return self._loaded_or_die().root

    def generation(self) -> int:
        """Returns a number that changes whenever reads may, so that a system can tell its rows are stale."""
        return self._generation

    def history(self, since: int = 0) -> list[RowsByTable]:
        """Returns the rows of each successful load but the first `since`, for a system that pins content."""
        return [dict(rows) for rows in self._history[since:]]

    def archived(self, folder: str) -> RowsByTable:
        """Returns the rows in a subfolder of the current root, without serving them.

        The result is empty if there is no such folder, or if it has errors, which join the diagnostics.
        """
        root = self.data_root() / folder
        if not root.is_dir():
            return {}
        tables = self._read(root)
        self._log.entries.extend(tables.errors)
        self._log.show(tables.errors)
        return {} if tables.errors else dict(tables.rows)

    def rows(self, table: Table[Row]) -> tuple[Row, ...]:
        return self._loaded_or_die(table).rows[table]

    def single(self, table: Table[Row]) -> Row:
        """Returns the row of a singleton table."""
        return self.rows(table)[0]

    def find(self, table: Table[Row], key: object) -> Row | None:
        """Returns the row with this key, which is a tuple if the key has several columns."""
        tables = self._loaded_or_die(table)
        number = tables.row_number(table, key)
        return None if number is None else tables.rows[table][number]

    def resolve(self, table: Table[Progress], level: int, depth: int, entity: str = "") -> Progress:
        """Returns the first row of a progress table that is not below the request, or else its last."""
        rows = self.rows(table)
        number, missing = look_up(table, rows, level, depth, entity)
        row = rows[number]
        if missing and (table, missing, number) not in self._warned:
            self._warned.add((table, missing, number))
            message = f"no row at ({level}, {depth}), so using ({row.level_index}, {row.node_depth})"
            warning = Diagnostic(table.name, number, missing, "inexact_lookup", message)
            self._log.entries.append(warning)
            self._log.show([warning])
        return row

    def validate_rows(self, table: Table[Any], plain_rows: Sequence[object]) -> list[Diagnostic]:
        """Returns the errors that the table would have with these plain dictionaries as its rows."""
        errors = self._loaded_or_die().with_rows(table, plain_rows).errors
        return [error for error in errors if error.table == table.name]

    def set_override(
        self, table: Table[Any], field: str, value: object, key: object = None
    ) -> Literal["not_debug", "not_singleton", "unknown_row", "invalid", "ok"]:
        """Changes what one field of the row with that key reads as, until the next load.

        A singleton needs no key. No file is written.
        """
        if not self._debug:
            return "not_debug"
        current = self._loaded_or_die(table)
        if key is None and not table.singleton:
            return "not_singleton"
        number = 0 if key is None else current.row_number(table, key)
        if number is None:
            return "unknown_row"
        rows = to_plain(current.rows[table])
        rows[number][field] = to_plain(value)
        changed = current.with_rows(table, rows)
        if changed.errors:
            self._log.entries.extend(changed.errors)
            self._log.show(changed.errors)
            return "invalid"
        self._serve(changed)
        return "ok"

    def clear_overrides(self) -> None:
        self._serve(self._committed)

    def diagnose(self, code: str, message: str = "") -> None:
        """Notes why a system refused a call, and warns of it once. Only a debug build does either."""
        if self._debug:
            note = Diagnostic("", WHOLE_TABLE, "", code, message)
            self._log.entries.append(note)
            self._log.show_once(note)

    def send_warnings_to(self, warn: Callable[[str], None] | None) -> None:
        """Replaces standard error as the place where warnings are shown. None shows them nowhere."""
        self._log.warn = warn

    def diagnostics(self) -> list[Diagnostic]:
        """Returns the latest errors, warnings and notes since a successful load or reset, oldest first."""
        return list(self._log.entries)

    def reset_diagnostics(self) -> None:
        self._log.clear()
        self._warned.clear()

    def _read(self, root: str | Path) -> TableSet:
        cache = {} if self._cache is None else self._cache
        cache_key = (self._catalog, self._only, root)
        if cache_key not in cache:
            cache[cache_key] = TableSet.read(self.catalog(), Path(root))
        return cache[cache_key]

    def _commit(self, tables: TableSet) -> bool:
        if tables.errors:
            self._log.entries.extend(tables.errors)
            return False
        self._committed = tables
        self._serve(tables)
        self._history.append(tables.rows)
        self.reset_diagnostics()
        return True

    def _serve(self, tables: TableSet | None) -> None:
        self._tables = tables
        self._generation += 1

    def _loaded_or_die(self, table: Table[Any] | None = None) -> TableSet:
        if self._tables is None or (table and table not in self._tables.rows):
            raise Fatal(("not_loaded", f"{table.name if table else 'the catalog'} has not been loaded"))
        return self._tables


def _die_of_errors(tables: TableSet) -> None:
    if tables.errors:
        raise Fatal(*((error.category, error.describe_in_file()) for error in tables.errors))
