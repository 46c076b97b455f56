"""`gdrules curve` prints the row that each level and depth of a progress table resolves to."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from gdrules.cli.shared import INVALID, VALID, CommandError, error_line, read_tables
from gdrules.config import Table
from gdrules.config.plain import to_plain
from gdrules.config.progress import look_up
from gdrules.config.spec import ENTRY_DEPTH, FIRST_LEVEL
from gdrules.tres import did_you_mean

# One mistyped coordinate in a table should not fill a disk.
MOST_CELLS = 1_000_000


def curve(arguments: Namespace) -> int:
    tables = read_tables(arguments, [arguments.table])
    table = tables.catalog.wanted[0]
    if not table.is_progress:
        others = [name for name, other in tables.catalog.tables.items() if other.is_progress]
        raise CommandError(
            f"{table.name} has no levels and depths; these have: {', '.join(others) or 'none'}"
        )
    if tables.errors:
        print(*map(error_line, tables.errors), sep="\n", file=sys.stderr)
        return INVALID
    if not tables.rows[table]:
        raise CommandError(f"{table.name} has no rows")
    cells = list(_cells(table, tables.rows[table], arguments))
    if arguments.json:
        print(json.dumps(cells, indent=2))
    else:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(cells[0])
        writer.writerows(
            [json.dumps(value) if isinstance(value, list) else value for value in cell.values()]
            for cell in cells
        )
    return VALID


def _cells(table: Table[Any], rows: Sequence[Any], arguments: Namespace) -> Iterator[dict[str, object]]:
    levels = _span("--levels", FIRST_LEVEL, arguments.levels, max(row.level_index for row in rows))
    depths = _span("--max-depth", ENTRY_DEPTH, arguments.max_depth, max(row.node_depth for row in rows))
    rows_by_entity = _rows_by_entity(table, rows, arguments.entity)
    if len(rows_by_entity) * (levels.stop - levels.start) * (depths.stop - depths.start) > MOST_CELLS:
        raise CommandError(
            f"that is over {MOST_CELLS} lines; narrow it with --levels, --max-depth or --entity"
        )
    for (entity, own_rows), level, depth in product(rows_by_entity.items(), levels, depths):
        number, missing = look_up(table, own_rows, level, depth, entity)
        row = own_rows[number]
        is_capped = (row.level_index, row.node_depth) < (level, depth)
        match = "capped" if is_capped else "rounded" if missing else "exact"
        yield {"level": level, "depth": depth, "match": match, **to_plain(row)}


def _span(flag: str, first: int, last: int | None, default: int) -> range:
    if last is not None and last < first:
        raise CommandError(f"{flag} must be at least {first}, not {last}")
    return range(first, (default if last is None else last) + 1)


def _rows_by_entity(table: Table[Any], rows: Sequence[Any], only: str | None) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for row in rows:
        found.setdefault(str(table.entity_of(row)), []).append(row)
    if only is None:
        return found
    if only not in found:
        raise CommandError(f'{table.name} has no entity "{only}"{did_you_mean(only, found)}')
    return {only: found[only]}
