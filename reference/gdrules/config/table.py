"""How a table is declared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdrules.config.audit import TableAudit
from gdrules.config.spec import Row, TableSpec


@dataclass(frozen=True, eq=False)
class Table(TableSpec[Row]):
    """A table's declarations, with the rules of its own that they cannot express."""

    rules: Sequence[Callable[[TableAudit[Row]], None]] = ()
