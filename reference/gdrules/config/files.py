"""Brings rows into an audit, from a file or from plain dictionaries, with the reader's problems."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from gdrules import tres
from gdrules.config.audit import TableAudit
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.plain import to_plain
from gdrules.config.spec import SCHEMA_VERSION


class TableFile:
    """Reads a file into its audit, and afterwards finds the line of each error."""

    def __init__(
        self, path: Path, table: TableAudit[Any], names: Collection[str], project: Path | None
    ) -> None:
        """`names` are those of all the catalog's tables."""
        self._table = table
        self._bound = bound = tres.read(path, table.spec.document_class, project=project)
        if (held := _table_held(bound, names)) not in ("", table.spec.name):
            table.error("type_mismatch", WHOLE_TABLE, "", f"the file holds {held}", bound.locate("script"))
            return
        _take_rows(table, bound)
        if bound.problems:
            _distrust_replaced_fields(table, bound)
        if bound.value and bound.is_sound("schema_version"):
            _check_version(table, bound.value.schema_version)

    def located_errors(self) -> list[Diagnostic]:
        return [error._replace(place=error.place or self._locate(error)) for error in self._table.errors]

    def _locate(self, error: Diagnostic) -> tres.Location:
        if error.row == WHOLE_TABLE:
            return self._bound.locate(error.field or "rows")
        return self._bound.locate("rows", error.row, *_steps(error.field))


def fill(table: TableAudit[Any], rows: Sequence[object]) -> None:
    _take_rows(table, tres.bind_plain({"rows": to_plain(rows)}, table.spec.document_class))


def unlisted_files(catalog_name: str, listed: Collection[str], root: Path) -> list[Diagnostic]:
    missing = [file for file in listed if not (root / file).exists()]
    return [
        Diagnostic(
            path.name,
            WHOLE_TABLE,
            "",
            "unlisted_file",
            f'the catalog "{catalog_name}" has no such table{tres.did_you_mean(path.name, missing)}',
            tres.Location(str(path), 0),
        )
        # The engine sees no hidden file either.
        for path in root.glob("[!.]*.tres")
        if path.name not in listed and path.is_file()
    ]


def _table_held(bound: tres.Bound[Any], names: Collection[str]) -> str:
    """Returns the table whose script the file names, or "" for a script of another game."""
    script = bound.document.resource.properties.get("script") if bound.document else None
    stem = PurePosixPath(script.path).stem.replace("_", "") if isinstance(script, tres.ExtResource) else ""
    return next((name for name in names if name.lower() == stem), "")


def _check_version(table: TableAudit[Any], version: int) -> None:
    if not 1 <= version <= SCHEMA_VERSION:
        found = f"{version} is outside" if version else "is not set, and must be in"
        table.error("schema_version", WHOLE_TABLE, "schema_version", f"{found} 1..{SCHEMA_VERSION}")


def _take_rows(table: TableAudit[Any], bound: tres.Bound[Any]) -> None:
    table.rows = bound.value.rows if bound.value else ()
    for problem in bound.problems:
        place = tres.Location(problem.file, problem.line) if problem.file else None
        match problem.path:
            case (_, *_) if problem.category == "parse_error":
                # Bad syntax costs the engine the whole file, so both sides blame the table.
                table.error(problem.category, WHOLE_TABLE, "", f"{problem.field}: {problem.message}", place)
            case ("rows", int(index), *_):
                field = problem.field.removeprefix(f"rows[{index}]").removeprefix(".")
                table.error(problem.category, index, field, problem.message, place)
            case _:
                table.error(problem.category, WHOLE_TABLE, problem.field, problem.message, place)


def _distrust_replaced_fields(table: TableAudit[Any], bound: tres.Bound[Any]) -> None:
    """A field can lose its value to a mistake elsewhere, such as a misspelt name."""
    for _, fields in table.sound_fields():
        for index, path, _ in fields:
            if bound.is_replaced("rows", index, *_steps(path)):
                table.distrust(index, path)


def _steps(field: str) -> list[str | int]:
    return [int(step) if step.isdecimal() else step for step in re.findall(r"\w+", field)]
