"""`gdrules validate` lists every error in a folder of tables."""

import json
import sys
from argparse import Namespace

from gdrules.cli.shared import INVALID, VALID, error_line, read_tables
from gdrules.config import Diagnostic


def validate(arguments: Namespace) -> int:
    tables = read_tables(arguments, arguments.table)
    errors = sorted(tables.errors, key=lambda error: error.place or ())
    row_counts = {table.name: len(rows) for table, rows in tables.rows.items()}
    if arguments.json:
        print(json.dumps({"rows": row_counts, "errors": [_as_json(error) for error in errors]}, indent=2))
    else:
        for error in errors:
            print(error_line(error))
        size = f"{_count(len(row_counts), 'table')}, {_count(sum(row_counts.values()), 'row')}"
        sys.stdout.flush()
        print(f"{size}: {_count(len(errors), 'error')}", file=sys.stderr)
    return INVALID if errors else VALID


def _as_json(error: Diagnostic) -> dict[str, object]:
    fields = error._asdict()
    file, line = fields.pop("place")
    return {"file": file, "line": line or None, **fields}


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
