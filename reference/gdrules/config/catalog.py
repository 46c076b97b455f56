"""Finds each game's closed list of tables."""

from collections.abc import Collection
from importlib import import_module
from typing import Any

from gdrules.config.table import Table
from gdrules.fatal import Fatal
from gdrules.tres import did_you_mean

# These modules list each catalog's TABLES. One is imported only when its catalog is used.
CATALOGS = {
    "tables": "gdrules.config.tables",
    "inn": "gdrules.inn.tables",
    "duel": "gdrules.duel.tables",
    "supports": "gdrules.supports.tables",
}


class Catalog:
    """A load reads the `wanted` tables. If `only` names any, it ignores every other file in the root."""

    def __init__(self, name: str, only: Collection[str] = ()) -> None:
        if name not in CATALOGS:
            raise Fatal(("unknown_catalog", f'"{name}" is not one of {", ".join(CATALOGS)}'))
        self.name = name
        self.tables: dict[str, Table[Any]] = {
            table.name: table for table in import_module(CATALOGS[name]).TABLES
        }
        self.is_limited = bool(only)
        self.wanted = [self.table(table_name) for table_name in dict.fromkeys(only or self.tables)]

    def table(self, name: str) -> Table[Any]:
        if name not in self.tables:
            message = f'the catalog "{self.name}" has no table "{name}"{did_you_mean(name, self.tables)}'
            raise Fatal(("unknown_table", message))
        return self.tables[name]
