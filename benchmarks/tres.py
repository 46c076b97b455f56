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
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Annotated

from gdrules.tres import Name, Range, Unset, Vector2i, load

ROWS = 10_000
GROWTH = 10
REPEATS = 5
MAX_ENGINE_RATIO = 3.0
MAX_COST_PER_ROW_RATIO = 1.5

PROJECT = {
    "project.godot": "config_version=5\n",
    "item_row.gd": """extends Resource
enum Rarity { COMMON, RARE, EPIC }
@export var id: StringName
@export var display_name: String
@export var hp: int
@export var speed: float
@export_range(1, 99) var level: int = 1
@export var enabled: bool = true
@export var rarity: Rarity
@export var size: Vector2i
@export var tags: Array[StringName]
@export var costs: Array[int]
@export var stats: Dictionary[StringName, int]
""",
    "item_table.gd": """extends Resource
const ItemRow := preload("res://item_row.gd")
@export var rows: Array[ItemRow]
""",
    # The scripts are compiled first, so that only the table is timed.
    "time_load.gd": """extends SceneTree
const ItemTable := preload("res://item_table.gd")
func _init() -> void:
	var start := Time.get_ticks_usec()
	var table: ItemTable = load("res://table.tres")
	print("LOADED %d %d" % [table.rows.size(), Time.get_ticks_usec() - start])
	quit()
""",
}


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
    rows: tuple[ItemRow, ...] = ()


def table_lines(rows: int, containers: bool) -> Iterator[str]:
    """A table laid out as the editor saves it, with values that differ from row to row."""
    number = random.Random(rows).randint
    yield '[gd_resource type="Resource" format=3]\n'
    yield '[ext_resource type="Script" path="res://item_row.gd" id="1_row"]'
    yield '[ext_resource type="Script" path="res://item_table.gd" id="2_table"]'
    for row in range(rows):
        yield f'\n[sub_resource type="Resource" id="Resource_{row}"]\nscript = ExtResource("1_row")'
        yield f'id = &"item_{row}"\ndisplay_name = "铁剑 {row}"\nhp = {number(1, 99_999)}'
        yield f"speed = {number(1, 9999) / 100}\nlevel = {number(2, 99)}\nenabled = false"
        yield f"rarity = {number(1, 2)}"
        if containers:
            yield f"size = Vector2i({number(1, 999)}, {number(1, 999)})"
            yield f'tags = Array[StringName]([&"kind_{number(1, 999)}", &"set_{number(1, 999)}"])'
            yield f"costs = Array[int]([{number(0, 999)}, {number(0, 999)}, {number(0, 999)}])"
            yield "stats = Dictionary[StringName, int]({"
            yield f'&"agi": {number(-99, 99)},\n&"str": {number(-99, 99)}\n}})'
    listed = ", ".join(f'SubResource("Resource_{row}")' for row in range(rows))
    yield '\n[resource]\nscript = ExtResource("2_table")'
    yield f'rows = Array[ExtResource("1_row")]([{listed}])\n'


def engine_seconds(godot: str, project: Path, rows: int) -> float:
    command = [godot, "--headless", "--path", str(project), "--script", "res://time_load.gd"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
    _, loaded, microseconds = run.stdout.partition(f"LOADED {rows} ")
    if not loaded:
        sys.exit(f"the engine did not load {rows} rows:\n{run.stdout}{run.stderr}")
    return int(microseconds) / 1e6


def reader_seconds(table: Path, rows: int) -> float:
    start = time.perf_counter()
    loaded = load(table, ItemTable)
    seconds = time.perf_counter() - start
    if len(loaded.rows) != rows:
        sys.exit(f"the reader gave {len(loaded.rows)} rows of {rows}")
    return seconds


def measure(godot: str, project: Path, containers: bool) -> bool:
    small, large = project / "table.tres", project / "large.tres"
    small.write_bytes("\n".join(table_lines(ROWS, containers)).encode())
    large.write_bytes("\n".join(table_lines(ROWS * GROWTH, containers)).encode())
    # Taking turns exposes both to the same load on the machine.
    turns = [(engine_seconds(godot, project, ROWS), reader_seconds(small, ROWS)) for _ in range(REPEATS)]
    engine, reader = map(min, zip(*turns, strict=True))
    grown = min(reader_seconds(large, ROWS * GROWTH) for _ in range(2))
    ratio, growth = reader / engine, grown / reader / GROWTH
    print(f"Rows of {'scalars and containers' if containers else 'scalars'}")
    print(
        f"  {ROWS:,} rows, {small.stat().st_size / 1e6:.1f} MB: engine {engine:.3f} s, reader {reader:.3f} s"
    )
    print(f"    {ratio:.2f} times the engine (limit {MAX_ENGINE_RATIO})")
    print(f"  {ROWS * GROWTH:,} rows: reader {grown:.2f} s")
    print(f"    {growth:.2f} times the cost per row (limit {MAX_COST_PER_ROW_RATIO})")
    return ratio <= MAX_ENGINE_RATIO and growth <= MAX_COST_PER_ROW_RATIO


def main() -> int:
    godot = shutil.which(os.environ.get("GODOT", "godot"))
    if godot is None:
        sys.exit("this benchmark needs Godot 4: set GODOT")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in PROJECT.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        held = [measure(godot, Path(folder), containers) for containers in (False, True)]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
