"""Holds the steps that the checks of every system share."""

from collections.abc import Callable

from gdrules.results import Plain
from gdsmoke.script import Case

RANGE, DANGLING, DUPLICATE = "out_of_range", "dangling_ref", "duplicate_key"


def diagnosed(case: Case) -> list[str]:
    """Returns the codes that the case's ConfigDB has collected."""
    return [entry["category"] for entry in case.object("config").diagnostics()]


def check_refusal(
    case: Case,
    what: str,
    call: Callable[[], object],
    state: Callable[[], object],
    error: str,
    **parts: object,
) -> None:
    """Checks that the call gives that error and those parts, leaves one diagnostic, and changes nothing."""
    before = state()
    case.object("config").reset_diagnostics()
    case.equal(call(), {"ok": False, "error": error, **parts}, f"the result of {what}")
    case.equal(diagnosed(case), [error], f"the diagnostics of {what}")
    case.equal(state(), before, f"the state after the refused {what}")


class RowValidator:
    """Validates rows in the place of one table's. A refusal is exactly one error."""

    def __init__(self, case: Case, table: str) -> None:
        self._case = case
        self._config = case.object("config")
        self._table = table

    def edited(self, edit: Plain, row: int = 0) -> list[Plain]:
        """Returns the table's own rows with one of them changed. A field that is set to None is left out."""
        rows: list[Plain] = self._config.rows(self._table)
        rows[row] = {field: value for field, value in (rows[row] | edit).items() if value is not None}
        return rows

    def accepts(self, *rows: Plain) -> None:
        self._gives(rows, [])

    def refuses(self, category: str, field: str, *rows: Plain, row: int | None = None) -> None:
        """Checks for that one error, in the last row unless `row` names another."""
        blamed = len(rows) - 1 if row is None else row
        self._gives(rows, [{"category": category, "table": self._table, "row": blamed, "field": field}])

    def _gives(self, rows: tuple[Plain, ...], errors: list[Plain]) -> None:
        self._case.equal(self._config.validate_rows(self._table, rows), errors, f"the errors of {rows}")
