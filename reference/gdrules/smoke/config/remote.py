"""Provides the object `config`, a ConfigDB that takes table names and answers in plain values."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import FrozenInstanceError
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdrules.config import SCHEMA_VERSION, Catalog, ConfigDB, Diagnostic, Table, TableWatcher
from gdrules.config.columns import Column
from gdrules.config.plain import to_plain
from gdrules.config.table_set import TableSet
from gdrules.fatal import Fatal
from gdrules.results import Plain
from gdrules.smoke.services import TABLE_CACHE, new_config

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory


class RemoteConfig:
    def __init__(self, db: ConfigDB) -> None:
        self._notifications: list[None] = []
        self._copy: TemporaryDirectory[str] | None = None
        self._warnings: list[str] = []
        self._watcher: TableWatcher | None = None
        self._use(db)

    def renew(self, debug: bool) -> None:
        """Goes on with a ConfigDB of its own that has loaded nothing."""
        self._use(new_config(debug))

    def boot(self, shipped_root: str, data_root: str) -> None:
        self._db.boot(shipped_root, data_root)

    def load_tables(self, root: str, collect_only: bool = False) -> list[Plain]:
        return _plain_diagnostics(self._db.load_tables(root, collect_only))

    def write_copy(self, root: str, without: tuple[str, ...] = ()) -> None:
        """Makes this case's private copy of a root equal to `root`, less some files, as an edit would."""
        copy = self._copy_root()
        for file in copy.iterdir():
            file.unlink()
        for file in Path(root).iterdir():
            if file.is_file() and file.name not in without:
                (copy / file.name).write_bytes(file.read_bytes())

    def load_copy(self) -> list[Plain]:
        """Loads the private copy through the test channel."""
        root = str(self._copy_root())
        errors = self.load_tables(root, collect_only=True)
        for key in [key for key, tables in TABLE_CACHE.items() if tables.root == Path(root)]:
            del TABLE_CACHE[key]
        return errors

    def validate_text(self, table: str, text: str) -> list[Plain]:
        """Returns the errors of a table whose file holds this text. No table is replaced."""
        with _temporary_folder() as folder:
            Path(folder, self._table(table).file).write_bytes(text.encode())
            return _plain_diagnostics(
                TableSet.read(self._db.catalog().limited_to([table]), Path(folder)).errors
            )

    def watch(self) -> None:
        """Starts to watch the files of the current root."""
        self._watcher = TableWatcher(self._db)

    def poll(self) -> str:
        return self._watcher.poll() if self._watcher else "not_watching"

    def generation(self) -> int:
        return self._db.generation()

    def warnings(self) -> list[str]:
        """Returns the category of each warning that has been shown."""
        return [text.partition(":")[0] for text in self._warnings]

    def reload(self) -> str:
        return self._db.reload()

    def set_reload_gate(self, gated: bool) -> None:
        self._db.set_reload_gate(gated)

    def notifications(self) -> int:
        return len(self._notifications)

    def rows(self, table: str) -> Any:
        return to_plain(self._db.rows(self._table(table)))

    def single(self, table: str) -> Any:
        return to_plain(self._db.single(self._table(table)))

    def find(self, table: str, key: object) -> Any:
        return to_plain(self._db.find(self._table(table), key))

    def resolve(self, table: str, level: int, depth: int, entity: str = "") -> Any:
        return to_plain(self._db.resolve(self._table(table), level, depth, entity))

    def property(self, property_name: str) -> Any:
        """Reads a table through the property that is named after its file."""
        return to_plain(getattr(self._db, property_name))

    def write_to_rows(self, table: str) -> None:
        """Tries to write all over the table's rows, as a careless caller might."""
        spec = self._table(table)
        for row in self._db.rows(spec):
            for column in spec.columns:
                with suppress(FrozenInstanceError):
                    setattr(row, column.name, column.default)

    def validate_alone(self, table: str, plain_rows: list[object]) -> list[Plain]:
        """Returns what the table's own `validate` says of these rows, whose fields must have their types."""
        return _plain_diagnostics(self._table(table).validate(plain_rows))

    def validate_rows(self, table: str, plain_rows: list[object]) -> list[Plain]:
        return _plain_diagnostics(self._db.validate_rows(self._table(table), plain_rows))

    def set_override(self, table: str, field: str, value: object, key: object = None) -> str:
        return self._db.set_override(self._table(table), field, value, key)

    def clear_overrides(self) -> None:
        self._db.clear_overrides()

    def diagnose(self, code: str, message: str = "") -> None:
        self._db.diagnose(code, message)

    def flood(self, count: int) -> list[str]:
        """Notes this many different refusals, and returns the codes of the first and last that are kept."""
        for number in range(count):
            self._db.diagnose(str(number))
        kept = self._db.diagnostics()
        return [kept[0].category, kept[-1].category]

    def diagnostics(self) -> list[Plain]:
        return _plain_diagnostics(self._db.diagnostics())

    def reset_diagnostics(self) -> None:
        self._db.reset_diagnostics()

    def schema_version(self) -> int:
        return SCHEMA_VERSION

    def tables(self) -> list[str]:
        return list(self._db.catalog().tables)

    def make_a_catalog(self, names: list[str]) -> bool:
        """Returns whether these tables would make a catalog by themselves."""
        tables = [self._table(name) for name in names]
        try:
            Catalog("own", tables=tables)
        except Fatal:
            return False
        return True

    def schema(self, table: str) -> Plain:
        spec = self._table(table)
        return {
            "file": spec.file,
            "key": list(spec.unique_columns),
            "singleton": spec.singleton,
            "may_be_empty": spec.may_be_empty,
            "default_version": spec.document_class().schema_version,
            "columns": _describe_columns(spec.columns),
        }

    def _use(self, db: ConfigDB) -> None:
        self._db = db
        notifications = self._notifications
        db.config_reloaded.append(lambda: notifications.append(None))
        db.send_warnings_to(self._warnings.append)

    def _table(self, name: str) -> Table[Any]:
        return self._db.catalog().table(name)

    def _copy_root(self) -> Path:
        self._copy = self._copy or _temporary_folder()
        return Path(self._copy.name)


def _temporary_folder() -> "TemporaryDirectory[str]":
    from tempfile import TemporaryDirectory  # This import is too slow for every boot.

    return TemporaryDirectory(prefix="config_root")


def _plain_diagnostics(entries: Iterable[Diagnostic]) -> list[Plain]:
    return [{"category": e.category, "table": e.table, "row": e.row, "field": e.field} for e in entries]


def _describe_columns(columns: Iterable[Column]) -> Plain:
    return {
        column.name: {
            "type": column.type,
            "array": column.is_array,
            "default": to_plain(column.default),
            "range": [None if end is None else float(end) for end in (column.bounds.low, column.bounds.high)],
            # The engine respells an enum's names for the inspector, which loses their underscores.
            "enum": {name.replace("_", ""): value for name, value in column.members.items()},
            "references": column.references,
            "required": column.required,
            "distinct": column.distinct,
            "columns": _describe_columns(column.columns),
        }
        for column in columns
    }
