"""Holds one game's closed list of tables."""

from collections import Counter
from collections.abc import Collection, Iterable
from importlib import import_module
from typing import Any

from gdrules.config.table import Table
from gdrules.fatal import Fatal
from gdrules.tres import did_you_mean

# These modules list each sample catalog's TABLES. One is imported only when its catalog is used.
CATALOGS = {
    "tables": "gdrules.config.tables",
    "inn": "gdrules.inn.tables",
    "duel": "gdrules.duel.tables",
    "supports": "gdrules.supports.tables",
}


class Catalog:
    """A game gives its own `tables`. Without them, `name` is one of CATALOGS, or `module:NAME`.

    A load reads the `wanted` tables. If `only` names any, it ignores every other file in the root.
    """

    def __init__(
        self, name: str, only: Collection[str] = (), tables: Iterable[Table[Any]] | None = None
    ) -> None:
        listed = list(_find_tables(name) if tables is None else tables)
        if fault := _fault(listed):
            raise Fatal(("bad_catalog", f'the catalog "{name}" {fault}'))
        self.name = name
        self.tables: dict[str, Table[Any]] = {table.name: table for table in listed}
        self.is_limited = bool(only)
        self.wanted = [self.table(table_name) for table_name in dict.fromkeys(only or self.tables)]

    def table(self, name: str) -> Table[Any]:
        if name not in self.tables:
            message = f'the catalog "{self.name}" has no table "{name}"{did_you_mean(name, self.tables)}'
            raise Fatal(("unknown_table", message))
        return self.tables[name]

    def limited_to(self, only: Collection[str]) -> "Catalog":
        return Catalog(self.name, only, self.tables.values()) if only else self


def _find_tables(name: str) -> Iterable[Table[Any]]:
    module, _, attribute = (f"{CATALOGS[name]}:TABLES" if name in CATALOGS else name).partition(":")
    if not attribute:
        raise Fatal(("unknown_catalog", f'"{name}" is not one of {", ".join(CATALOGS)}, nor module:NAME'))
    try:
        found = getattr(import_module(module), attribute)
    except Exception as error:  # A game's module can fail in any way.
        raise Fatal(("unknown_catalog", f'cannot import "{name}": {type(error).__name__}: {error}')) from None
    if isinstance(found, Catalog):
        return found.tables.values()
    if not isinstance(found, list | tuple):
        raise Fatal(("unknown_catalog", f'"{name}" is neither a Catalog nor a list of tables'))
    return found


def _fault(tables: list[Table[Any]]) -> str:
    """Returns a mistake in the declarations that would leave some data unchecked, or "" without one."""
    if not tables or not all(isinstance(table, Table) for table in tables):
        return "must list at least one Table, and nothing else"
    for name, count in Counter(name for table in tables for name in (table.name, table.file)).items():
        if count > 1:
            return f"lists {name} twice"
    keyed = {table.name for table in tables if table.key}
    for table in tables:
        try:
            columns = list(table.columns)
        except (TypeError, NameError) as error:
            return f"cannot use {table.name}: {error}"
        if unknown := set(table.key).difference(column.name for column in columns):
            return f"gives {table.name} the key {min(unknown)}, which is none of its columns"
        for column in columns:
            columns += column.columns
            if column.references and column.references not in keyed:
                return f"has no table {column.references} with a key, for {table.name}.{column.name}"
    return ""
