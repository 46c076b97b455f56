"""Finds the row for a point of the adventure. It rounds up: a gap must never make the game easier."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gdrules.config.spec import ENTRY_DEPTH, FIRST_LEVEL, ProgressRow
from gdrules.config.table import Table
from gdrules.fatal import Fatal

Progress = TypeVar("Progress", bound=ProgressRow)


class Lookup(NamedTuple):
    row_number: int
    missing: str  # This is "level" or "depth", whichever had no exact row, or else empty.


def look_up(table: Table[Progress], rows: Sequence[Progress], level: int, depth: int, entity: str) -> Lookup:
    if level < FIRST_LEVEL or depth < ENTRY_DEPTH:
        raise Fatal(("coord_out_of_range", f"{table.name} has no level {level}, depth {depth}"))
    if not rows:
        raise Fatal(("empty_table", f"{table.name} has no rows to look in"))
    points = {
        (row.level_index, row.node_depth): number
        for number, row in enumerate(rows)
        if table.entity_of(row) == entity
    }
    if not points:
        raise Fatal(("dangling_ref", f"{table.name} has no {entity!r}"))
    request = (level, depth)
    point = min((point for point in points if point >= request), default=max(points))
    if point == request:
        return Lookup(points[point], "")
    has_level = any(point_level == level for point_level, _ in points)
    return Lookup(points[point], "depth" if has_level else "level")
