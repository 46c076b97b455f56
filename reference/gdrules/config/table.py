"""Joins a table's declarations with its rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdrules.config.audit import TableAudit
from gdrules.config.checks import check_all, check_not_empty
from gdrules.config.diagnostic import Diagnostic, in_order
from gdrules.config.files import fill
from gdrules.config.spec import Row, TableSpec


@dataclass(frozen=True, eq=False)
class Table(TableSpec[Row]):
    """Declares a table, with the rules of its own that the declarations cannot express."""

    rules: Sequence[Callable[[TableAudit[Row]], None]] = ()

    def validate(self, rows: Sequence[object]) -> list[Diagnostic]:
        """Returns the errors of these rows or plain dictionaries, apart from those that need other tables."""
        audit = TableAudit(self, (), {})
        fill(audit, rows)
        check_not_empty(audit)
        check_all({self.name: audit}, [audit])
        self.check(audit)
        return in_order(audit.errors)

    def check(self, audit: TableAudit[Row]) -> None:
        """Runs the table's own rules, which come after the declared checks of all tables."""
        for rule in self.rules:
            rule(audit)
