"""Reading and validating a table in Python, against the engine's load() of the same file.

Run `python benchmarks/tres.py` with GODOT set. Exits 1 if a limit is missed.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Annotated, NamedTuple

from gdrules.config import Catalog
from gdrules.config.table_set import TableSet
from gdrules.tres import Name, Range, Unset, Vector2i, load

ROWS = 10_000
GROWTH = 10
REPEATS = 5
MAX_ENGINE_RATIO = 3.0
MAX_COST_PER_ROW_RATIO = 1.5

TABLE_FILE = "status_effects.tres"
PROJECT = {
    "project.godot": "config_version=5\n",
    "table.gd": """extends Resource
const Row := preload("res://row.gd")
@export var schema_version: int
@export var rows: Array[Row]
""",
    # The scripts are compiled first, so that only the table is timed.
    "time_load.gd": f"""extends SceneTree
const Table := preload("res://table.gd")
func _init() -> void:
	var start := Time.get_ticks_usec()
	var table: Table = load("res://{TABLE_FILE}")
	print("LOADED %d %d" % [table.rows.size(), Time.get_ticks_usec() - start])
	quit()
""",
}

Number = Callable[[int, int], int]


class Shape(NamedTuple):
    """A kind of table: its row's exports, a row's text as the editor saves it, and how Python reads it."""

    title: str
    exports: str
    row_text: Callable[[int, Number], str]
    read_rows: Callable[[Path], Sized]


def status_row(row: int, number: Number) -> str:
    return f"""effect_id = "effect_{row}"
display_name = "增伤 {row}"
target_side = 1
magnitude = {number(1, 999)}
unit = 1
duration_settlements = {number(2, 99)}
stack_policy = {number(1, 2)}
max_stack = {number(2, 16)}"""


def read_status_rows(path: Path) -> Sized:
    tables = TableSet.read(Catalog("tables", ["StatusEffectTable"]), path.parent)
    if tables.errors:
        sys.exit(f"the table is not valid: {tables.errors[0]}")
    (rows,) = tables.rows.values()
    return rows


class Rarity(IntEnum):
    COMMON = 0
    RARE = 1
    EPIC = 2


@dataclass(frozen=True)
class ItemRow:
    id: Annotated[Name, Unset("")] = ""
    display_name: str = ""
    hp: Annotated[int, Range(0)] = 0
    speed: Annotated[float, Range(0, 100)] = 0.0
    level: Annotated[int, Range(1, 99)] = 1
    enabled: bool = True
    rarity: Rarity = Rarity.COMMON
    size: Vector2i = Vector2i(0, 0)  # noqa: RUF009
    tags: tuple[Name, ...] = ()
    costs: tuple[Annotated[int, Range(0)], ...] = ()
    stats: Mapping[Name, int] = field(default_factory=dict)


@dataclass(frozen=True)
class ItemTable:
    schema_version: int = 0
    rows: tuple[ItemRow, ...] = ()


def item_row(row: int, number: Number) -> str:
    return f"""id = &"item_{row}"
display_name = "铁剑 {row}"
hp = {number(1, 99_999)}
speed = {number(1, 9999) / 100}
level = {number(2, 99)}
enabled = false
rarity = {number(1, 2)}
size = Vector2i({number(1, 999)}, {number(1, 999)})
tags = Array[StringName]([&"kind_{number(1, 999)}", &"set_{number(1, 999)}"])
costs = Array[int]([{number(0, 999)}, {number(0, 999)}, {number(0, 999)}])
stats = Dictionary[StringName, int]({{
&"agi": {number(-99, 99)},
&"str": {number(-99, 99)}
}})"""


SHAPES = [
    Shape(
        "StatusEffectTable, with all of ConfigDB's validation",
        "effect_id: String; display_name: String; target_side: int; magnitude: int; unit: int; "
        "duration_settlements: int; stack_policy: int; max_stack: int",
        status_row,
        read_status_rows,
    ),
    Shape(
        "Rows with vectors, arrays and dictionaries, bound to a schema",
        "id: StringName; display_name: String; hp: int; speed: float; level: int; enabled: bool; "
        "rarity: int; size: Vector2i; tags: Array[StringName]; costs: Array[int]; "
        "stats: Dictionary[StringName, int]",
        item_row,
        lambda path: load(path, ItemTable).rows,
    ),
]


def table_lines(shape: Shape, rows: int) -> Iterator[str]:
    number = random.Random(rows).randint
    yield '[gd_resource type="Resource" format=3]\n'
    yield '[ext_resource type="Script" path="res://row.gd" id="1_row"]'
    yield '[ext_resource type="Script" path="res://table.gd" id="2_table"]'
    for row in range(rows):
        yield f'\n[sub_resource type="Resource" id="Resource_{row}"]\nscript = ExtResource("1_row")'
        yield shape.row_text(row, number)
    listed = ", ".join(f'SubResource("Resource_{row}")' for row in range(rows))
    yield '\n[resource]\nscript = ExtResource("2_table")\nschema_version = 2'
    yield f'rows = Array[ExtResource("1_row")]([{listed}])\n'


def engine_seconds(godot: str, project: Path, rows: int) -> float:
    command = [godot, "--headless", "--path", str(project), "--script", "res://time_load.gd"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
    _, loaded, microseconds = run.stdout.partition(f"LOADED {rows} ")
    if not loaded:
        sys.exit(f"the engine did not load {rows} rows:\n{run.stdout}{run.stderr}")
    return int(microseconds) / 1e6


def reader_seconds(shape: Shape, table: Path, rows: int) -> float:
    start = time.perf_counter()
    loaded = shape.read_rows(table)
    seconds = time.perf_counter() - start
    if len(loaded) != rows:
        sys.exit(f"the reader gave {len(loaded)} rows of {rows}")
    return seconds


def measure(godot: str, project: Path, shape: Shape) -> bool:
    exports = "".join(f"@export var {export}\n" for export in shape.exports.split("; "))
    (project / "row.gd").write_text(f"extends Resource\n{exports}", encoding="utf-8")
    table = project / TABLE_FILE
    table.write_bytes("\n".join(table_lines(shape, ROWS)).encode())
    # Taking turns exposes both to the same load on the machine.
    turns = [
        (engine_seconds(godot, project, ROWS), reader_seconds(shape, table, ROWS)) for _ in range(REPEATS)
    ]
    engine, reader = min(turn[0] for turn in turns), min(turn[1] for turn in turns)
    ratio, megabytes = reader / engine, table.stat().st_size / 1e6
    print(shape.title)
    print(f"  {ROWS:,} rows, {megabytes:.1f} MB: engine {engine:.3f} s, Python {reader:.3f} s")
    print(f"    {ratio:.2f} times the engine (limit {MAX_ENGINE_RATIO})")

    table.write_bytes("\n".join(table_lines(shape, ROWS * GROWTH)).encode())
    grown = min(reader_seconds(shape, table, ROWS * GROWTH) for _ in range(2))
    growth = grown / reader / GROWTH
    print(f"  {ROWS * GROWTH:,} rows: Python {grown:.2f} s")
    print(f"    {growth:.2f} times the cost per row (limit {MAX_COST_PER_ROW_RATIO})")
    return ratio <= MAX_ENGINE_RATIO and growth <= MAX_COST_PER_ROW_RATIO


def main() -> int:
    godot = shutil.which(os.environ.get("GODOT", "godot"))
    if godot is None:
        sys.exit("this benchmark needs Godot 4: set GODOT")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in PROJECT.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        held = [measure(godot, Path(folder), shape) for shape in SHAPES]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
