"""Joins a table's declarations with its rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdrules.config.audit import TableAudit
from gdrules.config.spec import Row, TableSpec


@dataclass(frozen=True, eq=False)
class Table(TableSpec[Row]):
    """Declares a table, with the rules of its own that the declarations cannot express."""

    rules: Sequence[Callable[[TableAudit[Row]], None]] = ()
