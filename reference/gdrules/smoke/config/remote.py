"""Provides the object `config`, a ConfigDB that takes table names and answers in plain values."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdrules.config import SCHEMA_VERSION, ConfigDB, Diagnostic, Table
from gdrules.config.columns import Column
from gdrules.config.plain import to_plain
from gdrules.results import Plain
from gdrules.smoke.services import TABLE_CACHE, selection

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory


class RemoteConfig:
    def __init__(self, db: ConfigDB) -> None:
        self._notifications: list[None] = []
        self._copy: TemporaryDirectory[str] | None = None
        self._use(db)

    def renew(self, debug: bool) -> None:
        """Goes on with a ConfigDB of its own that has loaded nothing."""
        self._use(ConfigDB(*selection(), debug, TABLE_CACHE))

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
        del TABLE_CACHE[(*selection(), root)]
        return errors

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
        return to_plain(self._db.find(self._table(table), tuple(key) if isinstance(key, list) else key))

    def resolve(self, table: str, level: int, depth: int, entity: str = "") -> Any:
        return to_plain(self._db.resolve(self._table(table), level, depth, entity))

    def validate_rows(self, table: str, plain_rows: list[object]) -> list[Plain]:
        return _plain_diagnostics(self._db.validate_rows(self._table(table), plain_rows))

    def set_override(self, table: str, field: str, value: object) -> str:
        return self._db.set_override(self._table(table), field, value)

    def clear_overrides(self) -> None:
        self._db.clear_overrides()

    def diagnose(self, code: str) -> None:
        self._db.diagnose(code)

    def diagnostics(self) -> list[Plain]:
        return _plain_diagnostics(self._db.diagnostics())

    def reset_diagnostics(self) -> None:
        self._db.reset_diagnostics()

    def schema_version(self) -> int:
        return SCHEMA_VERSION

    def tables(self) -> list[str]:
        return list(self._db.catalog().tables)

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

    def _table(self, name: str) -> Table[Any]:
        return self._db.catalog().table(name)

    def _copy_root(self) -> Path:
        from tempfile import TemporaryDirectory  # This import is too slow for every boot.

        self._copy = self._copy or TemporaryDirectory(prefix="config_root")
        return Path(self._copy.name)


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
