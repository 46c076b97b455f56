"""Finds the row for a point of the adventure. It rounds up: a gap must never make the game easier."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gdrules.config.spec import ENTRY_DEPTH, FIRST_LEVEL, ProgressRow
from gdrules.config.table import Table
from gdrules.fatal import Fatal

Progress = TypeVar("Progress", bound=ProgressRow)


class Lookup(NamedTuple):
    row_number: int
    missing: str  # "level" or "depth", whichever had no exact row; empty after an exact hit.


def look_up(table: Table[Progress], rows: Sequence[Progress], level: int, depth: int, entity: str) -> Lookup:
    if level < FIRST_LEVEL or depth < ENTRY_DEPTH:
        raise Fatal(("coord_out_of_range", f"{table.name} has no level {level}, depth {depth}"))
    if not rows:
        raise Fatal(("empty_table", f"{table.name} has no rows to look in"))
    stops = {
        (row.level_index, row.node_depth): number
        for number, row in enumerate(rows)
        if table.entity_of(row) == entity
    }
    if not stops:
        raise Fatal(("dangling_ref", f"{table.name} has no {entity!r}"))
    request = (level, depth)
    stop = min((stop for stop in stops if stop >= request), default=max(stops))
    if stop == request:
        return Lookup(stops[stop], "")
    has_level = any(stop_level == level for stop_level, _ in stops)
    return Lookup(stops[stop], "depth" if has_level else "level")
