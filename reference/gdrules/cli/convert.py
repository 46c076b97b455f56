"""`gdrules convert-supports` writes tables from support definitions in JSON."""

import json
import re
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gdrules.cli.definitions import DefinitionError, json_name, to_row
from gdrules.cli.shared import INVALID, VALID, CommandError, error_line
from gdrules.config import SCHEMA_VERSION, WHOLE_TABLE, Catalog, Table
from gdrules.config.plain import to_plain
from gdrules.config.table_set import TableSet
from gdrules.results import Plain


class Given(NamedTuple):
    row: Plain
    place: str


def convert_supports(arguments: Namespace) -> int:
    """Nothing is written unless the whole catalog is valid, and no file is ever overwritten."""
    base, out = arguments.base, arguments.out
    if base and not base.is_dir():
        raise CommandError(f"there is no folder {base}")
    if out.exists() and any(out.iterdir()):
        raise CommandError(f"{out} is not empty; name a new folder")
    # Without a base, the empty output folder gives tables without rows.
    tables = TableSet.read(Catalog("supports"), base or out)
    errors = [error_line(error) for error in tables.errors if error.category != "file_missing"]
    defined = _read_definitions(arguments.files, errors)
    merged = {table: _merge(table, rows, defined[table], base) for table, rows in tables.rows.items()}
    for table, given in merged.items():
        tables = tables.with_rows(table, [each.row for each in given])
    if errors := errors or list(_errors(tables, merged)):
        print("\n".join(errors))
        return INVALID
    try:
        files = {
            table.file: _text(table, rows, arguments.schemas).encode() for table, rows in tables.rows.items()
        }
    except UnicodeError as error:
        raise CommandError(f"a definition holds half a character: {error}") from None
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
    print(f"wrote {len(files)} tables to {out}", file=sys.stderr)
    return VALID


def _read_definitions(files: Sequence[Path], errors: list[str]) -> dict[Table[Any], list[Given]]:
    defined = defaultdict(list)
    for file in files:
        try:
            document = json.loads(file.read_bytes())
        except (ValueError, RecursionError) as error:
            errors.append(f"{file}: parse_error: {error}")
            continue
        for number, definition in enumerate(document if isinstance(document, list) else [document], 1):
            place = f"{file}, definition {number}"
            try:
                table, row = to_row(definition)
                defined[table].append(Given(row, place))
            except DefinitionError as error:
                errors.append(f"{place}: bad_definition: {error}")
    return defined


def _merge(table: Table[Any], rows: Sequence[object], defined: list[Given], base: Path) -> list[Given]:
    """A definition replaces the base's row of the same id, or a singleton's only row."""
    ids = [[each.row.get(column) for column in table.key] for each in defined]
    kept = [
        Given(row, f"{base / table.file}, row {number}")
        for number, row in enumerate(to_plain(rows))
        if [row[column] for column in table.key] not in ids
    ]
    return kept + defined


def _errors(tables: TableSet, merged: dict[Table[Any], list[Given]]) -> Iterator[str]:
    """Validates each table's rows again, now that the tables which they refer to are all there."""
    for table, given in merged.items():
        for error in tables.with_rows(table, [each.row for each in given]).errors:
            if error.table != table.name:
                continue
            if error.row == WHOLE_TABLE:
                wanted = json_name(table.columns[0].name)
                yield f"{table.file}: {error.category}: no definition has a {wanted} of its own"
            else:
                yield f"{given[error.row].place}: {error.category}: {json_name(error.field)}: {error.message}"


def _text(table: Table[Any], rows: Sequence[object], schemas: str) -> str:
    """Spells the table as the editor saves it, without the fields that are at their defaults."""
    row_script, table_script = (
        json.dumps(f"{schemas.removesuffix('/')}/{_snake_case(name)}.gd", ensure_ascii=False)
        for name in (table.row_class.__name__, table.name)
    )
    lines = [
        f'[gd_resource type="Resource" script_class="{table.name}" format=3]\n',
        f'[ext_resource type="Script" path={row_script} id="1_row"]',
        f'[ext_resource type="Script" path={table_script} id="2_table"]',
    ]
    for number, row in enumerate(rows):
        lines += [f'\n[sub_resource type="Resource" id="Row_{number}"]', 'script = ExtResource("1_row")']
        for column in table.columns:
            if (value := getattr(row, column.name)) != column.default:
                text = json.dumps(to_plain(value), ensure_ascii=False)
                lines.append(
                    f"{column.name} = " + (f"Array[{column.type}]({text})" if column.is_array else text)
                )
    listed = ", ".join(f'SubResource("Row_{number}")' for number in range(len(rows)))
    lines += [
        "\n[resource]",
        'script = ExtResource("2_table")',
        f'rows = Array[ExtResource("1_row")]([{listed}])',
        f"schema_version = {SCHEMA_VERSION}\n",
    ]
    return "\n".join(lines)


def _snake_case(name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", name).lower()
